import { join } from 'node:path';
import t from 'tap';
import { greenRepo, hookedRepo, journal, puppetRepo, ranIn, setStep, tested } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const WORKSPACE = { 'package.json': { workspaces: ['*'] } };
const commit = (repo, options) => repo.run('git', ['commit', '-qm', 'Change'], options);

t.test('an import that is added later makes a dependency, which is built first', async (t) => {
  const repo = greenRepo(t, { app: {}, lib: {} }, { files: { ...WORKSPACE, '.gitignore': 'dist/\n' } });
  setStep(repo, 'lib', 'build', 'mkdir -p dist && cp src/main.js dist/');
  setStep(repo, 'app', 'test', 'cmp "$PWD"/../l?b/dist/main.js "$PWD"/../l?b/src/main.js');
  t.strictSame(ranIn(repo.write({ 'app/src/main.js': "import 'lib';\n" })), ['app', 'lib']);
  repo.commit().write({ 'lib/src/main.js': 'run(2);\n' });
  t.strictSame(ranIn(repo, ['app']), ['app']);
  t.match(repo.run('bin/snuff', ['graph']).stdout, 'app → lib');
  t.strictSame(ranIn(repo.commit().write({ 'app/src/main.js': 'run(1);\n' }), ['--all']), ['app', 'lib']);
});

t.test('apps that import each other both run, and both end', async (t) => {
  const files = { ...WORKSPACE, 'a/src/b.js': "import 'b';\n", 'b/src/a.js': "import '../../a/src/main.js';\n" };
  const repo = greenRepo(t, { a: {}, b: {}, c: {} }, { files });
  t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(2);\n' })), ['a', 'b']);
  t.strictSame(ranIn(repo.write({ 'b/src/main.js': 'run(2);\n' })), ['a', 'b']);
});

t.test('a path outside the apps selects them all, and runs those that reach it', async (t) => {
  const files = { 'tests/fixtures/a.json': '1', 'a/src/read.js': "read('../../tests/fixtures/a.json');\n" };
  const repo = greenRepo(t, undefined, { files });
  const result = repo.write({ 'notes.txt': 'x', '.changeset/one.md': 'x' }).run('bin/ci');
  t.match(matrix(result), { a: 'SKIP unchanged', b: 'SKIP unchanged' });
  t.strictSame(ranIn(repo.commit().write({ 'tests/fixtures/a.json': '2' })), ['a']);
  t.strictSame(ranIn(repo.commit().remove('tests/fixtures/a.json')), ['a']);
});

t.test("a dependency's tests and Markdown are inputs of its dependents only when reached", async (t) => {
  const files = {
    'b/test/a.test.js': "read('../../fixture.json');",
    'b/README.md': '',
    'b/text/help.md': '',
    'fixture.json': '',
  };
  const repo = greenRepo(t, { a: { needs: ['b'] }, b: {} }, { files });
  for (const path of Object.keys(files))
    t.strictSame(ranIn(repo.write({ [path]: `${repo.read(path)}\n` }), ['--all']), ['b'], path);
  ranIn(repo.write({ 'b/src/help.js': "readdir(join(here, '../text')); import '../test/a.test.js';" }));
  for (const path of ['b/text/help.md', 'b/test/a.test.js', 'fixture.json'])
    t.strictSame(ranIn(repo.write({ [path]: `${repo.read(path)}\n` })), ['a', 'b'], path);
});

t.test('inputs: can exclude, and inert: works inside an app', async (t) => {
  const files = {
    'a/notes/x.txt': '',
    'a/big/x.js': "read('../../shared/x.json'); read('../../shared/y.json');",
    'a/src/read.js': "read('../../shared/x.json'); read('../docs/used.txt')",
    'a/docs/x.txt': '',
    'a/docs/used.txt': '',
    'a/docs/x.js': '',
    'b/play/x.js': '',
    'shared/x.json': '',
    'shared/y.json': '',
  };
  const apps = { a: { inputs: ['!notes/', '!/a/big', '!/shared/x.json'] }, b: {} };
  const repo = greenRepo(t, apps, { files, manifest: { inert: ['docs/', '/b/play/'] } });
  const ranAfter = (path) => ranIn(repo.write({ [path]: `${repo.read(path)}\n` }), ['--all']);
  for (const path of ['a/notes/x.txt', 'a/big/x.js', 'shared/x.json', 'shared/y.json', 'a/docs/x.txt', 'b/play/x.js'])
    t.strictSame(ranAfter(path), [], path);
  t.strictSame(ranAfter('a/docs/used.txt'), ['a'], 'an inert file that code names');
  t.strictSame(ranAfter('a/docs/x.js'), ['a'], 'code under a pattern that does not name the app');
});

