import t from 'tap';
import { approve, ask, guardedRepo, policy, records } from '../support/policy.js';
import { makeRepo } from '../support/repo.js';

t.test('can and status give the reason codes', async (t) => {
  const repo = guardedRepo(t);
  t.match(ask(repo, 'can', 'push'), { allowed: false, reason_code: 'missing_receipt', missing: ['review'], exit: 1 });
  t.match(ask(repo, 'can', 'push', '--mode', 'observe'), { allowed: false, reason_code: 'missing_receipt', exit: 0 });
  t.match(ask(repo, 'can', 'constructor'), { reason_code: 'unknown_action_denied', exit: 1 });
  t.match(ask(repo, 'status'), { reason_code: 'blocked', exit: 0 });
  t.match(policy(repo, 'status').stdout, /ALLOW {2}commit\nDENY {3}push: needs review/);
  t.match(ask(approve(repo), 'can', 'push'), { allowed: true, reason_code: 'ok', exit: 0 });
  t.equal(ask(repo, 'status').reason_code, 'ok');
  const decisions = records(repo).filter(({ event }) => event === 'decision');
  t.strictSame(
    decisions.map(({ decision }) => decision),
    ['deny', 'deny', 'deny', 'allow'],
  );
  t.equal(repo.git('status', '--porcelain'), '', 'the policy leaves nothing to commit');
});

t.test('a receipt follows the content, and the latest decides', async (t) => {
  const repo = approve(guardedRepo(t).write({ 'b c.txt': 'new' }));
  const allows = () => ask(repo, 'can', 'push').allowed;
  t.ok(repo.commit() && allows(), 'a commit keeps it');
  repo.write({ 'a.txt': '2\n', 'é.txt': '' }).remove('b c.txt');
  t.match(policy(repo, 'next').stdout, 'review is stale (changed: a.txt, b c.txt, é.txt)');
  repo.write({ 'a.txt': '1\n', 'b c.txt': 'new' }).remove('é.txt');
  t.ok(allows(), 'undoing the edits brings it back');
  policy(repo, 'run-gates', 'review=fail');
  t.notOk(allows());
  t.ok(approve(repo) && allows());
  t.equal(policy(repo, 'reset').status, 0);
  t.notOk(allows());
});

t.test('run-gate runs a command or a declared gate, or takes a result', async (t) => {
  const repo = guardedRepo(t).write({ 'snuff.yaml': { gates: [{ name: 'review', run: 'grep -q 1 a.txt' }] } });
  t.match(ask(repo, 'run-gate', 'review'), { exit: 0, receipts: [{ status: 'pass', source: 'snuff' }] });
  t.match(ask(repo, 'run-gate', 'review', '--exec', 'echo broke; TOKEN=s3cret false'), {
    exit: 1,
    receipts: [{ status: 'fail' }],
    checks: [{ excerpt: ['broke'] }],
  });
  t.notMatch(repo.read('.harness/receipts/review.jsonl') + repo.read('.harness/events.ndjson'), 's3cret');
  t.match(ask(repo, 'run-gate', 'review', '--exec', 'echo 2 >a.txt'), { exit: 1, error: /a\.txt changed while/ });
  t.match(policy(repo, 'run-gate', 'review'), { status: 1, stdout: 'Recorded review: fail' });
  t.match(ask(repo, 'run-gate', 'e2e', '--source', 'github-actions', '--summary', 'run 7'), {
    receipts: [{ status: 'pass', source: 'github-actions', summary: 'run 7' }],
    warnings: [/no action or phase requires e2e/],
  });
  t.match(ask(repo, 'run-gate', 'undeclared'), { exit: 2, error: /--exec/ });
  t.match(ask(repo, 'run-gates', 'one=pass', 'two=maybe'), { exit: 2, error: /two=maybe/ });
  t.notOk(repo.has('.harness/receipts/one.jsonl'));
});

