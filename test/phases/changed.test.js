import t from 'tap';
import { journal, puppetRepo, ranIn, setManifest, setStep, tested } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { withEdits } from '../support/stack-contract.js';

// Reports every line of every source, as missed where it says so, unless the source says that nothing loads it.
const REPORTER = `for file in src/*.js; do
  grep -q UNLOADED "$file" || awk '{ if (FNR == 1) print "SF:" FILENAME; print "DA:" FNR "," (/missed/ ? 0 : 1) }' "$file"
done >"$SNUFF_COVERAGE"`;

function coveredRepo(t, entry = {}, files = {}) {
  const repo = puppetRepo(
    t,
    { a: { coverage: 100, ...entry }, b: {} },
    { files: { 'a/test/main.test.js': '', ...files } },
  );
  return setStep(repo, 'a', 'test', REPORTER).commit();
}

t.test('with nothing dirty the root says so and an app says nothing', async (t) => {
  const repo = coveredRepo(t);
  t.match(repo.run('bin/changed'), { status: 0, output: /^bin\/changed: nothing dirty\n$/ });
  t.match(repo.write({ 'b/x.js': '' }).run('a/bin/changed'), { status: 0, output: /^$/ });
});

t.test('format, lint and the matching test, once; no build, and no pass for the whole app', async (t) => {
  const repo = coveredRepo(t, {}, { 'a/test/other.test.js': '' });
  repo.write({ 'a/src/main.js': 'run(2);\n', 'a/-rf.md': '' });
  t.equal(repo.run('bin/changed').status, 0);
  t.strictSame(journal(repo), [
    'a format ./-rf.md ./src/main.js',
    'a lint ./-rf.md ./src/main.js',
    'a test ./test/main.test.js',
  ]);
  t.match(matrix(repo.run('bin/changed')), { a: 'SKIP unchanged' });
  t.strictSame(journal(repo), []);
  t.equal(repo.run('bin/ci').status, 0);
  t.strictSame(journal(repo), ['a format', 'a lint', 'a build', 'a test']);
});

t.test('what it ran on the whole app, bin/ci does not run again', async (t) => {
  const repo = coveredRepo(t).write({ 'a/biome.json': '{}' });
  t.equal(repo.run('bin/changed').status, 0);
  journal(repo);
  t.equal(repo.run('bin/ci').status, 0);
  t.strictSame(journal(repo), ['a build', 'a test'], 'but for the test, which had no build before it');
});

t.test('a source needs a test, unless it has no code or is listed under untested:', async (t) => {
  const repo = coveredRepo(t, { untested: ['migrations/'] });
  repo.write({ 'a/src/types.js': '// UNLOADED\n', 'a/migrations/one.js': 'run();\n' });
  t.equal(repo.run('bin/changed').status, 0);
  const result = repo.write({ 'a/src/pay.js': 'run("UNLOADED");\n' }).run('bin/changed');
  t.match(result, { status: 1, stdout: 'a/src/pay.js has no test. Add a/test/pay.test.js' });
});

t.test('where the named tests are missing or fall short, the whole suite decides, as in bin/ci', async (t) => {
  const repo = coveredRepo(t);
  setStep(repo, 'a', 'test', `[ $# = 0 ] || exit 0\n${REPORTER}`);
  for (const coverage of [100, 'added-lines']) {
    setManifest(repo, { a: { coverage }, b: {} });
    for (const name of ['main', 'other']) {
      repo.commit().write({ [`a/src/${name}.js`]: `run();\nrun(${coverage});\n` });
      t.equal(repo.run('bin/changed').status, 0, `${name} under ${coverage}`);
      t.equal(journal(repo).at(-1), 'a test');
    }
    repo.write({ 'a/src/main.js': 'run();\n' });
  }
});

