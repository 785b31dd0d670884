import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const WORK = process.env.BENCH_DIR ?? join(tmpdir(), 'snuff-bench');

// Extra certificates double the start of Node, as does no bytecode that of Python. npm's variables would reach the peers alone.
const UNSET = /^(NODE_EXTRA_CA_CERTS|NODE_OPTIONS|PYTHONDONTWRITEBYTECODE|npm_|CI$)/;

export const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !UNSET.test(name))),
  DO_NOT_TRACK: '1',
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  NX_DAEMON: 'true',
  NX_USE_LOCAL: 'true',
  NX_NO_CLOUD: 'true',
  SNUFF_HOME: join(WORK, 'home'),
  SNUFF_SCRATCH: join(WORK, 'scratch'),
};

/** Runs a contender, `{ cwd, argv, env, input, status }`, as a whole process. Throws unless it exits as expected. */
export function run({ cwd, argv: [program, ...args], env, input, status = 0 }) {
  const started = process.hrtime.bigint();
  const result = spawnSync(program, args, {
    cwd,
    input,
    env: { ...ENV, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const milliseconds = Number(process.hrtime.bigint() - started) / 1e6;
  const output = `${result.stdout}${result.stderr}`;
  if (result.status !== status)
    throw new Error(`${program} ${args.join(' ')} exited ${result.status}\n${result.error ?? output}`);
  return { milliseconds, output, stdout: result.stdout };
}

/** Like `run`, for a step that is not timed and may need the extra certificates to reach a registry. */
export function setUp(cwd, argv) {
  const { NODE_EXTRA_CA_CERTS } = process.env;
  run({ cwd, argv, env: { NODE_EXTRA_CA_CERTS } });
}

export const isOnPath = (program) => run({ argv: ['sh', '-c', `command -v ${program} || true`] }).output !== '';

export const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];

export function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/**
 * The median time of each contender, taking turns so that a busy moment hits all alike. A contender's `before` is not
 * timed, and its `expect` is matched against every run's output, so that a row measures what it says.
 */
export function race(contenders, rounds) {
  const WARM_UP = 3;
  const times = contenders.map(() => []);
  for (let round = -WARM_UP; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      contender.before?.();
      const { milliseconds, output } = run(contender);
      if (round < 0) continue;
      if (contender.expect && !contender.expect.test(output))
        throw new Error(`${contender.argv.join(' ')} did not print ${contender.expect}\n${output}`);
      times[index].push(milliseconds);
    }
  }
  return times.map(median);
}

/** Like `run`, with `megabytes`: the most memory that any one process of the command held. Needs GNU time. */
export function runWithMemory(contender) {
  const result = run({ ...contender, argv: ['/usr/bin/time', '-f', 'peak %M', ...contender.argv] });
  return { ...result, megabytes: Number(/peak (\d+)/.exec(result.output)[1]) / 1024 };
}

export const peakMemory = (contender) => runWithMemory(contender).megabytes;
