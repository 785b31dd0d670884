import t from 'tap';
import { AT_A_TERMINAL, ask, atTerminal, denial, guardedRepo, policy, records, remoteRefs } from '../support/policy.js';
import { SNUFF } from '../support/repo.js';

const RECEIPTS = 'receipts/human-signoff.jsonl';

t.test('init, a denied push, a sign-off, a commit and an allowed push', AT_A_TERMINAL, async (t) => {
  const repo = guardedRepo(t, []).write({ 'new.txt': 'x' });
  const denied = repo.run('git', ['push', 'origin', 'main']);
  t.equal(denied.status, 1);
  t.match(denial(denied), {
    cronsnap: 'deny',
    message: /denied action \(missing_receipt\)/,
    missing: ['human-signoff'],
  });
  t.match(denied.stderr, /^human-signoff is missing .*Ask a person to run: .*policy ok/m);
  t.strictSame(remoteRefs(repo), []);

  const signed = await atTerminal(repo, ['ok', 'looks good'], 'y\n');
  t.equal(signed.status, 0);
  t.match(signed.stdout, /working tree of main.*Start.*A new\.txt \(not committed\).*Needed for: push, merge/s);
  t.match(records(repo, RECEIPTS), [{ version: 1, status: 'pass', summary: 'looks good' }]);
  repo.commit().git('push', 'origin', 'main');
  t.strictSame(remoteRefs(repo), ['main']);

  repo.write({ 'a.txt': '2\n' });
  t.match(ask(repo, 'next').gaps, [{ gate: 'human-signoff', state: 'stale', changed: ['a.txt'] }]);
  t.ok(denial(repo.commit().run('git', ['push', 'origin', 'main'])));
});

t.test('anything but yes records nothing', AT_A_TERMINAL, async (t) => {
  const repo = guardedRepo(t, []);
  for (const answer of ['n\n', '\n', 'yesterday\n', '\x04', '\x03']) {
    t.not((await atTerminal(repo, ['ok'], answer)).status, 0, JSON.stringify(answer));
  }
  await atTerminal(repo, ['run-gates', 'lint=pass', 'human-signoff=pass'], 'n\n');
  t.notOk(repo.has('.harness/receipts'));
});

t.test('an edit made while the question is on screen is not approved', AT_A_TERMINAL, async (t) => {
  const repo = guardedRepo(t, []);
  await atTerminal(repo, ['ok'], 'y\n', () => repo.write({ 'a.txt': 'slipped in' }));
  t.equal(ask(repo, 'can', 'push').allowed, false);
  t.equal(ask(repo, 'can', 'push', '--rev', 'HEAD').allowed, true);
});

t.test('the command in a denial signs off the commit, whatever else is on disk', AT_A_TERMINAL, async (t) => {
  const repo = guardedRepo(t, []).write({ 'scratch.txt': 'never committed' });
  const [, verb] = /policy (ok --rev \w+)$/.exec(denial(repo.run('git', ['push', 'origin', 'main'])).next[0]);
  t.notMatch((await atTerminal(repo, verb.split(' '), 'yes\n')).stdout, 'scratch.txt');
  t.equal(repo.run('git', ['push', 'origin', 'main']).status, 0);
  await atTerminal(repo, ['run-gate', 'human-signoff', '--status', 'fail', '--rev', 'HEAD'], 'y\n');
  t.match(ask(repo, 'next', '--rev', 'HEAD').gaps, [{ state: 'failed' }]);
});

t.test('with no terminal, every way of recording it refuses', async (t) => {
  const repo = guardedRepo(t, []).write({ 'snuff.yaml': { gates: [{ name: 'human-signoff', run: 'true' }] } });
  for (const args of [
    ['ok'],
    ['run-gate', 'human-signoff'],
    ['run-gate', 'human-signoff', '--status', 'pass'],
    ['run-gate', 'human-signoff', '--source', 'github-actions'],
    ['run-gate', 'human-signoff', '--exec', 'true'],
    ['run-gates', 'lint=pass', 'human-signoff=pass'],
  ]) {
    t.not(repo.run(process.execPath, [SNUFF, 'policy', ...args], { input: 'y\n' }).status, 0, args.join(' '));
  }
  t.equal(repo.snuff([]).status, 0, 'a declared gate of that name runs');
  t.notOk(repo.has('.harness/receipts'));
  policy(repo, 'run-gate', 'Human-Signoff', '--status', 'pass');
  t.match(ask(repo, 'ok'), { ok: false, error: /needs a person at a terminal/, exit: 1 });
  t.equal(ask(repo, 'can', 'push').allowed, false);
});