t.test('added-lines holds new files and added lines, and leaves old code its standing', async (t) => {
  const old = 'run();\nmissed(a, b);\nmissed(c);\n';
  const unloaded = 'start("UNLOADED");\n';
  const repo = coveredRepo(t, { coverage: 'added-lines' }, { 'a/src/main.js': old, 'a/src/start.js': unloaded });
  const gives = (name, edits, failure) =>
    withEdits(repo, edits, () => {
      for (const phase of ['changed', 'ci'])
        t.match(repo.run(`bin/${phase}`), { status: failure ? 1 : 0, stdout: failure ?? 'PASS' }, `${name}: ${phase}`);
    });
  gives('fixes', {
    'a/src/main.js': old.replace('b', 'b + 1'),
    'a/src/start.js': `import 'a';\n${unloaded.replace(')', ', 1)')}`,
  });
  gives('a move with a fix', { 'a/src/main.js': null, 'a/src/moved.js': old.replace('b', 'b + 1') });
  gives('an added line', { 'a/src/main.js': `${old}run(2);\nmissed(d);\n` }, /added lines are not.*\n.*lines: 5\n/);
  gives('a move with one', { 'a/src/main.js': null, 'a/src/moved.js': `${old}missed(d);\n` }, /uncovered lines: 4\n/);
  gives('one that no test loads', { 'a/src/start.js': `${unloaded}more();\n` }, /no test loads it; added lines: 2\n/);
  gives('a new file', { 'a/src/copy.js': old }, /copy\.js: 33\.3% of lines/);
});

t.test('a coverage failure names the file and its lines, under changed, test and ci', async (t) => {
  const repo = coveredRepo(t).write({ 'a/src/main.js': 'run();\nmissed();\nmissed();\nrun();\nmissed();\n' });
  for (const phase of ['changed', 'test', 'ci', 'ci']) {
    t.match(
      repo.run(`bin/${phase}`),
      { status: 1, stdout: /FAIL {2}a +coverage[\s\S]*a\/src\/main\.js: 40% of lines.*: 2-3, 5\n/ },
      phase,
    );
  }
  journal(repo);
  t.strictSame(ranIn(repo.commit(), ['a']), [], 'the pass is kept, and the bar is for changed sources');
  t.match(
    matrix(repo.write({ 'a/test/main.test.js': '// edited\n' }).run('bin/changed')),
    { a: 'FAIL coverage' },
    'editing a test checks its source',
  );
  t.equal(setManifest(repo, { a: { coverage: 40 }, b: {} }).run('bin/changed').status, 0);
});

t.test('a source that no test loads counts as 0%', async (t) => {
  const repo = coveredRepo(t).write({ 'a/src/main.js': 'run("UNLOADED");\n' });
  t.match(repo.run('bin/ci'), { status: 1, stdout: 'a/src/main.js: 0%' });
});

t.test('changed-lines holds only the changed lines, covered by any test', async (t) => {
  const repo = coveredRepo(t, { coverage: 'changed-lines' }, { 'a/src/old.js': 'missed();\n' });
  t.equal(repo.write({ 'a/src/old.js': 'missed();\nrun();\n' }).run('bin/changed').status, 0);
  t.equal(journal(repo).at(-1), 'a test');
  t.match(repo.write({ 'a/src/old.js': 'missed();\nrun();\nmissed(2);\n' }).run('bin/ci'), {
    status: 1,
    stdout: /uncovered lines: 3\n/,
  });
  repo.commit().git('mv', 'a/src/old.js', 'a/src/moved.js');
  t.equal(repo.run('bin/ci').status, 0, 'a move changes no line');
});

t.test('under changed-lines, a comment in a source that no test loads asks for nothing', async (t) => {
  const old = 'run("UNLOADED");\n';
  const repo = coveredRepo(t, { coverage: 'changed-lines' }, { 'a/src/old.js': old });
  t.equal(repo.write({ 'a/src/old.js': `${old}// A note.\n` }).run('bin/ci').status, 0);
  t.match(matrix(repo.write({ 'a/src/old.js': `${old}more();\n` }).run('bin/ci')), { a: 'FAIL coverage' });
});

t.test('under changed-lines, one line of a long statement counts in a source that no test loads', async (t) => {
  const old = 'run(\n  "UNLOADED"\n);\n';
  const repo = coveredRepo(t, { coverage: 'changed-lines' }, { 'a/src/old.js': old });
  t.equal(repo.write({ 'a/src/old.js': old.replace('\n', '\n  // A note.\n') }).run('bin/ci').status, 0);
  t.match(matrix(repo.write({ 'a/src/old.js': old.replace('ED', 'ED 2') }).run('bin/ci')), { a: 'FAIL coverage' });
});

