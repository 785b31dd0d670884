import t from 'tap';
import {
  arrived,
  greenRepo,
  journal,
  letOn,
  pause,
  puppetRepo,
  ranIn,
  setManifest,
  setStep,
} from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const FORMATTER = 'if grep -q messy src/main.js; then echo tidy >src/main.js; fi';

t.test('a pass is for what the formatter wrote, never for what it replaced', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'format', FORMATTER);
  repo.write({ 'a/src/main.js': 'messy\n' }).run('bin/ci');
  t.strictSame(journal(repo), ['a format', 'a format', 'a lint', 'a build', 'a test']);
  t.strictSame(ranIn(repo), []);
  repo.write({ 'a/src/main.js': 'messy\n' }).run('bin/ci');
  t.equal(journal(repo)[0], 'a format');
  t.equal(repo.read('a/src/main.js'), 'tidy\n');
});

t.test('a linter that fixes sends the steps before it round again', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'lint', FORMATTER);
  t.equal(repo.write({ 'a/src/main.js': 'messy\n' }).run('bin/ci').status, 0);
  t.strictSame(journal(repo), ['a format', 'a lint', 'a format', 'a lint', 'a build', 'a test']);
});

t.test('a step that changes content a second time fails and names the files', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'build', 'echo more >>src/stamp.js');
  t.match(repo.run('bin/ci'), { status: 1, stdout: /FAIL a: build keeps changing.*\n {2}a\/src\/stamp\.js\n/ });
});

t.test('a step that always rewrites the same bytes is accepted', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'build', 'echo same >src/generated.js');
  t.strictSame(ranIn(repo), ['a']);
  t.strictSame(ranIn(repo), []);
  t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(2);\n' })), ['a']);
});

t.test('ignored output and short-lived files repeat nothing', async (t) => {
  const repo = puppetRepo(t, { a: {} }, { files: { '.gitignore': 'dist/\n*.tsbuildinfo\n' } });
  setStep(repo, 'a', 'build', 'mkdir -p dist; date >dist/x; date >src/x.tsbuildinfo; touch src/tmp; rm src/tmp').run(
    'bin/ci',
  );
  t.strictSame(journal(repo), ['a format', 'a lint', 'a build', 'a test']);
});

const EDITED = {
  'its own source': 'a/src/main.js',
  'a dependency': 'lib/src/main.js',
  'shared configuration': 'base.json',
  'an ignored .env': 'a/.env',
};
for (const [what, path] of Object.entries(EDITED)) {
  t.test(`no pass for content that the steps did not see: ${what}`, async (t) => {
    const repo = puppetRepo(t, { a: { needs: ['lib'] }, lib: {} }, { files: { '.gitignore': '.env\n' } });
    // The first attempt reads the file only while the edit is in place.
    const firstTime = `if ! [ -e "$OUTSIDE/read.go" ]; then ${pause('start')}; grep -q good ../${path}; code=$?; ${pause('read')}; exit $code; fi`;
    setStep(repo, 'a', 'test', `${firstTime}; grep -q good ../${path}`).write({ [path]: 'bad\n' });
    const run = repo.start('bin/ci');
    await arrived(repo, 'start');
    letOn(repo.write({ [path]: 'good\n' }), 'start');
    await arrived(repo, 'read');
    letOn(repo.write({ [path]: 'bad\n' }), 'read');
    t.match(matrix(await run.done), { a: 'FAIL test' });
    t.match(matrix(repo.run('bin/ci')), { a: 'FAIL test' });
  });
}

t.test('a file that appears in an empty folder during a step is noticed', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', pause('test'));
  repo.run('mkdir', ['a/empty']);
  const run = repo.start('bin/ci');
  await arrived(repo, 'test');
  letOn(repo.write({ 'a/empty/new.js': '' }), 'test');
  t.equal((await run.done).status, 0);
  journal(repo);
  repo.remove('a/empty/new.js');
  t.strictSame(ranIn(repo), ['a']);
});

t.test('a result whose inputs another check rewrote is run again', async (t) => {
  const repo = greenRepo(t);
  setManifest(
    repo,
    { a: {}, b: {} },
    { gates: [{ name: 'codegen', run: 'echo BREAK_lint >b/src/generated.js' }] },
  ).commit();
  t.match(matrix(repo.run('bin/ci')), { a: 'SKIP unchanged', b: 'FAIL lint', codegen: 'PASS' });
});

t.test('a pass that waits for the end of the run is stored, and only if its dependency stood still', async (t) => {
  const files = Object.fromEntries(Array.from({ length: 6000 }, (_, at) => [`lib/data/${at}`, '']));
  const repo = greenRepo(t, { a: { needs: ['lib'] }, lib: {} }, { files });
  t.strictSame(ranIn(repo), []);
  setStep(repo, 'a', 'test', 'if mkdir "$OUTSIDE/once"; then touch ../lib/data/7; else exit 1; fi');
  t.match(matrix(repo.run('bin/ci')), { a: 'FAIL test' });
});
