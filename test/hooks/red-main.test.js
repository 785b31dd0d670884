import t from 'tap';
import { stop } from '../agents/support.js';
import { ask, must } from '../support/policy.js';
import { hookedRepo, pause, setManifest, setStep, tested } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const git = (repo, ...args) => repo.run('git', args);
const BROKEN_B = { 'b/src/main.js': 'BREAK_test\n' };
const RED_NOTE = /b: origin\/main is red\. It already has this failure/;

function commitUnchecked(repo, files = {}) {
  repo.write(files).git('add', '-A');
  repo.git('commit', '-qnm', 'Unchecked');
}

/** On the pushed branch `work`, which changes `a`. Since it left, someone has committed `theirs` to the base branch. */
function diverged(t, { theirs = BROKEN_B, mine, base = 'main', hasRemote = true, apps, setUp, ...options } = {}) {
  const repo = hookedRepo(t, apps, options);
  const publish = (branch) => hasRemote && repo.git('push', '-q', '--no-verify', 'origin', branch);
  if (setUp) commitUnchecked(setUp(repo));
  repo.git('branch', '-M', base);
  if (hasRemote) repo.addRemote();
  repo.git('branch', 'work');
  commitUnchecked(repo, theirs);
  publish(base);
  repo.git('checkout', '-q', 'work');
  if (hasRemote) repo.git('branch', '-f', base, 'work');
  commitUnchecked(repo, { 'a/src/main.js': 'run(2);\n', ...mine });
  publish('work');
  return repo;
}

t.test('each way to catch up with a red main is allowed, and so is its push', async (t) => {
  const repo = diverged(t);
  const start = repo.git('rev-parse', 'HEAD');
  const ways = [
    [['merge', '--no-edit', 'origin/main']],
    [['pull', '--no-rebase', '--no-edit', 'origin', 'main']],
    [
      ['merge', '--squash', 'origin/main'],
      ['commit', '-m', 'Squash'],
    ],
    [['rebase', 'origin/main']],
  ];
  for (const commands of ways) {
    for (const args of commands) t.equal(git(repo, ...args).status, 0, args.join(' '));
    const pushed = git(repo, 'push', '-f', 'origin', 'work');
    t.match(pushed, { status: 0, stdout: RED_NOTE });
    t.equal(matrix(pushed).b, 'SKIP same as origin/main, where it fails');
    repo.git('reset', '-q', '--hard', start);
    repo.git('push', '-qf', '--no-verify', 'origin', 'work');
  }
  t.strictSame(
    tested(repo).filter((app) => app === 'b'),
    ['b'],
    'it is tried once',
  );

  repo.git('merge', '--no-edit', 'origin/main');
  t.match(repo.run('bin/ci', ['b']), { status: 1, stdout: RED_NOTE });
  t.match(repo.run('bin/snuff', ['status']), { status: 1, stdout: RED_NOTE });
  t.match(JSON.parse(repo.run('bin/ci', ['b', '--json']).stdout).gates.at(-1), { name: 'b', failsOn: 'origin/main' });
  t.match(git(repo, 'push', 'origin', 'work'), { status: 0, stdout: RED_NOTE });
  t.equal(git(repo, 'push', 'origin', 'work:new').status, 0);
  t.equal(git(repo, 'push', 'origin', 'work:main').status, 0);
});

t.test('an app of main that takes long is given up on, and not tried again', async (t) => {
  const repo = diverged(t, { setUp: (repo) => setStep(repo, 'b', 'build', pause('b')) });
  const merged = git(repo, 'merge', '--no-edit', 'origin/main');
  t.match(merged, { status: 0, output: /trying what came from origin\/main.*same as origin\/main, so not run/s });
  t.notMatch(git(repo, 'push', 'origin', 'work').output, /trying|is red/);
});

t.test('a change that only reaches the red app is let through, if the app fails as it does on main', async (t) => {
  const repo = diverged(t, { setUp: (repo) => setStep(repo, 'b', 'build', '! grep -s BAD ../tsconfig.json') });
  repo.git('merge', '--no-edit', 'origin/main');
  repo.write({ 'tsconfig.json': '{}', 'b/README.md': '' }).git('add', '-A');
  t.match(git(repo, 'commit', '-m', 'Around it'), { status: 0, output: RED_NOTE });
  repo.write({ 'tsconfig.json': '"BAD"' }).git('add', '-A');
  t.equal(git(repo.write({ 'tsconfig.json': '{}' }), 'commit', '-m', 'Break it further').status, 1);
  t.match(repo.run('bin/snuff', ['--show', 'b']).stdout, 'BAD');
});