t.test('phases advance, and stop at implement until its gate is met', async (t) => {
  const repo = guardedRepo(t);
  const advance = (...args) => ask(repo, 'advance-phase', ...args);
  t.match(advance(), { reason_code: 'advance_phase_failed', next: [/Phases are off/], exit: 1 });
  policy(repo, 'init', '--phases', 'standard');
  t.match(advance(), { reason_code: 'phase_advanced', from: 'plan', to: 'implement', exit: 0 });
  t.match(advance(), { reason_code: 'advance_phase_failed', missing: ['tests-pass'], exit: 1 });
  policy(repo, 'run-gate', 'tests-pass', '--exec', 'true');
  t.match(advance('--to', 'ship'), { missing: ['human-signoff'], exit: 1 }, 'no phase is jumped');
  t.match(advance(), { to: 'review', exit: 0 });
  t.match(advance('--to', 'plan'), { exit: 0 });
  t.match(advance('--to', 'nowhere'), { exit: 1 });
  policy(repo, 'init', '--phases', 'custom=a, b', '--phase-gate', 'a=review');
  t.equal(advance().exit, 1);
  t.equal(approve(repo) && advance().to, 'b');
  t.match(advance(), { next: ['b is the last phase'] });
});

t.test('onboard, the profile, and a second init', async (t) => {
  const repo = makeRepo(t);
  const { state } = ask(repo, 'onboard', '--goal', 'ship it', '--profile', 'pi-mono', '--action-gate', 'deploy=a,b');
  t.match(state, { goal: 'ship it', actions: { commit: ['human-signoff'], deploy: ['a', 'b'] } });
  t.strictSame(state.phases, []);
  t.notOk(repo.has('.harness/bin/git'));
  t.match(ask(repo, 'doctor'), { ok: true, warnings: [/git is not guarded/] });
  policy(repo, 'onboard', '--auto-install-git');
  policy(repo, 'hooks', 'enable', 'git', '--mode', 'observe');
  t.strictSame(ask(repo, 'init').state, { ...state, hooks: { git: { mode: 'observe', dir: 'bin' } } });
  t.match(ask(repo, 'doctor'), { ok: true, warnings: [/not first on PATH/] });
  repo.remove('.git/hooks/pre-push');
  t.match(ask(repo, 'doctor'), { exit: 1, errors: [/pre-push hook is missing/] });
});

t.test('a wrong call is an error, in JSON on stdout, and changes nothing', async (t) => {
  const repo = guardedRepo(t);
  const before = repo.read('.harness/state.json');
  for (const [args, error] of [
    [['init', '--profile', 'nope'], /pi-mono/],
    [['init', '--phases', 'custom='], /minimal, standard/],
    [['init', '--action-gate', 'push'], /NAME=GATE/],
    [['init', '--phase-gate', 'x=y'], /no phase is named "x"/],
    [['hooks', 'enable', 'svn'], /git or gh or gog/],
    [['hooks', 'enable', 'gh', '--mode', 'loud'], /enforced or observe/],
    [['status', '--force'], /does not take "--force"/],
    [['can', 'push', '--rev', 'nope'], /no commit here/],
    [['can'], /name an action/],
    [['stauts'], /no command/],
  ]) {
    t.match(ask(repo, ...args), { ok: false, error, exit: 2 }, args.join(' '));
  }
  t.equal(repo.read('.harness/state.json'), before);
  t.match(ask(makeRepo(t), 'status'), { error: /no policy. Run snuff policy init/ });
  t.match(policy(repo, 'run-gate', '--help'), { status: 0, stdout: /--exec COMMAND/ });
});

t.test('a submodule counts by its commit, checked out or not, and by its edits', async (t) => {
  const repo = guardedRepo(t);
  const allows = (where = repo) => ask(where, 'can', 'push').allowed;
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', makeRepo(t, { 'x.txt': '' }).commit().root, 'lib');
  const lib = repo.commit().at(repo.path('lib'));
  approve(repo);
  t.notOk(lib.write({ 'x.txt': 'edited' }) && allows());
  lib.commit();
  t.ok(approve(repo).commit() && allows(), 'committing the new pin keeps the receipt');
  t.ok(allows(repo.worktree('without-it')));
});
