import t from 'tap';
import { journal, puppetRepo, setManifest, setStep, tested } from '../support/puppets.js';
import { makeRepo } from '../support/repo.js';
import { appsRepo, GENERATE, isQuiet, plainRepo, pushed, stop } from './support.js';

const NO_BRANCH_GATES = { stop: { gate_uncommitted_changes: false, gate_unpushed_commits: false } };

t.test('only the apps that differ from the merge-base run, once', async (t) => {
  const repo = appsRepo(t);
  isQuiet(t, stop(repo));
  t.strictSame(journal(repo), []);
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  isQuiet(t, stop(repo));
  t.strictSame(tested(repo), ['a']);
  isQuiet(t, stop(repo));
  t.strictSame(journal(repo), []);
});

t.test('broken code that is committed still blocks, and the command given reproduces it', async (t) => {
  const repo = appsRepo(t);
  const base = repo.git('rev-parse', 'HEAD');
  repo.git('switch', '-qc', 'work');
  repo.write({ 'b/src/main.js': 'BREAK_lint\n' }).commit();
  repo.git('switch', '-q', 'main');
  repo.write({ 'a/src/main.js': 'BREAK_test\n' }).commit().git('push', '-q');
  repo.git('switch', '-q', 'work');
  const { status, answer, reason } = stop(repo);
  t.strictSame([status, Object.keys(answer), answer.decision], [0, ['decision', 'reason'], 'block']);
  t.match(reason, /FAIL b: lint exited 1.*b\/src\/main.js:BREAK_lint/s);
  t.match(reason, `Diff base: origin/main (merge-base ${base})\nChanged files (1):\n  b/src/main.js`);
  t.match(repo.read(/Full log: (.*)/.exec(reason)[1]), 'BREAK_lint');
  t.match(repo.run('sh', ['-c', /Reproduce: (.*)/.exec(reason)[1]]), { status: 1, stdout: /BREAK_lint/ });
});

t.test('pushing a red to the base branch does not make it green', async (t) => {
  const repo = appsRepo(t).write({ 'a/src/main.js': 'BREAK_lint\n' });
  const payload = { session_id: 'one' };
  t.match(stop(repo, { payload }).reason, 'FAIL a');
  repo.commit().git('push', '-q');
  t.match(stop(repo, { payload }).told, 'still red (a)');
});

t.test('the commit after a green stop runs nothing, even where it undoes the branch', async (t) => {
  const repo = appsRepo(t, { manifest: NO_BRANCH_GATES });
  repo.git('switch', '-qc', 'work');
  repo.write({ 'b/src/main.js': 'run(2);\n' }).commit();
  t.equal(repo.generate([...GENERATE, '--git-hooks']).status, 0);
  repo.write({ 'a/src/new.js': 'run(3);\n', 'b/src/main.js': 'run(1);\n' });
  isQuiet(t, stop(repo));
  t.strictSame(tested(repo), ['a'], 'b is as the base has it');
  repo.commit();
  t.strictSame(journal(repo), []);
  t.throws(() => repo.write({ 'a/src/new.js': 'BREAK_lint\n' }).commit(), 'the commit hook is at work');
});

t.test('the coverage bar holds for a source that is already committed', async (t) => {
  const repo = pushed(puppetRepo(t, { a: { coverage: 100 } }));
  repo.git('switch', '-qc', 'work');
  repo.write({ 'a/src/main.js': 'run(2);\n' }).commit();
  const { reason } = stop(repo);
  t.match(reason, /a\/src\/main.js: 0%/);
  t.equal(repo.run('sh', ['-c', /Reproduce: (.*)/.exec(reason)[1]]).status, 1);
});

t.test('with no remote, or no commit, every app is checked', async (t) => {
  const repo = puppetRepo(t, undefined, { commit: false });
  isQuiet(t, stop(repo));
  t.strictSame(tested(repo), ['a', 'b']);
  repo.write({ 'a/src/main.js': 'BREAK_build\n' }).commit();
  t.match(stop(repo).reason, /FAIL a: build.*Diff base: none/s);
});

t.test('gates run as under bin/ci', async (t) => {
  const repo = appsRepo(t);
  const gates = [
    { name: 'spell check', run: 'echo "typo.txt:1: teh"; exit 3' },
    { name: 'advice', run: 'exit 1', allowFail: true },
    { name: 'browser', run: 'exit 1', manual: true },
  ];
  const { reason } = stop(setManifest(repo, { a: {}, b: {} }, { gates }));
  t.match(reason, /FAIL spell check: run exited 3\nReproduce: bin\/snuff 'spell check'.*typo.txt:1: teh/s);
  t.notMatch(reason, /advice|browser/);
  t.match(repo.snuff(['--show', 'spell check']).stdout, 'teh');
});

t.test('what a formatter rewrites counts as uncommitted', async (t) => {
  const repo = appsRepo(t);
  repo.git('switch', '-qc', 'work');
  setStep(repo, 'a', 'format', 'grep -q tidy src/main.js || echo tidy >src/main.js').commit();
  t.match(stop(repo).reason, /uncommitted changes.*a\/src\/main.js/s);
});

t.test('many long failures fit in one message', async (t) => {
  const run = 'for i in $(seq 40); do printf "x.js:$i:1: error %0280d 😀\\n" $i; done; exit 1';
  const gates = Array.from({ length: 24 }, (_, index) => ({ name: `gate${index}`, run }));
  const repo = plainRepo(t, { 'snuff.yaml': { gates: [] } }).write({ 'snuff.yaml': { gates } });
  for (let index = 0; index < 69; index++) repo.write({ [`file${index}.txt`]: '' });
  const { reason } = stop(repo);
  t.ok(reason.length <= 8000 && reason.isWellFormed());
  t.match(reason, /FAIL gate0.*x\.js:1:1: error.*… and \d+ more.*Changed files \(70\).*… and 10 more$/s);
});

t.test('the repo is that of the payload, then CLAUDE_PROJECT_DIR, then the folder', async (t) => {
  const red = plainRepo(t, { 'snuff.yaml': { gates: [{ name: 'no', run: 'false' }] } });
  const green = makeRepo(t);
  const inRed = { CLAUDE_PROJECT_DIR: red.root };
  t.ok(stop(green, { payload: { cwd: red.root }, env: { CLAUDE_PROJECT_DIR: green.root } }).reason);
  isQuiet(t, stop(red, { payload: { cwd: green.root }, env: inRed }));
  t.ok(stop(green, { payload: { cwd: '' }, env: inRed }).reason);
  t.ok(stop(red, { payload: { cwd: 7 }, env: { CLAUDE_PROJECT_DIR: '' } }).reason);
  isQuiet(t, stop(red, { payload: { cwd: red.outside } }), 'outside git');
});

t.test('it works where git cannot be written to', async (t) => {
  const repo = appsRepo(t);
  // A file in the folder's place refuses root too, as a sandbox does and permissions do not.
  repo.write({ '.git/snuff': '', 'a/src/main.js': 'run(2);\n' });
  repo.run('chmod', ['-R', 'a-w', '.git']);
  const results = [stop(repo), stop(repo), stop(repo.write({ 'b/src/main.js': 'BREAK_lint\n' }))];
  repo.run('chmod', ['-R', 'u+w', '.git']);
  t.strictSame([results[0].output, results[1].output, tested(repo)], ['', '', ['a']]);
  t.match(results[2].reason, 'FAIL b');
});
