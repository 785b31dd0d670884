import t from 'tap';
import { arrived, letOn, pause, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { backupsIn, COPY, counted, editApp, filesIn, libRepo } from './support.js';

t.test('the output of a deleted or renamed source does not live on, in the scratch checkout either', async (t) => {
  for (const remove of [
    ['rm', '-q', 'lib/src/main.js'],
    ['mv', 'lib/src/main.js', 'lib/src/moved.js'],
  ]) {
    const repo = libRepo(t, { files: { 'lib/src/other.js': '' } });
    const commitPartly = () => editApp(repo).run('bin/_dispatch', ['hook', 'pre-commit']);
    editApp(repo).git('add', '-A');
    t.equal(commitPartly().status, 0);
    t.equal(repo.run('bin/ci').status, 0);
    repo.git(...remove);
    t.match(matrix(commitPartly()), { app: 'FAIL test' });
    t.match(matrix(repo.run('bin/ci')), { app: 'FAIL test' });
    t.strictSame(backupsIn(repo), {});
  }
});

t.test('an edit keeps the old outputs for an incremental build, with its build info', async (t) => {
  // It trusts its build info, as tsc does.
  const info = 'node_modules/.cache/lib.tsbuildinfo';
  const build = `ls dist >"$OUTSIDE/found" 2>/dev/null; mkdir -p dist node_modules/.cache; touch ${info}
for file in src/*; do grep -qF "$(cksum "$file")" ${info} || cp "$file" dist; done; cksum src/* >${info}`;
  const repo = libRepo(t, { build, files: { 'lib/src/other.js': '', 'lib/src/third.js': '' } });
  const found = () => repo.read(`${repo.outside}/found`);
  repo.run('bin/ci');
  repo.write({ 'lib/src/other.js': 'edited' }).run('bin/ci');
  t.equal(found(), 'main.js\nother.js\nthird.js\n');
  repo.remove('lib/src/third.js');
  t.equal(repo.run('bin/ci').status, 0);
  t.equal(found(), '');
  t.strictSame(filesIn(repo, 'lib/dist'), { 'main.js': 'run(1);\n', 'other.js': 'edited' });
  repo.remove('lib/dist/main.js');
  t.equal(repo.write({ 'lib/src/other.js': 'again' }).run('bin/ci').status, 0, 'a missing output is written again');
});

t.test('a file that no run wrote, or that was edited since, is backed up and named', async (t) => {
  const repo = libRepo(t, { files: { 'lib/dist/main.js': 'run(1);\n', 'lib/dist/old.js': 'from before' } });
  t.match(repo.run('bin/ci').stderr, /^moved .* to \.snuff\/backups\/\S+: lib\/dist\/old\.js$/m);
  t.strictSame(backupsIn(repo), { 'lib/dist/old.js': 'from before' }, 'what the build made again needs no copy');
  repo.remove('.snuff/backups');
  repo.write({ 'lib/dist/main.js': 'incompatible, by hand', 'lib/dist/notes.txt': 'mine' });
  t.match(counted(editApp(repo), 'bin/ci', ['--quiet']), {
    status: 0,
    builds: 0,
    stderr: /main\.js, lib\/dist\/notes/,
  });
  t.strictSame(backupsIn(repo), { 'lib/dist/main.js': 'incompatible, by hand', 'lib/dist/notes.txt': 'mine' });
});

t.test('a folder that the manifest names, but that the build does not make, stays', async (t) => {
  const repo = libRepo(t, { build: 'true', files: { 'lib/dist/main.js': 'from the install' } });
  t.match(repo.run('bin/ci'), { status: 0 });
  t.equal(repo.run('bin/ci', ['--force']).status, 0);
  t.strictSame([filesIn(repo, 'lib/dist'), backupsIn(repo)], [{ 'main.js': 'from the install' }, {}]);
});

t.test('a folder that the build creates is an output, though nothing names it', async (t) => {
  const repo = libRepo(t, { build: `${COPY}; mkdir -p out; cp src/* out`, files: { 'lib/src/other.js': '' } });
  repo.run('bin/ci');
  const second = editApp(repo.worktree('second'));
  t.match(counted(second), { status: 0, builds: 0 });
  t.strictSame(Object.keys(filesIn(second, 'lib/out')), ['main.js', 'other.js']);
  second.remove('lib/src/other.js');
  second.run('bin/ci');
  t.strictSame([Object.keys(filesIn(second, 'lib/out')), backupsIn(second)], [['main.js'], {}]);
});

t.test('what another program writes during a build is never removed or restored', async (t) => {
  const build = `${COPY}; [ -z "$SLOW" ] || { ${pause('build')}; }`;
  const repo = libRepo(t, { build, files: { 'lib/out/data': 'old', 'lib/src/other.js': '' } });
  const run = repo.start('bin/ci', [], { env: { SLOW: '1' } });
  await arrived(repo, 'build');
  letOn(repo.write({ 'lib/dev.log': 'listening', 'lib/out/upload': 'new' }), 'build');
  t.equal((await run.done).status, 0);
  const second = editApp(repo.worktree('second'));
  t.equal(second.run('bin/ci').status, 0);
  t.notOk(second.has('lib/dev.log') || second.has('lib/out'));
  repo.remove('lib/src/other.js');
  t.equal(repo.run('bin/ci').status, 0);
  t.strictSame([repo.read('lib/dev.log'), filesIn(repo, 'lib/out')], ['listening', { data: 'old', upload: 'new' }]);
});

t.test("a compiler's own folder is followed, and never stored", async (t) => {
  const build = 'mkdir -p target/debug && cp src/main.js target/debug/tool';
  const repo = libRepo(t, { build, files: { 'lib/.gitignore': 'target/\n' } });
  setStep(repo, 'app', 'test', 'cmp ../lib/src/main.js ../lib/target/debug/tool').commit().run('bin/ci');
  t.match(counted(editApp(repo)), { status: 0, builds: 0 });
  t.notOk(repo.has('.git/snuff/outputs'));
  t.match(counted(editApp(repo.write({ 'lib/target/debug/tool': 'built by hand' }))), { status: 0, builds: 1 });
});

t.test('outputs that are replaced under a running task take its result away', async (t) => {
  const repo = libRepo(t).write({ 'lib/src/main.js': 'incompatible();\n' });
  setStep(repo, 'app', 'test', `${pause('test')}; ! grep -q incompatible ../lib/dist/main.js`);
  const run = repo.start('bin/ci');
  await arrived(repo, 'test');
  letOn(repo.write({ 'lib/dist/main.js': 'mended by hand' }), 'test');
  t.match(matrix(await run.done), { app: 'FAIL test' });
});

t.test('what a later task adds to the outputs stays while they are current', async (t) => {
  const gates = [{ name: 'pack', run: 'echo archive >lib/dist/lib.zip', needs: ['lib'], paths: ['lib/**'] }];
  const repo = libRepo(t, { manifest: { gates } });
  t.equal(repo.run('bin/ci').status, 0);
  t.match(counted(editApp(repo)), { status: 0, builds: 0 });
  t.strictSame([repo.read('lib/dist/lib.zip'), backupsIn(repo)], ['archive\n', {}]);
});