t.test('whoever touches the red app answers for it, until it is as main has it', async (t) => {
  const repo = diverged(t, { mine: { 'b/src/main.js': 'run(3);\n' } });
  t.equal(git(repo, 'merge', 'origin/main').status, 1);
  repo.write({ 'b/src/main.js': 'run(3);\nBREAK_test\n' });
  const refused = git(repo, 'commit', '-am', 'Merge');
  t.match(refused, { status: 1, output: /FAIL {2}b {2}test/ });
  t.notMatch(refused.output + repo.run('bin/ci').output, /is red/);
  t.equal(git(repo.write(BROKEN_B), 'commit', '-am', 'Merge').status, 0);

  t.equal(git(repo.write({ 'b/src/more.js': '' }), 'add', '-A').status, 0);
  t.equal(git(repo, 'commit', '-m', 'More').status, 1);
  commitUnchecked(repo);
  t.equal(git(repo, 'push', 'origin', 'work').status, 1);
  t.equal(git(repo.remove('b/src/more.js'), 'commit', '-am', 'Revert').status, 0);

  setManifest(repo, { a: {}, b: { retries: 1 } });
  t.equal(git(repo, 'commit', '-am', 'Its entry').status, 1);
});

t.test('two green sides with a red result are refused', async (t) => {
  const setUp = (repo) => setStep(repo, 'b', 'test', '! test -e src/ours.js -a -e ../a/src/theirs.js');
  const apps = { a: {}, b: { needs: ['a'] } };
  const repo = diverged(t, { apps, setUp, theirs: { 'a/src/theirs.js': '' }, mine: { 'b/src/ours.js': '' } });
  t.match(git(repo, 'merge', '--no-edit', 'origin/main'), { status: 1, output: /FAIL {2}b {2}test/ });
});

t.test("a changed app that main's broken build keeps from being checked is not let through", async (t) => {
  const setUp = (repo) => setStep(repo, 'b', 'build', 'true');
  const apps = { a: { needs: ['b'] }, b: {} };
  const repo = diverged(t, { apps, setUp, theirs: { 'b/src/main.js': 'BREAK_build\n' } });
  t.match(git(repo, 'merge', '--no-edit', 'origin/main'), { status: 1, output: RED_NOTE });
});

t.test("each side is read with its own manifest and its own packages' names", async (t) => {
  const files = { 'b/package.json': { name: 'b', dependencies: { c: '*' } }, 'package.json': { workspaces: ['*'] } };
  const repo = diverged(t, { apps: { a: {}, b: {}, c: {} }, files });
  commitUnchecked(setManifest(repo, { a: { retries: 1 }, b: {}, c: {} }));
  repo.write({ 'a/package.json': { name: 'unstaged' } });
  t.equal(git(repo, 'merge', '--no-edit', 'origin/main').status, 0, 'in the scratch checkout too');
  repo.git('checkout', '-q', '.');
  setManifest(repo.remove('c'), { a: {}, b: {} });
  t.match(git(repo, 'commit', '-am', 'Drop what b depends on'), { status: 1, output: /FAIL {2}b {2}test/ });
});

t.test('main has moved on, or has been fixed', async (t) => {
  const repo = diverged(t);
  const red = repo.git('rev-parse', 'origin/main');
  repo.git('checkout', '-qB', 'main', red);
  t.equal(repo.run('bin/ci', ['b']).status, 1);
  repo.git('checkout', '-q', '--detach');
  commitUnchecked(repo, { 'b/src/main.js': 'run(4);\n' });
  repo.git('push', '-q', 'origin', 'HEAD:main');
  t.equal(git(repo, 'push', '-f', 'origin', `${red}:main`).status, 1, 'winding main back undoes the fix');
  repo.git('checkout', '-q', 'work');
  repo.git('branch', '-f', 'main', `${red}~`);
  t.match(git(repo, 'merge', '--no-edit', red), { status: 0, output: `b: origin/main at ${red.slice(0, 7)} is red` });
  t.equal(git(repo, 'push', 'origin', 'work').status, 0);

  repo.git('branch', '-f', 'main', red);
  repo.git('merge', '--no-edit', 'origin/main');
  t.equal(git(repo.write(BROKEN_B), 'commit', '-am', 'Undo the fix').status, 1, 'a stale local main excuses nothing');
});

