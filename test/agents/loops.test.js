import t from 'tap';
import { arrived, isRunning, journal, letOn, pause, until } from '../support/puppets.js';
import { SNUFF } from '../support/repo.js';
import { loadSource } from '../support/source.js';
import { answerOf, isQuiet, plainRepo, stop } from './support.js';

const gateRepo = (t, run) => plainRepo(t, { 'snuff.yaml': { gates: [{ name: 'review', run }] } });
const echoing = (t) => gateRepo(t, 'echo ran >>"$JOURNAL"; echo "took $$ms"; ! grep BAD notes.txt');
const turn = (repo, active, extra) => stop(repo, { payload: { session_id: 's', stop_hook_active: active }, ...extra });

function begin(repo, args = [], input = JSON.stringify({ session_id: 's' })) {
  const child = repo.start(process.execPath, [SNUFF, 'hook', 'stop', ...args], { stdin: 'pipe' });
  child.stdin.write(input);
  return child;
}

t.test('the same red lets the agent stop and tells the person, until a green', async (t) => {
  const repo = echoing(t).write({ 'notes.txt': 'BAD\n' });
  t.ok(turn(repo, false).reason);
  t.strictSame(turn(repo, true).answer, {
    systemMessage: 'snuff: still red (review) — same as before, not blocking again',
  });
  t.ok(turn(repo.write({ 'other.txt': '' }), false).told, 'nor does it block the next turn');
  t.ok(stop(repo).reason, 'another session has not heard of it');
  isQuiet(t, turn(repo.write({ 'notes.txt': 'good\n' }), false));
  t.ok(turn(repo.write({ 'notes.txt': 'BAD\n' }), false).reason);
});

t.test('a failed fix blocks again, three times a turn', async (t) => {
  for (const marker of [(round) => round > 0, () => undefined]) {
    const repo = gateRepo(t, 'false');
    const answers = [0, 1, 2, 3].map((round) => turn(repo.write({ 'notes.txt': `${round}` }), marker(round)));
    t.strictSame(
      answers.map(({ answer }) => answer.decision),
      ['block', 'block', 'block', undefined],
    );
    t.match(answers[3].told, /still red \(review\).*3 times/);
  }
});

t.test('a red that is never the same is bounded too, and each turn counts anew', async (t) => {
  const repo = gateRepo(t, 'echo "error $$"; false');
  const blocks = [false, true, true, true, true, false].map((active) => Boolean(turn(repo, active).reason));
  t.strictSame(blocks, [true, true, true, false, false, true]);
});

t.test("a check's own writes are not taken for a fix", async (t) => {
  const repo = gateRepo(t, 'echo run >>runs.txt; false');
  t.strictSame([turn(repo, false).answer.decision, turn(repo, true).answer.decision], ['block', undefined]);
});

t.test('timings do not make a red distinct, and values do', async (t) => {
  const { loadDigest, identityOf } = loadSource('runtime/model/digest.ts', 'runtime/report/identity.ts');
  await loadDigest();
  for (const line of [
    '=== 1 failed in N.N2s ===',
    'duration_ms: N.31',
    'at 10:0N:0N',
    'Time: N s',
    'took Nms',
    'seed N',
    '(N.5 runs/s)',
  ]) {
    t.equal(identityOf([line.replaceAll('N', '1'), 'x']), identityOf(['x', line.replaceAll('N', '7')]), line);
  }
  for (const line of ['expected N.5', 'a.js:N:1: error', 'N specs failed', 'N missing']) {
    t.not(identityOf([line.replace('N', '1')]), identityOf([line.replace('N', '7')]), line);
  }
});

t.test('two harnesses, one after the other, run the work once and each keep their own count', async (t) => {
  const repo = echoing(t).write({ 'notes.txt': 'BAD\n' });
  const both = (active) => [turn(repo, active), turn(repo, active, { args: ['--agent', 'copilot'] })];
  t.match(both(false), [{ reason: /BAD/ }, { reason: /BAD/ }]);
  t.strictSame(journal(repo), ['ran', 'ran'], 'here, and on the base branch');
  t.match(both(true), [{ told: /still red/ }, { stdout: /^$/, stderr: /still red/ }]);
  t.strictSame(journal(repo), ['ran']);
});

