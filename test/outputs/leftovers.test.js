import { utimesSync } from 'node:fs';
import t from 'tap';
import { setStep } from '../support/puppets.js';
import { makeRepo, matrix } from '../support/repo.js';
import { backupsIn, COPY, counted, editApp, filesIn, libRepo } from './support.js';

/** An npm workspace in which `app` loads `lib`, with the scripts that the generator writes. */
function workspace(t, lib, files = {}) {
  const json = JSON.stringify;
  const repo = makeRepo(t, {
    '.gitignore': 'node_modules/\ndist/\nout/\ngen/\n',
    'package.json': json({ name: 'root', private: true, workspaces: ['lib', 'app'] }),
    'lib/package.json': json({ name: 'lib', main: 'dist/main.js', ...lib }),
    'lib/src/main.js': 'exports.v = 1;\n',
    'lib/src/other.js': '',
    'app/package.json': json({ name: 'app', dependencies: { lib: '*' }, scripts: { test: 'node check.js' } }),
    'app/check.js': "require('assert').equal(require('lib').v, 1);\n",
    ...files,
  });
  repo.run('npm', ['install', '--offline', '--no-audit', '--no-fund']);
  repo.generate(['--yes', '--no-install', '--no-new-tools']);
  repo.write({ 'snuff.yaml': repo.read('snuff.yaml').replaceAll(/coverage: [\w-]+/g, 'coverage: off') });
  return repo.commit();
}

const ci = (repo) => matrix(repo.run('bin/ci', ['--all']));

t.test('a cycle that a dev dependency closes is built in order, and its tests wait for every build', async (t) => {
  const scripts = { build: COPY, test: 'node ../app/check.js' };
  const repo = workspace(t, { scripts, devDependencies: { app: '*' } });
  t.match(ci(repo), { app: /^PASS/, lib: /^PASS/ });
  t.match(ci(repo.write({ 'lib/src/main.js': 'exports.v = 2;\n' })), { app: 'FAIL test', lib: 'FAIL test' });
});

t.test('the outputs of a build that no longer makes any do not live on', async (t) => {
  const repo = workspace(t, { scripts: { build: COPY } });
  t.match(ci(repo), { app: /^PASS/ });
  repo.write({ 'lib/package.json': repo.read('lib/package.json').replace('"build"', '"compile"') });
  t.match(ci(repo), { app: 'FAIL test' });
  t.strictSame(backupsIn(repo), {});
  repo.git('checkout', 'lib');
  t.match(ci(repo.write({ 'app/more.js': '' })), { app: /^PASS/ });
});

t.test('a test script that compiles first does not find the output of a deleted source', async (t) => {
  for (const isBuiltByHand of [false, true]) {
    const repo = workspace(t, { main: 'src/main.js', scripts: { pretest: COPY, test: 'node dist/other.js' } });
    if (isBuiltByHand) repo.run('npm', ['test', '-w', 'lib']);
    else t.match(ci(repo), { lib: /^PASS/ });
    t.match(ci(repo.remove('lib/src/other.js')), { lib: 'FAIL test' });
  }
});

t.test('a published folder that the install makes is there for the build and the tests', async (t) => {
  const postinstall = 'mkdir -p gen && echo made >gen/table';
  const scripts = { postinstall, test: 'cat gen/table' };
  for (const build of [{ build: `cat gen/table && ${COPY}` }, {}]) {
    const repo = workspace(t, { main: 'src/main.js', files: ['dist', 'gen'], scripts: { ...scripts, ...build } });
    t.match(ci(repo), { lib: /^PASS/ });
    t.match(ci(repo.remove('lib/src/other.js')), { lib: /^PASS/ });
  }
});

t.test('old files in a published folder that the build writes to are moved out', async (t) => {
  const lib = { main: 'out/main.js', scripts: { build: 'mkdir -p out && cp src/* out' } };
  const repo = workspace(t, lib, { 'lib/out/main.js': 'exports.v = 1;\n' });
  t.match(ci(repo.remove('lib/src/main.js')), { app: 'FAIL test', lib: /^PASS/ });
  t.strictSame(backupsIn(repo), { 'lib/out/main.js': 'exports.v = 1;\n' });
});

t.test('a folder from before is an output once the build has written all of it', async (t) => {
  const files = { 'lib/src/other.js': '', 'lib/out/other.js': '' };
  const repo = libRepo(t, { build: `${COPY}; mkdir -p out; cp src/* out`, files });
  repo.run('bin/ci');
  repo.remove('lib/src/other.js').run('bin/ci');
  t.strictSame(Object.keys(filesIn(repo, 'lib/out')), ['main.js']);
});

t.test('an output that an edit has ended does not live on', async (t) => {
  const build = `${COPY}; for name in $(cat src/list); do touch "dist/$name"; done`;
  const repo = libRepo(t, { build, files: { 'lib/src/list': 'user order' } });
  repo.run('bin/ci');
  repo.write({ 'lib/src/list': 'user' }).run('bin/ci');
  t.strictSame(Object.keys(filesIn(repo, 'lib/dist')), ['list', 'main.js', 'user']);
});

t.test('a build that goes by times starts empty for a source with an old time, or a changed dependency', async (t) => {
  const ifNewer = (from) =>
    `mkdir -p dist; [ dist/a.tsbuildinfo -nt src/main.js ] || { cp ${from} dist; touch dist/a.tsbuildinfo; }`;
  const repo = libRepo(t, { build: ifNewer('src/main.js') });
  setStep(repo, 'app', 'build', ifNewer('../lib/dist/main.js')).run('bin/ci');
  utimesSync(`${repo.write({ 'lib/src/main.js': 'older();\n' }).root}/lib/src/main.js`, 1e9, 1e9);
  repo.run('bin/ci');
  t.strictSame([repo.read('lib/dist/main.js'), repo.read('app/dist/main.js')], ['older();\n', 'older();\n']);
});

t.test('an empty folder among the outputs is restored', async (t) => {
  const repo = libRepo(t, { build: `${COPY}; mkdir -p dist/a/empty` });
  repo.run('bin/ci');
  const second = editApp(repo.worktree('second'));
  t.match(counted(second), { status: 0, builds: 0 });
  t.ok(second.has('lib/dist/a/empty'));
});

t.test('an output that holds a key or a password from the environment is not stored', async (t) => {
  for (const [name, value] of [
    ['API_KEY_PROD', 'abcd1234efgh'],
    ['DB_PASS', 'abcd1234efgh'],
    ['DATABASE_URL', 'postgres://u:pw@db/main'],
  ]) {
    const repo = libRepo(t, { build: `${COPY}; echo "$${name}" >dist/config` });
    t.equal(repo.run('bin/ci', [], { env: { [name]: value } }).status, 0);
    t.notOk(repo.has('.git/snuff/outputs'), name);
  }
});
