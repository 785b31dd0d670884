import type { View } from '../fingerprint/view.js';
import type { Command } from '../model/check.js';
import { failed, type Result } from '../model/outcome.js';
import type { App } from '../model/project.js';
import { shellQuote } from '../model/shell-quote.js';
import { type CommandTask, type InstallTask, isTest } from '../plan/task.js';
import { asInCi, type Environment } from '../process/environment.js';
import { readLines } from '../report/excerpt-lines.js';
import { statOf } from '../state/disk.js';
import { isOurScript } from '../state/is-our-script.js';
import { cgoVariables } from '../tools/caches/cgo.js';
import { cacheVariables } from '../tools/caches/variables.js';
import { explainRefusal } from '../tools/ci-refusals.js';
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
async function variablesFor({ inputs, cache, calls }: CommandTask, view: View): Promise<Environment | undefined> {
  if (!inputs || calls) return undefined;
  const { ignored } = (await view.fingerprint(inputs)).parts;
  const files = () => [
    ...[...view.closureOf(inputs)]
      .flatMap((one) => view.scopesOf(one))
      .flatMap((scope) => view.snapshot.entries(scope)),
    ...Object.entries(ignored).map(([path, id]) => ({ path, id })),
  ];
  return { ...cacheVariables(view.repo.root), ...cgoVariables(view.snapshot, files), ...(cache !== 'off' && asInCi()) };
}

/** For tests that failed under a `CI` that the user did not set. */
function withHint(result: TaskResult, { id, scripts }: App, root: string): TaskResult {
  if (result.status !== 'fail' || result.reason.kind !== 'exit' || !result.log) return result;
  const recorded = `${isOurScript(root, 'test') ? 'bin/test' : 'bin/_dispatch test'} ${shellQuote(id)}`;
  const hint = explainRefusal(readLines(result.log, []).join('\n'), recorded, shellQuote(`${scripts}/test`));
  return hint ? { ...result, reason: { ...result.reason, hint } } : result;
}

/** The task's command, ready to start, or the result that makes starting it pointless. */
export async function prepare(run: RunState, task: ProcessTask, locks: HeldLocks): Promise<Command | Result> {
  const { repo } = run.workspace;
  refuseReentry(task.check, task.command);
  if (task.app && !statOf(`${repo.root}/${task.app.scripts}`)) {
    return failed({ kind: 'setup', message: 'it has no scripts yet. Run npx create-snuff-bins to write them' });
  }
  if (task.kind === 'install' || !task.gate) return task.command;
  const ask = (condition: Command): Promise<Result> =>
    runCommand(condition, settingFor(run, task, locks, condition.name));
  return prepareGate(run.workspace, task.gate, task, { fixes: !!run.options.fix, ask });
}

/** Runs what `prepare` gave, with no regard to the cache. */
export async function execute(
  run: RunState,
  task: ProcessTask,
  locks: HeldLocks,
  command: Command | Result,
  measures = true,
): Promise<TaskResult> {
  if ('status' in command) return command;
  const { check, app } = task;
  const { progress, onTaskPassed } = run.options;
  const variables = task.kind === 'command' ? await variablesFor(task, run.workspace.view) : undefined;
  const span = { from: performance.now(), to: Infinity };
  run.spans.set(task, span);
  progress.stepStarted(check, command);
  if (task.kind === 'command') run.toolCaches.invalidateFor(task);
  const result = await runCommand(command, {
    ...settingFor(run, task, locks, app && task.name),
    variables,
    measuresCoverage: measures && task.kind === 'command' && task.traits?.measuresCoverage && app?.coverage !== 'off',
    changedFiles: task.kind === 'command' ? task.changedFiles?.() : undefined,
    changedSince: task.kind === 'command' ? task.changedSince : undefined,
    mayLeaveNote: app !== undefined,
    warn: check.warn,
  });
  span.to = performance.now();
  progress.stepEnded(check, command, command.signal?.aborted ? undefined : result.status === 'pass');
  if (result.status === 'pass') onTaskPassed?.(task);
  return app && isTest(task) && variables?.CI ? withHint(result, app, run.workspace.repo.root) : result;
}
