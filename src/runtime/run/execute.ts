import type { Command } from '../model/check.js';
import { failed, type Result } from '../model/outcome.js';
import type { CommandTask, InstallTask } from '../plan/task.js';
import { asInCi, type Environment } from '../process/environment.js';
import { statOf } from '../state/disk.js';
import { cacheVariables } from '../tools/caches/variables.js';
import { logPath } from './log.js';
import { refuseReentry } from './nesting.js';
import { prepareGate } from './prepare-gate.js';
import { type CommandSetting, runCommand, type TaskResult } from './run-command.js';
import type { RunState } from './run-state.js';
import type { HeldLocks } from './task-locks.js';

type ProcessTask = CommandTask | InstallTask;

function settingFor(
  { workspace, supervisor }: RunState,
  task: ProcessTask,
  locks: HeldLocks,
  step?: string,
): CommandSetting {
  const { root, stateDir } = workspace.repo;
  return { root, supervisor, locks: locks.folders, logPath: logPath(stateDir, task.check.id, step) };
}

/**
 * `CI` is no input, so a pass has to mean the same with and without it. An edited stub only starts other tasks, and a
 * run that records nothing may be there to write snapshots.
 */
function variablesFor({ inputs, cache, calls }: CommandTask, root: string): Environment | undefined {
  if (!inputs || calls) return undefined;
  return { ...cacheVariables(root), ...(cache !== 'off' && asInCi()) };
}

/** The task's command, ready to start, or the result that makes starting it pointless. */
export async function prepare(run: RunState, task: ProcessTask, locks: HeldLocks): Promise<Command | Result> {
  const { repo } = run.workspace;
  refuseReentry(task.check, task.command);
  if (task.app && !statOf(`${repo.root}/${task.app.scripts}`)) {
    return failed({ kind: 'setup', message: 'it has no scripts yet. Run create-snuff-bins to write them' });
  }
  if (task.kind === 'install' || !task.gate) return task.command;
  const ask = (condition: Command): Promise<Result> =>
    runCommand(condition, settingFor(run, task, locks, condition.name));
  return prepareGate(repo, task.gate, task.command, { fixes: !!run.options.fix, ask });
}

/** Runs what `prepare` gave, with no regard to the cache. */
export async function execute(
  run: RunState,
  task: ProcessTask,
  locks: HeldLocks,
  command: Command | Result,
): Promise<TaskResult> {
  if ('status' in command) return command;
  const { check, app } = task;
  const { progress, onTaskPassed } = run.options;
  const span = { from: performance.now(), to: Infinity };
  run.spans.set(task, span);
  progress.stepStarted(check, command);
  if (task.kind === 'command') run.toolCaches.invalidateFor(task);
  const result = await runCommand(command, {
    ...settingFor(run, task, locks, app && task.name),
    variables: task.kind === 'command' ? variablesFor(task, run.workspace.repo.root) : undefined,
    measuresCoverage: task.kind === 'command' && task.traits?.measuresCoverage && app?.coverage !== 'off',
    mayLeaveNote: app !== undefined,
    warn: check.warn,
  });
  span.to = performance.now();
  progress.stepEnded(check, command, result.status === 'pass');
  if (result.status === 'pass') onTaskPassed?.(task);
  return result;
}
