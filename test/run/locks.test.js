import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import {
  arrived,
  isRunning,
  journal,
  letOn,
  pause,
  puppetRepo,
  ranIn,
  STEPS,
  setStep,
  tested,
  until,
} from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const said = (child, text) =>
  new Promise((resolve) => child.stderr.on('data', (chunk) => chunk.includes(text) && resolve()));

t.test('of two runs of one app, one runs and the other reuses it', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', pause('test'));
  const first = repo.start('bin/ci');
  await arrived(repo, 'test');
  const second = repo.start('bin/ci');
  await said(second, 'waiting for another run');
  letOn(repo, 'test');
  t.match([matrix(await first.done), matrix(await second.done)], [{ a: 'PASS' }, { a: 'SKIP unchanged' }]);
  t.strictSame(tested(repo), ['a']);
});

t.test('kill -9 during any step leaves no pass, no lock and no orphan', async (t) => {
  for (const step of ['dependencies', ...STEPS]) {
    const repo = puppetRepo(t, { a: { lock: 'database' } });
    setStep(repo, 'a', step, `[ -n "$QUICK" ] || { sleep 600 & echo $! >"$OUTSIDE/child.here"; ${pause('step')}; }`);
    const run = repo.start('bin/ci');
    const pids = [await arrived(repo, 'step'), await arrived(repo, 'child')];
    run.kill('SIGKILL');
    await until(() => !pids.some((pid) => isRunning(repo, pid)));
    journal(repo);
    t.strictSame(ranIn(repo, [], { env: { QUICK: '1' } }), ['a'], step);
  }
});

t.test('kill -9 at any moment corrupts nothing', async (t) => {
  const repo = puppetRepo(t);
  for (let delay = 0; delay < 240; delay += 12) {
    const isBroken = delay % 24 === 0;
    repo.write({ 'a/src/main.js': `${isBroken ? 'BREAK_test' : 'run'} ${delay}\n` });
    const run = repo.start('bin/ci', ['--all']);
    await sleep(delay);
    run.kill('SIGKILL');
    await run.done;
    t.equal(repo.run('bin/ci', ['--all']).status, isBroken ? 1 : 0, `after ${delay} ms`);
  }
  t.equal(repo.git('status', '--porcelain'), 'M a/src/main.js');
});

t.test('16 runs at once across worktrees take turns with a named lock', async (t) => {
  const repo = puppetRepo(t, { a: { lock: 'database' }, b: {} });
  setStep(repo, 'a', 'test', 'mkdir "$OUTSIDE/database" && sleep 0.05 && rmdir "$OUTSIDE/database"').commit();
  const worktrees = [repo, ...['x', 'y', 'z'].map((name) => repo.worktree(name))];
  for (const [at, worktree] of worktrees.entries()) worktree.write({ 'a/src/main.js': `run(${at + 2});\n` });
  const runs = worktrees.flatMap((worktree) => [1, 2, 3, 4].map(() => worktree.start('bin/ci').done));
  t.strictSame(
    (await Promise.all(runs)).map(({ status }) => status),
    Array(16).fill(0),
  );
  const steps = journal(repo, { installs: true });
  t.equal(steps.filter((line) => line === 'a test').length, 4);
  t.equal(steps.filter((line) => line === 'a dependencies --install').length, 4);
  for (const worktree of worktrees) t.strictSame(ranIn(worktree), []);
  t.equal(repo.run('sh', ['-c', 'find .git/snuff/locks .snuff/locks -type f']).stdout, '');
});

t.test('a nested call inherits locks, and one that re-enters itself exits 2', async (t) => {
  const repo = puppetRepo(t, { a: { lock: 'database' }, b: { lock: 'database' } });
  t.strictSame(ranIn(setStep(repo, 'a', 'test', '../b/bin/ci'), ['a']), ['a', 'b']);
  t.match(setStep(repo, 'a', 'test', 'bin/ci').run('bin/ci'), {
    status: 1,
    stdout: /a: test exited 2[\s\S]*runs it again/,
  });
});
