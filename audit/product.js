// What the repo's own generated scripts say of its checks. The audit works out none of this itself.
import { spawnSync } from 'node:child_process';
import { loadSource } from '../scripts/load-source.js';
import { trace } from './trace.js';

const { logPath } = loadSource('runtime/run/log.ts');

function parse({ stdout, stderr }, command) {
  try {
    return JSON.parse(stdout);
  } catch {
    throw new Error(`${command.join(' ')} printed no JSON:\n${stderr}`);
  }
}

function ask(root, ...args) {
  const result = spawnSync('bin/snuff', [...args, '--json'], { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
  return parse(result, ['bin/snuff', ...args]);
}

/** The task that a log belongs to. Installs have a log but no entry in the rows, so the step is read from its name. */
function taskOf(log, rows, stateDir) {
  const step = log.split(/[@.]/).at(-2);
  for (const { name: check } of rows) {
    if (log === logPath(stateDir, check)) return { check, step: 'run' };
    if (log === logPath(stateDir, check, step)) return { check, step };
  }
  throw new Error(`no check has the log ${log}`);
}

function wasPrevented({ status, reason }) {
  return status === 'fail' || /^(stopped|needs )/.test(reason);
}

/** Runs every task. Returns the accesses, each with its `task`, and the names of the tasks that never started. */
export async function runEveryTask(root) {
  const stateDir = `${root}/.snuff`;
  const tasks = new Map();
  const accesses = [];

  const runPhase = async (phase, args) => {
    const command = ['bin/_dispatch', phase, '--json', ...args];
    const result = await trace(command, root, (path) => path.startsWith(`${stateDir}/last/`) && path.endsWith('.log'));
    const rows = parse(result, command).gates;
    for (const { log, ...access } of result.accesses) {
      if (!tasks.has(log)) tasks.set(log, taskOf(log, rows, stateDir));
      accesses.push({ ...access, task: tasks.get(log) });
    }
    const steps = rows.flatMap((row) =>
      (row.steps ?? [{ ...row, name: 'run' }]).map((step) => {
        return { ...step, check: row.name, log: logPath(stateDir, row.name, row.steps && step.name) };
      }),
    );
    for (const { log, status } of steps) if (status === 'fail' && tasks.has(log)) tasks.get(log).hasFailed = true;
    return steps;
  };

  const steps = await runPhase('ci', ['--all', '--force']);
  const waiting = () => steps.filter((step) => wasPrevented(step) && !tasks.has(step.log));
  // After a failure an app's later steps do not start, so they are asked for one by one.
  for (const phase of ['lint', 'build', 'test']) {
    const checks = waiting().flatMap(({ check, name }) => (name === phase ? check : []));
    if (checks.length > 0) await runPhase(phase, checks);
  }
  return { accesses, notRun: waiting().map(({ check, name }) => `${check} ${name}`) };
}

/** The files that count in each check's fingerprint. A check that has none runs every time, and is left out. */
export function inputsOf(root, names) {
  const { checks } = ask(root, 'why', ...names, '--inputs');
  return new Map(checks.flatMap(({ name, inputs }) => (inputs ? [[name, new Set(inputs)]] : [])));
}

/** Each check with all that it needs, itself included. */
export function needsOf(root) {
  const direct = new Map(ask(root, 'graph').nodes.map(({ name, needs }) => [name, needs]));
  return (check) => {
    const found = new Set([check]);
    for (const name of found) for (const needed of direct.get(name) ?? []) found.add(needed);
    return found;
  };
}