t.test('hooks that start together run the work once, and all block', async (t) => {
  const repo = gateRepo(t, `echo ran >>"$JOURNAL"; ${pause('gate')}; false`);
  const children = [begin(repo), begin(repo), begin(repo, ['--agent', 'cursor'])];
  await arrived(repo, 'gate');
  letOn(repo, 'gate');
  const answers = (await Promise.all(children.map(({ done }) => done))).map(answerOf);
  t.match(answers, [{ reason: /FAIL review/ }, { reason: /FAIL review/ }, { reason: /FAIL review/ }]);
  t.strictSame(journal(repo), ['ran']);
});

t.test('a hook that reaches the lock only after its twin has ended blocks too', async (t) => {
  const repo = gateRepo(t, 'false');
  repo.write({ '../late.cjs': `require('node:child_process').execSync(${JSON.stringify(pause('late'))});` });
  const late = repo.start(process.execPath, ['-r', '../late.cjs', SNUFF, 'hook', 'stop'], { stdin: 'pipe' });
  late.stdin.write(JSON.stringify({ session_id: 's' }));
  await arrived(repo, 'late');
  const first = await begin(repo).done;
  letOn(repo, 'late');
  t.match([first, await late.done].map(answerOf), [{ reason: /FAIL review/ }, { reason: /FAIL review/ }]);
});

t.test('an overrun blocks in time, and its step is ended', async (t) => {
  const repo = gateRepo(t, pause('slow'));
  // On a busy machine the time can be up before the step starts.
  for (let seconds = 5; !repo.has('../slow.here') && seconds <= 45; seconds *= 3) {
    const handler = { type: 'command', command: '"${TOP:-.}/bin/snuff" hook stop', timeout: seconds * 1000 };
    repo.write({
      '.gemini/settings.json': `// Ours\n${JSON.stringify({ hooks: { AfterAgent: [{ hooks: [handler] }] } })}`,
    });
    const reason = new RegExp(`did not finish within the hook's timeout of ${seconds}s`);
    t.match(answerOf(await begin(repo, ['--agent', 'gemini']).done), { status: 0, reason });
  }
  const step = repo.read('../slow.here').trim();
  await until(() => !isRunning(repo, step));
  t.match(stop(repo, { args: ['--hook-timeout', '2'] }).reason, 'timeout of 2s');
});

t.test('an interrupt is neither green nor remembered', async (t) => {
  const repo = gateRepo(t, pause('slow'));
  const hook = begin(repo);
  await arrived(repo, 'slow');
  hook.kill('SIGTERM');
  t.match(await hook.done, { status: 143, stdout: /^$/ });
  t.notOk(repo.has('.snuff/last-block.json'));
});

t.test('a crash blocks once, and is bounded even with nowhere to count', async (t) => {
  const repo = gateRepo(t, 'true').write({ '.snuff': 'a file in the way' });
  t.match(turn(repo, false), { status: 0, reason: /crashed, so this turn is not checked/ });
  t.match(turn(repo, true), { status: 0, told: /still red/ });
});

t.test('a damaged memory is an empty one', async (t) => {
  const repo = gateRepo(t, 'false');
  for (const text of ['{"a', '[null]', '{"a":{"reds":1}}']) {
    t.match(turn(repo.write({ '.snuff/last-block.json': text }), false).reason, 'FAIL review');
  }
});

t.test('a gate that starts an agent in the same checkout does not wait for itself', async (t) => {
  isQuiet(t, stop(gateRepo(t, `"${process.execPath}" "${SNUFF}" hook stop`)));
});

t.test('stdin that is empty, invalid, marked or never closed', async (t) => {
  const repo = gateRepo(t, 'false');
  const forget = () => repo.run('rm', ['-f', '.snuff/last-block.json']);
  for (const input of ['', 'not json', 'null', '{"cwd":']) {
    forget();
    t.match(stop(repo, { input }).reason, 'FAIL review', `closed after "${input}"`);
  }
  for (const input of ['', '{"cwd":']) {
    forget();
    t.match(answerOf(await begin(repo, [], input).done).reason, 'FAIL review', `open after "${input}"`);
  }
  const long = JSON.stringify({ last_assistant_message: '}é'.repeat(300_000), cwd: repo.root, session_id: 'long' });
  t.match(stop(repo, { input: `\uFEFF${long}\r\n`, cwd: '..' }).reason, 'FAIL review');
});
