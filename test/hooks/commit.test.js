import { readdirSync } from 'node:fs';
import t from 'tap';
import { arrived, hookedRepo, journal, letOn, pause, setManifest, setStep, tested } from '../support/puppets.js';

const commit = (repo, ...args) => repo.run('git', ['commit', '-m', 'Change', ...args]);
const userState = (repo) => [
  repo.git('status', '--porcelain=v2'),
  repo.git('diff'),
  repo.git('diff', '--cached'),
  repo.git('stash', 'list'),
];

t.test('edit, bin/ci, commit, amend and push run the tests once in all', async (t) => {
  const repo = hookedRepo(t);
  repo.addRemote();
  repo.git('push', '-q', '--no-verify', 'origin', 'main');
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  t.equal(repo.run('bin/ci').status, 0);
  repo.git('add', '-A');
  t.match(commit(repo), { status: 0, stderr: /SKIP {2}a {2}unchanged/ });
  t.equal(commit(repo, '--amend').status, 0);
  t.equal(repo.run('git', ['push', 'origin', 'main']).status, 0);
  t.strictSame(tested(repo), ['a']);
});

t.test('content that equals the working tree runs there', async (t) => {
  const repo = hookedRepo(t);
  repo.write({ 'a/src/main.js': 'run(2);\n', 'b/src/main.js': 'BREAK_test\n' });
  t.equal(commit(repo, 'a').status, 0, 'a broken app that is not being committed does not matter');
  t.strictSame(tested(repo), ['a']);
  t.notOk(repo.has(repo.env.SNUFF_SCRATCH));
  t.match(commit(repo, '-a'), { status: 1, stderr: /FAIL {2}b {2}test/ });
});

t.test('each way to commit checks its own index', async (t) => {
  const repo = hookedRepo(t);
  repo.write({ 'a/src/main.js': 'BREAK_lint\n' }).git('add', '-A');
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  const before = userState(repo);
  t.match(
    commit(repo),
    { status: 1, stderr: /FAIL {2}a {2}lint[\s\S]* a\/src\/main\.js:BREAK_lint/ },
    'staged bad, fixed unstaged',
  );
  t.equal(commit(repo, '--amend').status, 1);
  t.strictSame(userState(repo), before);
  t.equal(commit(repo, '-a').status, 0);

  repo.write({ 'a/src/good.js': 'run(3);\n', 'a/src/bad.js': 'BREAK_test\n' }).git('add', '-A');
  t.equal(commit(repo, 'a/src/good.js').status, 0);
  t.equal(commit(repo).status, 1);
});

t.test('a forgotten git add is refused, even after a green bin/ci', async (t) => {
  const repo = hookedRepo(t);
  setStep(repo, 'a', 'test', 'node src/main.js');
  repo.write({ 'a/src/main.js': "require('./new.js');\n", 'a/src/new.js': '' });
  t.equal(repo.run('bin/ci').status, 0);
  t.match(commit(repo, '-a'), { status: 1, stderr: /Cannot find module/ });
  repo.git('add', '-N', 'a/src/new.js');
  repo.git('add', 'a/src/main.js', 'a/bin');
  t.equal(commit(repo).status, 1, 'git add -N commits nothing');
});

t.test('the scratch checkout has its own install and borrows ignored inputs only while it runs', async (t) => {
  const repo = hookedRepo(t, { a: {} }, { files: { '.gitignore': '.env\nnode_modules\n' } });
  setStep(repo, 'a', 'dependencies', 'mkdir -p node_modules/own');
  setStep(repo, 'a', 'test', 'grep -q hunter2 ../.env && test -d node_modules/own && pwd >"$OUTSIDE/where"');
  repo.write({ '.env': 'KEY=hunter2\n' }).git('add', '-A');
  repo.write({ 'a/src/unstaged.js': 'BREAK_test\n' });
  t.equal(commit(repo).status, 0);
  t.ok(repo.read(`${repo.outside}/where`).startsWith(repo.env.SNUFF_SCRATCH));
  t.equal(repo.run('grep', ['-r', 'KEY=hunter2', repo.env.SNUFF_SCRATCH, '.git', '.snuff']).status, 1);

  journal(repo);
  repo.remove('a/src/unstaged.js');
  t.equal(repo.run('bin/ci').status, 0);
  t.strictSame(tested(repo), [], 'its pass counts for the working tree');
  repo.write({ 'a/src/main.js': 'run(2);\n' }).git('add', '-A');
  repo.write({ 'a/src/main.js': 'run(3);\n' });
  t.equal(commit(repo).status, 0);
  t.strictSame(journal(repo, { installs: true }), ['a format', 'a lint', 'a build', 'a test'], 'it is reused');
});

t.test('a formatter that changes the content stops the commit and says what to run', async (t) => {
  const repo = hookedRepo(t);
  setStep(repo, 'a', 'format', 'if grep -q messy src/main.js; then echo tidy >src/main.js; fi');
  repo.write({ 'a/src/main.js': 'messy\n' }).git('add', '-A');
  repo.write({ 'a/src/other.js': '' });
  t.match(commit(repo), { status: 1, stderr: /Run bin\/ci, stage[\s\S]*a\/src\/main\.js/ });
  t.equal(repo.read('a/src/main.js'), 'messy\n');
  repo.git('add', '-A');
  t.match(commit(repo), { status: 1, stderr: /commit again: git add a\/src\/main\.js$/m });
  t.equal(repo.git('show', ':a/src/main.js'), 'messy', 'nothing was staged');
  t.equal(commit(repo, '-a').status, 0);
});