t.test('a local base branch, and one of another name', async (t) => {
  const local = diverged(t, { hasRemote: false, base: 'master' });
  t.match(git(local, 'merge', '--no-edit', 'master'), { status: 0, output: /SKIP {2}b {2}same as master/ });
  t.notMatch(stop(local).reason, /FAIL/);
  local.addRemote();
  t.equal(git(local, 'push', 'origin', 'work').status, 1, 'the remote does not have that failure');

  const named = diverged(t, { base: 'develop' });
  named.git('remote', 'set-head', 'origin', 'develop');
  t.match(git(named, 'merge', '--no-edit', 'origin/develop'), { status: 0, output: /same as origin\/develop/ });
});

t.test("main's uncovered sources are not held to the bar again", async (t) => {
  const report = 'printf "SF:src/main.js\\nDA:1,1\\nend_of_record\\nSF:src/new.js\\nDA:1,0\\nend_of_record\\n"';
  const setUp = (repo) => setStep(repo, 'a', 'test', `${report} >"$SNUFF_COVERAGE"`);
  const repo = diverged(t, { apps: { a: { coverage: 100 } }, setUp, theirs: { 'a/src/new.js': 'run(5);\n' } });
  repo.git('merge', '--squash', 'origin/main');
  t.equal(git(repo, 'commit', '-m', 'Squash').status, 0);
  t.equal(git(repo, 'push', 'origin', 'work').status, 0);
  t.equal(git(repo.write({ 'a/src/new.js': 'run(6);\n' }), 'commit', '-am', 'Mine').status, 1);
});

t.test('gates and the repo check that fail on main too', async (t) => {
  const search = '! git grep -n "FIX[M]E"';
  const gates = [
    { name: 'docs', run: 'false', paths: ['b/'] },
    { name: 'everything', run: `echo "everything test" >>"$JOURNAL"; ${search}` },
  ];
  const files = { 'checks/search': `#!/bin/sh\n${search}\n` };
  const repo = diverged(t, { manifest: { gates }, files, theirs: { 'b/notes.txt': 'FIXME\n' } });
  must(repo.run('bin/snuff', ['policy', 'init', '--action-gate', 'push=ci', '--action-gate', 'commit=']));
  const merged = git(repo, 'merge', '--no-edit', 'origin/main');
  t.match(merged, { status: 0, output: /_root-tests: origin\/main is red.*\neverything: origin\/main is red/s });
  t.match(matrix({ stdout: merged.output }), { docs: /^SKIP same as/, everything: /^WARN/, '_root-tests': /^WARN/ });
  t.equal(ask(repo, 'run-gate', 'ci').exit, 0);
  t.strictSame(ask(repo, 'can', 'push').missing, []);

  tested(repo);
  t.equal(git(repo.write({ 'a/src/main.js': 'run(7);\n' }), 'commit', '-am', 'Mine').status, 0);
  t.strictSame(tested(repo), ['a', 'everything'], 'main is run once');
  repo.write({ 'a/src/main.js': 'FIXME\n' }).git('add', 'a');
  repo.write({ 'a/src/main.js': 'run(8);\n' });
  const refused = git(repo, 'commit', '-m', 'One more');
  t.match(refused, { status: 1, output: /FAIL everything.*\n.*a\/src\/main\.js/ });
  t.notMatch(refused.output, /everything: origin/);
});

t.test('a gate that fails in silence could be failing for another reason', async (t) => {
  const manifest = { gates: [{ name: 'silent', run: '! git grep -q "FIX[M]E"' }] };
  const repo = diverged(t, { manifest, theirs: { 'b/notes.txt': 'FIXME\n' }, mine: { 'a/notes.txt': 'FIXME\n' } });
  t.equal(git(repo, 'merge', '--no-edit', 'origin/main').status, 1);
});

t.test("the policy's ci, and the stop hook", async (t) => {
  const stopSettings = { gate_uncommitted_changes: false, gate_unpushed_commits: false };
  const repo = diverged(t, { manifest: { stop: stopSettings } });
  repo.git('merge', '--no-commit', 'origin/main');
  t.match(stop(repo), { output: /^$/ });
  repo.git('commit', '-m', 'Merge');

  must(repo.run('bin/snuff', ['policy', 'init', '--action-gate', 'push=ci']));
  t.equal(ask(repo, 'run-gate', 'ci').exit, 0);
  t.strictSame(ask(repo, 'can', 'push').missing, []);
  t.equal(ask(repo, 'run-gate', 'b').exit, 1);

  const session = { payload: { session_id: 'one' } };
  repo.write({ 'a/src/main.js': 'BREAK_lint\n' });
  t.strictSame(ask(repo, 'can', 'push', '--rev', 'HEAD').missing, []);
  t.match(stop(repo, session).reason, /FAIL a/);
  t.match(stop(repo.write({ 'a/src/main.js': 'run(2);\n' }), session), { reason: undefined, told: RED_NOTE });
});
