import { appendFileSync, readdirSync } from 'node:fs';
import t from 'tap';
import { approve, ask, denial, guardedRepo, must, policy, records } from '../support/policy.js';
import { until } from '../support/puppets.js';
import { makeRepo, SNUFF } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const PUSH = ['push', 'origin', 'main'];

function start(repo, ...args) {
  return repo.start(process.execPath, [SNUFF, 'policy', ...args]);
}

t.test('20 writers at once lose nothing', async (t) => {
  const repo = guardedRepo(t);
  const numbers = Array.from({ length: 10 }, (_, index) => `${index}`);
  const writers = numbers.flatMap((number) => [
    start(repo, 'run-gate', 'review', '--status', 'pass', '--summary', number.repeat(20_000)),
    start(repo, 'onboard', '--action-gate', `action${number}=review`),
  ]);
  for (const writer of writers) must(await writer.done);
  t.strictSame(
    records(repo, 'receipts/review.jsonl')
      .map(({ summary }) => summary[0])
      .sort(),
    numbers,
  );
  t.equal(records(repo).filter(({ event }) => event === 'receipt').length, 10);
  t.hasProps(
    JSON.parse(repo.read('.harness/state.json')).actions,
    numbers.map((number) => `action${number}`),
  );
});

t.test('a writer that is killed, and a torn last line, hold nobody up', async (t) => {
  const repo = approve(guardedRepo(t));
  const writer = start(repo, 'run-gates', ...Array(3000).fill('other=pass'));
  await until(() => repo.has('.harness/receipts/other.jsonl') && readdirSync(repo.path('.harness/lock')).length > 0);
  writer.kill('SIGKILL');
  t.equal((await writer.done).signal, 'SIGKILL');

  const whole = repo.read('.harness/receipts/review.jsonl');
  for (const file of ['receipts/review.jsonl', 'events.ndjson'])
    appendFileSync(repo.path(`.harness/${file}`), whole.slice(0, -9));
  t.equal(ask(repo, 'can', 'push').allowed, true);
  t.match(JSON.parse(repo.read('.harness/events.ndjson').trim().split('\n').at(-1)), { decision: 'allow' });
  policy(repo, 'run-gates', 'review=fail');
  t.equal(ask(repo, 'can', 'push').allowed, false, 'the next receipt is whole');
});

t.test('broken state denies writes, never blocks reads, and is not overwritten', async (t) => {
  const repo = approve(guardedRepo(t));
  const good = JSON.parse(repo.read('.harness/state.json'));
  for (const [state, problem] of [
    ['{"version": 1, "act', /state\.json: .*Fix the file/],
    ['null', /"version" must be/],
    [{ ...good, version: 2 }, /later release/],
    [{ ...good, actions: { push: 'review' } }, /"actions.push" must/],
    [{ ...good, actions: { push: ['../x'] } }, /"actions.push" must/],
    [{ ...good, hooks: undefined }, /"hooks" must/],
    [{ ...good, hooks: { git: { dir: 'bin', mode: 'enforce' } } }, /"hooks.git" must/],
  ]) {
    repo.write({ '.harness/state.json': state });
    t.match(denial(repo.run('git', PUSH)), { reason_code: 'blocked', next: [problem] });
  }
  t.equal(repo.run('git', ['count-objects']).status, 0);
  t.equal(policy(repo, 'init').status, 2);
  t.match(repo.read('.harness/state.json'), '"enforce"');
  t.match(ask(repo, 'reset', '--full'), { exit: 1, error: /--force/ });
  must(policy(repo, 'reset', '--full', '--force'));
  t.equal(repo.run('git', PUSH).status, 0);
  t.equal(records(repo).at(-1).event, 'reset');
});

t.test('git clean does not switch the policy off', async (t) => {
  const repo = guardedRepo(t);
  repo.git('clean', '-fdx');
  t.match(denial(repo.run('git', PUSH)), { reason_code: 'blocked', next: [/state\.json is gone/] });
});

t.test('files of format 1 open, as an editor saves them, and unknown keys are kept', async (t) => {
  const repo = makeRepo(t, {
    'a.txt': '1\n',
    '.harness/state.json': '\ufeff{"version":1,\r\n"owner":"ops","actions":{"push":["review"]},"hooks":{}}\r\n',
    '.harness/receipts/review.jsonl':
      '\ufeff{"version":1,"gate":"review","status":"pass","content": "8f67840edc0014f1"}\r\n',
  });
  t.equal(ask(repo, 'can', 'push').allowed, true, 'and the fingerprint of this content has not changed');
  t.match(ask(repo, 'init').state, { owner: 'ops', actions: { push: ['review'] } });
});

t.test('a gate name cannot leave its folder', async (t) => {
  const repo = guardedRepo(t);
  for (const name of ['../state', 'a/../../b', '/tmp/x', '.', 'a\nb', 'a\\b', 'x'.repeat(300)]) {
    t.match(ask(repo, 'run-gate', name, '--status', 'pass'), { exit: 2, error: /not a valid name/ }, name.slice(0, 20));
  }
  must(policy(repo, 'run-gates', 'web/lint=pass', `${'検'.repeat(80)}=pass`));
  t.match(readdirSync(repo.path('.harness/receipts')).sort(), [/^\w{16}\.jsonl$/, 'web%2Flint.jsonl']);
});

t.test('policyDenies says what would be stopped', async (t) => {
  const { policyDenies } = loadSource('runtime/policy/decide.ts');
  const { repoAt } = loadSource('runtime/git/repo.ts');
  const repo = guardedRepo(t);
  const denies = (action, { root } = repo) => policyDenies(repoAt(root), action);
  t.strictSame(
    [await denies('push', makeRepo(t)), await denies('commit'), await denies('gh-pr')],
    [false, false, false],
  );
  t.ok(await denies('push'));
  t.notOk(await denies('push', approve(repo)));
  t.ok(await denies('commit', repo.write({ '.harness/state.json': '{' })));
});
