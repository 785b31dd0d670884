import { readFileSync, statSync } from 'node:fs';
import t from 'tap';
import { arrived, isRunning, journal, pause, puppetRepo, ranIn, setStep, until } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

for (const [signal, code] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
]) {
  t.test(`${signal} never passes, even when the step exits 0`, async (t) => {
    const repo = setStep(
      puppetRepo(t, { a: {} }),
      'a',
      'test',
      `trap 'exit 0' INT TERM; [ -n "$QUICK" ] || { ${pause('test')}; }`,
    );
    const run = repo.start('bin/ci');
    await arrived(repo, 'test');
    run.kill(signal);
    t.match(await run.done, { status: code, stdout: `interrupted by ${signal}` });
    journal(repo);
    t.strictSame(ranIn(repo, [], { env: { QUICK: '1' } }), ['a']);
  });
}

t.test('a killed step fails, and the signal is named', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'build', 'kill -9 $$');
  t.match(matrix(repo.run('bin/ci')), { a: 'FAIL build killed by SIGKILL' });
});

t.test('a timeout fails and ends the whole group, even one that ignores SIGTERM', async (t) => {
  const repo = puppetRepo(t, { a: { timeout: 6 } });
  setStep(repo, 'a', 'format', `trap '' TERM; sleep 600 & echo $! >"$OUTSIDE/child.here"; wait`);
  t.match(matrix(repo.run('bin/ci')), { a: 'FAIL format timed out' });
  const child = await arrived(repo, 'child');
  await t.resolves(until(() => !isRunning(repo, child)));
});

t.test('a step gets no stdin, and what it leaves in the background ends with it', async (t) => {
  const repo = setStep(
    puppetRepo(t, { a: {} }),
    'a',
    'test',
    'cat; sleep 600 & echo $! >"$OUTSIDE/child.here"; exit 0',
  );
  const run = repo.start('bin/ci', [], { stdin: 'pipe' });
  t.equal((await run.done).status, 0);
  const child = await arrived(repo, 'child');
  await t.resolves(until(() => !isRunning(repo, child)));
});

t.test("steps get none of git's repo-local variables, and keep the rest", async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', 'env >"$OUTSIDE/env"');
  repo.write({ [`${repo.outside}/extra.pem`]: '' });
  const env = { GIT_DIR: '/nowhere', GIT_INDEX_FILE: '/nowhere', NODE_EXTRA_CA_CERTS: `${repo.outside}/extra.pem` };
  t.strictSame(ranIn(repo, [], { env }), ['a']);
  t.notMatch(repo.read(`${repo.outside}/env`), /nowhere|SNUFF_OWN_CALL/);
  t.match(repo.read(`${repo.outside}/env`), /^NODE_EXTRA_CA_CERTS=.*extra\.pem$/m);
});

t.test(
  '1 GB of output keeps memory flat, and the log keeps its start and its end',
  { skip: process.platform !== 'linux' && 'reads /proc' },
  async (t) => {
    const flood = `echo the start; yes 'a line of output that goes on' | head -c 1000000000; printf '\\377\\376\\nerror: the end\\n'`;
    const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', `${flood}; exit 1`);
    const run = repo.start('bin/ci');
    let peakKb = 0;
    const meter = setInterval(() => {
      if (run.exitCode === null)
        peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${run.pid}/status`, 'utf8'))?.[1] ?? peakKb);
    }, 5);
    const result = await run.done;
    clearInterval(meter);
    t.match(result, { status: 1, stdout: 'error: the end' });
    t.ok(peakKb > 0 && peakKb < 100_000, `peak ${peakKb} KB`);
    t.ok(statSync(repo.path('.snuff/last/a.log')).size < 4.1 * 2 ** 20);
    t.ok(/the start\n[\s\S]*was cut[\s\S]*error: the end\n$/.test(repo.read('.snuff/last/a.log')));
  },
);

t.test('200 KB of our own output gets through a slow pipe', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', `seq -f 'error %0100g' 2500; exit 1`);
  const { stdout } = repo.run('sh', ['-c', 'bin/ci --lines 5000 | { sleep 1; cat; }']);
  t.ok(stdout.length > 200_000);
  t.match(stdout.slice(-20), /02500\n$/);
});