t.test('a scratch checkout that cannot be set up stops the commit', async (t) => {
  const repo = hookedRepo(t);
  repo.write({ 'a/src/main.js': 'run(2);\n' }).git('add', '-A');
  repo.write({ 'a/src/main.js': 'run(3);\n' });
  repo.env.SNUFF_SCRATCH = '/dev/null/scratch';
  t.match(commit(repo), { status: 1, stderr: /cannot check out this commit.*SNUFF_SCRATCH/ });
});

t.test('the manifest that is committed decides, not the one on disk', async (t) => {
  const repo = hookedRepo(t);
  setManifest(repo, { a: {}, b: {} }, { gates: [{ name: 'strict', run: 'false' }] }).git('add', '-A');
  setManifest(repo, { a: {}, b: {} });
  t.match(commit(repo), { status: 1, stderr: /FAIL {2}strict/ });
  repo.write({ 'a/src/main.js': 'run(2);\n' }).git('add', '-A');
  repo.write({ 'snuff.yaml': 'apps: [half' });
  t.equal(commit(repo).status, 0);
});

t.test('an interrupt, or a second worktree, during a partial commit moves nothing', async (t) => {
  const repo = hookedRepo(t);
  setStep(repo, 'a', 'test', `if grep -q slow src/main.js; then ${pause('test')}; fi`).commit();
  const other = repo.worktree('other');
  for (const [one, staged] of [
    [repo, 'slow\n'],
    [other, 'quick\n'],
  ]) {
    one.write({ 'a/src/main.js': staged }).git('add', '-A');
    one.write({ 'a/src/main.js': 'unstaged work\n' });
  }
  const before = userState(repo);
  const child = repo.start('git', ['commit', '-m', 'Slow']);
  const step = await arrived(repo, 'test');
  t.equal(commit(other).status, 0);
  t.equal(other.read('a/src/main.js'), 'unstaged work\n');
  process.kill(Number(repo.run('ps', ['-o', 'ppid=', '-p', `${step}`]).stdout), 'SIGINT');
  t.match(await child.done, { status: 1, stderr: /interrupted by SIGINT/ });
  t.strictSame(userState(repo), before);
  letOn(repo, 'test');
  t.equal(readdirSync(repo.env.SNUFF_SCRATCH).length, 2);
});

t.test('a test that runs git init in a linked worktree leaves the real repo alone', async (t) => {
  const repo = hookedRepo(t);
  const worktree = repo.worktree('linked');
  setStep(
    worktree,
    'a',
    'test',
    'cd "$(mktemp -d "$OUTSIDE/XXXX")" && git init -q && touch x && git add -A && git commit -qm inner',
  );
  t.equal(commit(worktree, '-a').status, 0);
  t.equal(worktree.git('log', '--format=%s'), 'Change\nStart');
  t.equal(worktree.git('status', '--porcelain'), '');
  t.equal(repo.git('config', 'core.bare'), 'false');
});

t.test('a clean merge is checked', async (t) => {
  const repo = hookedRepo(t);
  setStep(repo, 'a', 'test', '! { test -e src/left.js && test -e src/right.js; }').commit();
  repo.git('switch', '-qc', 'side');
  repo.write({ 'a/src/left.js': '' }).commit().git('switch', '-q', 'main');
  repo.write({ 'a/src/right.js': '' }).commit();
  t.match(repo.run('git', ['merge', '--no-edit', 'side']), { status: 1, stderr: /FAIL {2}a +test/ });
});

t.test('the first commit, a short PATH, and a branch from before adoption', async (t) => {
  const repo = hookedRepo(t, { a: {} }, { commit: false });
  repo.git('add', 'a/src');
  t.equal(commit(repo).status, 0);
  t.strictSame(tested(repo), ['a']);
  repo.git('branch', 'old');
  repo.write({ 'a/src/main.js': 'run(2);\n' }).git('add', '-A');
  const git = repo.run('sh', ['-c', 'command -v git']).stdout.trim();
  t.equal(repo.run(git, ['commit', '-m', 'Adopt'], { env: { PATH: '/nowhere' } }).status, 0);
  t.strictSame(tested(repo), ['a']);
  repo.git('switch', '-q', 'old');
  repo.write({ 'a/src/main.js': 'BREAK_test\n' });
  t.equal(commit(repo, '-a').status, 0);
});

t.test('a partial commit sees submodules as they are pinned', async (t) => {
  const repo = hookedRepo(t, { a: {} });
  const library = repo.at(`${repo.outside}/library`).write({ 'value.txt': 'pinned\n' });
  library.git('init', '-q');
  library.commit();
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library.root, 'a/library');
  setStep(repo, 'a', 'test', 'grep pinned library/value.txt').git('add', '-A');
  repo.write({ 'a/library/value.txt': 'edited\n' });
  t.equal(commit(repo).status, 0);
  repo.write({ 'a/library/value.txt': 'pinned\n' });
  t.equal(repo.run('bin/ci').status, 0);
  t.strictSame(tested(repo), ['a']);
});