t.test('a pass is not reused under other variables of the tools or of the code', async (t) => {
  const repo = greenRepo(t, undefined, {
    files: { 'a/src/url.js': 'use(import.meta.env.VITE_URL, process.env.CI);\n' },
  });
  const ranWith = (env) => ranIn(repo, ['--all'], { env });
  t.strictSame(ranWith({ VITE_URL: 'x' }), ['a']);
  t.strictSame(ranWith({ TZ: 'Asia/Tokyo' }), ['a', 'b']);
  t.strictSame(ranWith({ NODE_ENV: 'production' }), ['a', 'b']);
  t.strictSame(ranWith({ CI: '1', TERM: 'dumb', PYTEST_ADDOPTS: '-k x', VITE_OTHER: 'x' }), []);
  t.strictSame(ranWith({}), []);
});

t.test('a pass under a variable that may be a secret is not shared', async (t) => {
  const repo = greenRepo(t, undefined, { files: { 'a/src/key.js': 'use(process.env.API_KEY);\n' } });
  repo.addRemote();
  const env = { API_KEY: 'hunter2', TZ: 'UTC' };
  ranIn(repo, ['--all'], { env });
  t.match(JSON.parse(repo.run('bin/snuff', ['share', 'push', '--json'], { env }).stdout), {
    shared: { length: 1, 0: 'b' },
    withheld: [{ name: 'a', reason: 'private' }],
  });
});

t.test('a pass that rests on an ignored source holds in this checkout alone', async (t) => {
  const repo = hookedRepo(t, undefined, { files: { '.gitignore': 'lib/\n' } });
  repo.addRemote();
  setStep(repo, 'a', 'test', 'test -f l?b/x.js').write({ 'a/lib/x.js': '1', 'a/src/main.js': "import '../lib/x';\n" });
  t.match(repo.run('bin/ci'), { status: 0, output: /a: passes only here, because git ignores a\/lib\b/ });
  journal(repo);
  t.strictSame(ranIn(repo.write({ 'a/lib/x.js': '2' })), ['a']);
  repo.git('add', '-A');
  t.equal(commit(repo).status, 1);
  repo.git('commit', '-qm', 'Anyway', '--no-verify');
  t.match(repo.run('bin/snuff', ['share', 'push']).stdout, 'a is not shared: it depends on a/lib');
  repo.git('add', '-f', 'a/lib');
  t.equal(commit(repo).status, 0);
});

t.test('a vendor folder that was never added is such a source', async (t) => {
  const repo = hookedRepo(t);
  setStep(repo, 'a', 'test', 'test -f v?ndor/x.js').write({
    'a/vendor/x.js': '1',
    'a/src/main.js': "import '../vendor/x.js';\n",
  });
  t.match(repo.run('bin/ci'), { status: 0, output: /passes only here/ });
  repo.git('add', '-u');
  t.equal(commit(repo).status, 1);
});

for (const step of ['dependencies', 'build', 'test']) {
  t.test(`what ${step} generates is no such source, until someone edits it`, async (t) => {
    const repo = hookedRepo(t, { a: {} }, { files: { '.gitignore': '*.gen.js\n' } });
    setStep(repo, 'a', step, 'echo $$ >src/x.gen.js').write({ 'a/src/main.js': "import './x.gen.js';\n" });
    const first = repo.run('bin/ci');
    t.equal(first.status, 0);
    t.notMatch(first.output, /only here/);
    t.strictSame(tested(repo), ['a']);
    repo.git('add', '-A');
    t.equal(commit(repo).status, 0);
    t.strictSame(tested(repo), []);
    t.not(matrix(repo.write({ 'a/src/x.gen.js': 'by hand' }).run('bin/ci')).a, 'SKIP unchanged');
  });
}

t.test('a dependency outside the repo counts, and the scratch checkout finds it', async (t) => {
  const repo = hookedRepo(t, { a: {} });
  repo.write({
    [join(repo.outside, 'sdk/index.js')]: 'good',
    'a/package.json': { dependencies: { sdk: 'file:../../sdk' } },
  });
  setStep(repo, 'a', 'test', 'grep -q good ../../sdk/index.js');
  t.strictSame(ranIn(repo), ['a']);
  repo.git('add', '-A');
  t.equal(commit(repo.write({ 'a/src/main.js': 'BREAK_test' })).status, 0, 'a partial commit');
  repo.git('checkout', '.');
  t.equal(repo.write({ [join(repo.outside, 'sdk/index.js')]: 'bad' }).run('bin/ci').status, 1);
});

t.test('a variable that points into the working tree points into the scratch checkout there', async (t) => {
  const repo = hookedRepo(t, { a: {} });
  setStep(repo, 'a', 'test', 'test -f "$NODE_PATH/new.js"');
  repo.git('add', '-A');
  repo.run('ln', ['-s', repo.root, join(repo.outside, 'a link')]);
  const options = { env: { NODE_PATH: join(repo.outside, 'a link/a/src') } };
  t.equal(commit(repo.write({ 'a/src/new.js': '' }), options).status, 1);
  repo.git('add', '-A');
  t.equal(commit(repo.write({ 'a/src/main.js': 'run(2);' }), options).status, 0);
});

for (const app of ['a', '.']) {
  t.test(`an untracked note does not have ${app} tested twice`, async (t) => {
    const repo = hookedRepo(t, { [app]: {} });
    t.strictSame(
      ranIn(repo.write({ 'notes.txt': 'x', [`${app}/TODO.md`]: 'x', [`${app}/src/main.js`]: 'run(2);\n' })),
      [app],
    );
    repo.git('add', '-u');
    t.equal(commit(repo).status, 0);
    t.strictSame(tested(repo), []);
  });
}