t.test('it widens to the whole app', async (t) => {
  const many = Object.fromEntries(Array.from({ length: 10_000 }, (_, at) => [`a/data/${at}.txt`, '']));
  const repo = coveredRepo(t, {}, { 'a/notes.txt': '' });
  const causes = {
    'a deletion': () => repo.remove('a/notes.txt'),
    'a lint rule': () => repo.write({ 'a/biome.json': '{}' }),
    'a lockfile': () => repo.write({ 'a/package-lock.json': '{}' }),
    'configuration above': () => repo.write({ 'tsconfig.json': '{}' }),
    '10,000 files': () => repo.write({ ...many, 'a/src/main.js': 'run(2);\n' }),
  };
  for (const [name, cause] of Object.entries(causes)) {
    repo.commit();
    cause();
    t.equal(repo.run('bin/changed').status, 0);
    t.strictSame(
      journal(repo)
        .filter((line) => line.startsWith('a '))
        .slice(0, 2),
      ['a format', 'a lint'],
      name,
    );
  }
});

t.test("dependents are tested, on their dependency's present build", async (t) => {
  const repo = puppetRepo(t, { app: { needs: ['lib'] }, lib: {} }, { files: { '.gitignore': 'dist\n' } });
  setStep(setStep(repo, 'lib', 'build', 'touch dist'), 'app', 'test', 'test -e ../lib/dist').commit();
  t.equal(repo.write({ 'lib/src/main.js': 'run(2);\n' }).run('bin/changed', ['-j1']).status, 0);
  t.strictSame(journal(repo).slice(2), ['lib build', 'lib test', 'app test']);
});

t.test('a source that only the formatter or the linter rewrote is not held to the bar', async (t) => {
  for (const first of ['ci', 'format', 'changed']) {
    const repo = coveredRepo(t, {}, { 'a/src/old.js': 'missed( );\n' });
    setStep(repo, 'a', 'format', 'if grep -qF "( )" src/old.js; then echo "missed();" >src/old.js; fi');
    setStep(repo, 'a', 'lint', 'if grep -qF "();" src/old.js; then echo "missed()" >src/old.js; fi');
    for (const phase of [first, 'ci', 'changed', 'test'])
      t.equal(repo.run(`bin/${phase}`).status, 0, `${first}, ${phase}`);
    t.equal(repo.read('a/src/old.js'), 'missed()\n');
    t.match(matrix(repo.write({ 'a/src/old.js': 'missed( ); more();\n' }).run('bin/ci')), { a: 'FAIL coverage' });
  }
});

t.test('a file that no test is named for runs them all', async (t) => {
  const repo = puppetRepo(t, { a: { untested: ['migrations/'] } }, { files: { 'a/test/main.test.js': '' } });
  const paths = ['src/rates.json', 'locales/en.yml', 'db/q.sql', 'src/content/post.md', 'words.txt', 'src/App.vue'];
  for (const path of [...paths, 'src/pay.js', 'migrations/one.js']) {
    t.equal(
      repo
        .commit()
        .write({ [`a/${path}`]: 'run();\n' })
        .run('bin/changed').status,
      0,
    );
    t.equal(journal(repo).at(-1), 'a test', path);
  }
});

t.test('documentation runs the tests only when the app names it', async (t) => {
  const files = {
    'a/package.json': { name: 'a', files: ['README.md'], scripts: { tidy: 'prettier "**/*.md"' } },
    'a/src/main.js': '// See README.md.\nopen("https://example.invalid/docs/a.md");\n',
  };
  const repo = puppetRepo(t, { a: {} });
  const isTested = (path, reader) => {
    repo.write({ 'a/test/main.test.js': reader }).commit();
    t.equal(repo.write({ [`a/${path}`]: `Read by ${reader}\n` }).run('bin/changed').status, 0);
    return tested(repo).length > 0;
  };
  repo.write({ ...files, 'a/package.json': JSON.stringify(files['a/package.json']).replaceAll(',"', ',\n"') });
  for (const path of ['README.md', 'docs/guide.md', 'LICENSE', '.changeset/fix.md']) t.notOk(isTested(path, ''), path);
  t.ok(isTested('README.md', 'read("../README.md");'));
  t.ok(isTested('LICENSE', 'read("../LICENSE");'));
  t.ok(isTested('docs/guide.md', 'list(join(root, "docs"));'));
  t.ok(isTested('GUIDE.md', 'glob("*.md");'));
});
