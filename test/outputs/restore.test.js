import { readlinkSync, statSync } from 'node:fs';
import t from 'tap';
import { setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { backupsIn, COPY, counted, editApp, filesIn, libRepo } from './support.js';

const GREEN = { status: 0, builds: 0 };

t.test('current outputs are left alone, and missing ones are restored', async (t) => {
  const repo = libRepo(t, { build: `${COPY}; chmod 755 dist/main.js; ln -sf main.js dist/index.js` });
  t.match(counted(repo), { status: 0, builds: 1 });
  const { ino, ctimeMs } = statSync(repo.path('lib/dist/main.js'));
  t.match(counted(editApp(repo)), GREEN);
  t.match(statSync(repo.path('lib/dist/main.js')), { ino, ctimeMs });

  for (const gone of ['lib/dist', 'lib/dist/main.js', '.snuff']) {
    repo.remove(gone);
    t.match(counted(editApp(repo)), GREEN, gone);
  }
  const second = editApp(repo.worktree('second'));
  t.match(counted(second), { ...GREEN, stderr: 'lib: outputs restored\n' });
  t.equal(statSync(second.path('lib/dist/main.js')).mode & 0o777, 0o755);
  t.equal(readlinkSync(second.path('lib/dist/index.js')), 'main.js');
  t.strictSame(backupsIn(repo), {});
});

t.test('every command that reads a dependency sees the outputs of its present content', async (t) => {
  const repo = libRepo(t);
  setStep(repo, 'app', 'lint', '! grep -q incompatible ../lib/dist/main.js').commit();
  for (const [script, ...args] of [['changed'], ['lint', 'app'], ['test', 'app'], ['ci']]) {
    repo.run('bin/ci');
    repo.write({ 'lib/src/main.js': `incompatible('${script}');\n` });
    t.match(counted(repo, `bin/${script}`, args), { status: 1, builds: 1 }, script);
    repo.git('checkout', 'lib');
    t.match(counted(editApp(repo), `bin/${script}`, args), GREEN, `${script}, after a revert`);
  }
});

t.test('outputs follow a switch of branch, with nothing left of the other one', async (t) => {
  const repo = libRepo(t);
  repo.run('bin/ci');
  repo.git('switch', '-qc', 'other');
  repo.write({ 'lib/src/main.js': 'incompatible();\n', 'lib/src/deep/extra.js': '' }).commit();
  t.match(counted(repo), { status: 1, builds: 1 });
  repo.git('switch', '-q', 'main');
  t.match(counted(editApp(repo), 'bin/changed'), GREEN);
  t.strictSame(filesIn(repo, 'lib/dist'), { 'main.js': 'run(1);\n' });
  t.notOk(repo.has('lib/dist/deep'));
  repo.git('switch', '-q', 'other');
  t.match(counted(repo, 'bin/changed'), { status: 1, builds: 0 });
});

t.test('a partial commit gets its outputs in the scratch checkout', async (t) => {
  const repo = libRepo(t);
  repo.run('bin/ci');
  editApp(repo).git('add', '-A');
  editApp(repo);
  t.match(counted(repo, 'bin/_dispatch', ['hook', 'pre-commit']), { ...GREEN, stdout: /PASS {2}app/ });
});

t.test("an app's own test follows its restored build", async (t) => {
  const repo = libRepo(t);
  setStep(repo, 'lib', 'test', 'test -e dist/main.js && test -z "$flake"').commit();
  t.match(matrix(repo.run('bin/ci', [], { env: { flake: '1' } })), { lib: 'FAIL test' });
  t.match(counted(repo.worktree('second'), 'bin/ci', ['lib']), GREEN);
});

t.test('a test that ran on a stale build of its own app is no pass for bin/ci', async (t) => {
  const repo = libRepo(t);
  setStep(repo, 'lib', 'test', '! grep -q wrong dist/main.js').commit().run('bin/ci');
  t.equal(repo.write({ 'lib/src/main.js': 'wrong();\n' }).run('bin/test', ['lib']).status, 0);
  t.match(matrix(repo.run('bin/ci')), { lib: 'FAIL test' });
});

t.test('a pulled pass does not stand in for a build', async (t) => {
  const repo = libRepo(t);
  repo.addRemote();
  repo.git('push', '-q', 'origin', 'main');
  repo.run('bin/ci');
  repo.run('bin/snuff', ['share', 'push']);
  const mate = repo.clone('mate', `${repo.outside}/origin.git`);
  mate.run('bin/snuff', ['share', 'pull']);
  t.match(counted(mate), GREEN, 'nothing needs the outputs');
  t.match(counted(editApp(mate)), { status: 0, builds: 1 });
});

t.test("outputs that hold the checkout's path are restored there alone", async (t) => {
  const repo = libRepo(t, { build: `${COPY}; pwd -P >dist/where` });
  repo.run('bin/ci');
  const second = editApp(repo.worktree('second'));
  t.match(counted(second), { status: 0, builds: 1 });
  t.equal(second.read('lib/dist/where'), `${second.path('lib')}\n`);
  repo.remove('lib/dist');
  t.match(counted(editApp(repo)), GREEN);
  t.equal(repo.read('lib/dist/where'), `${repo.path('lib')}\n`);
});

const SECRET = 'correct-horse-battery';
for (const [what, arrange] of Object.entries({
  'an .env file': (repo) => setStep(repo.write({ 'lib/.env': SECRET }), 'lib', 'build', `${COPY}; cp .env dist/env`),
  'a variable that nobody declared': (repo) => {
    repo.env.API_TOKEN = SECRET;
    setStep(repo, 'lib', 'build', `${COPY}; echo "$API_TOKEN" >dist/env`);
  },
})) {
  t.test(`outputs that may embed ${what} are kept only as digests`, async (t) => {
    const repo = libRepo(t);
    arrange(repo);
    repo.run('bin/ci');
    t.match(counted(editApp(repo)), GREEN, 'they are still known to be current');
    repo.remove('lib/dist/main.js');
    t.match(counted(editApp(repo)), { status: 0, builds: 1 });
    t.equal(repo.run('grep', ['-rl', SECRET, '.git', '.snuff']).stdout, '');
  });
}

t.test('a build with no outputs that we can see runs once in each checkout', async (t) => {
  const repo = libRepo(t, { build: 'mkdir -p node_modules && cp src/main.js node_modules/built.js' });
  setStep(repo, 'app', 'test', 'cmp ../lib/src/main.js ../lib/node_modules/built.js').commit().run('bin/ci');
  t.match(counted(editApp(repo)), GREEN);
  t.match(counted(editApp(repo.worktree('second'))), { status: 0, builds: 1 });
  repo.write({ 'lib/src/main.js': 'run(2);\n' }).run('bin/ci');
  repo.git('checkout', 'lib');
  t.match(counted(editApp(repo)), { status: 0, builds: 1 }, 'and again after a revert');
});

t.test('outputs: names a folder outside the app', async (t) => {
  const build = 'mkdir -p ../out/lib && cp src/main.js ../out/lib';
  const repo = libRepo(t, { build, lib: { outputs: ['/out/lib/**'] }, files: { 'out/mine': 'mine' } });
  setStep(repo, 'app', 'test', 'cat ../out/lib/main.js').commit().run('bin/ci');
  const second = editApp(repo.worktree('second'));
  t.match(counted(second), GREEN);
  t.strictSame(filesIn(second, 'out'), { 'lib/main.js': 'run(1);\n' });
  t.equal(repo.read('out/mine'), 'mine');
});