t.test('an untracked note that code names is missed by the commit', async (t) => {
  const repo = hookedRepo(t, { a: {} });
  setStep(repo, 'a', 'test', 'test -f n?tes.txt');
  ranIn(repo.write({ 'a/notes.txt': 'x', 'a/src/main.js': "read('notes.txt');\n" }));
  repo.git('add', '-u');
  t.equal(commit(repo).status, 1);
});

t.test('a commit is scanned as it is staged, not as it is on disk', async (t) => {
  const repo = hookedRepo(t, undefined, { files: { 'shared.json': '1' } });
  repo.write({ 'a/src/main.js': "read('../../shared.json');\n" }).commit();
  repo.write({ 'a/src/main.js': 'run(1);\n', 'shared.json': '2' });
  repo.remove('.snuff/memo').git('add', 'shared.json');
  journal(repo);
  t.equal(commit(repo).status, 0);
  t.strictSame(tested(repo), ['a']);
});

t.test("what a workspace's postinstall may generate code from is an input of its members", async (t) => {
  const root = { workspaces: ['*'], scripts: { postinstall: 'prisma generate' } };
  const repo = puppetRepo(t, undefined, { files: { 'package.json': root, 'db/schema.prisma': '', 'db/seed.sql': '' } });
  const { checks } = JSON.parse(repo.run('bin/snuff', ['why', 'a', '--inputs', '--json']).stdout);
  t.strictSame(
    checks[0].inputs.filter((path) => path.startsWith('db/')),
    ['db/schema.prisma'],
  );
});

t.test('a program that a step names counts, as found on PATH', async (t) => {
  const repo = puppetRepo(t);
  const install = (text) => repo.write({ [join(repo.outside, 'bin/proto-check')]: `#!/bin/sh\n${text}\n` });
  repo.env.PATH = `${repo.outside}/bin:${repo.env.PATH}`;
  ranIn(setStep(install('true'), 'a', 'lint', 'MODE=strict proto-check src').commit());
  t.strictSame(matrix(install('false').run('bin/ci')), {
    a: 'FAIL lint',
    b: 'SKIP unchanged',
  });
});

t.test("a gate's script counts with what it loads, and with its variables", async (t) => {
  const files = {
    'tools/check.mjs': "import './rules.mjs';\nif (process.env.STRICT) process.exit(1);\n",
    'tools/rules.mjs': '',
    'db/a.sql': '',
  };
  const gates = [{ name: 'sql', run: 'node tools/check.mjs', paths: ['db/**'] }];
  const repo = greenRepo(t, { a: {} }, { files, manifest: { gates } });
  t.match(matrix(repo.run('bin/ci')), { sql: 'SKIP unchanged' });
  t.match(matrix(repo.run('bin/ci', [], { env: { STRICT: '1' } })), { sql: /^FAIL/ });
  t.match(matrix(repo.write({ 'tools/rules.mjs': 'throw 1;' }).run('bin/ci')), { sql: /^FAIL/ });
});

t.test('a repo check that reads a build waits for it', async (t) => {
  const files = {
    '.gitignore': 'dist/\n',
    'tests/run': '#!/bin/sh\ngrep -q good a/dist/main.js\n',
    'a/src/main.js': 'good',
  };
  const repo = setStep(puppetRepo(t, { a: {} }, { files }), 'a', 'build', 'mkdir -p dist && cp src/main.js dist/');
  t.equal(repo.run('bin/ci').status, 0);
  t.match(matrix(repo.write({ 'a/src/main.js': 'bad' }).run('bin/ci')), { '_root-tests': /^FAIL/ });
});

t.test('a file is no longer generated once its generator is gone', async (t) => {
  const repo = hookedRepo(t, { a: {} }, { files: { '.gitignore': '*.gen.js\n' } });
  setStep(repo, 'a', 'test', 'echo 1 >src/x.gen.js').write({ 'a/src/main.js': "import './x.gen.js';\n" });
  ranIn(repo);
  repo.git('add', '-A');
  t.equal(commit(repo.write({ 'a/src/unstaged.js': '' })).status, 0, 'the scratch checkout has the file too');
  setStep(repo, 'a', 'test', 'test -f src/x.g?n.js');
  t.match(repo.run('bin/ci'), { status: 0, output: /passes only here/ });
  repo.git('add', '-A');
  t.equal(commit(repo).status, 1);
});

t.test('an import outranks a mention in deciding what is built first', async (t) => {
  const files = {
    ...WORKSPACE,
    '.gitignore': 'dist/\n',
    'a/src/use.js': "import 'b';",
    'b/src/x.js': "run('../../a');",
  };
  const repo = setStep(puppetRepo(t, undefined, { files }), 'b', 'build', 'mkdir -p dist && touch dist/x');
  t.equal(setStep(repo, 'a', 'build', 'test -f "$PWD"/../?/dist/x').run('bin/ci', ['-j', '1']).status, 0);
});
