import { readPass } from '../cache/store.js';
import type { Command } from '../model/check.js';
import { failed, hasPassed, type Result, skipped } from '../model/outcome.js';
import type { Sources } from '../outputs/ledger.js';
import type { Outputs } from '../outputs/outputs.js';
import { judgeBar } from '../plan/meets-bar.js';
import { keyOf, standingOf } from '../plan/standing.js';
import { type CommandTask, type CoverageTask, type InstallTask, isTest, type Task } from '../plan/task.js';
import { confirm, lookAfter, needsGitToSee } from './confirm.js';
import { execute, prepare } from './execute.js';
import { mayHaveWritten } from './producers.js';
import { runReadOnly } from './read-only.js';
import { recordResult } from './record-result.js';
import type { TaskResult } from './run-command.js';
import { PartialRun } from './run-in-parts.js';
import { runInstall } from './run-install.js';
import type { Again, Attempt, RunState } from './run-state.js';
import { runWholeSuite } from './run-whole-suite.js';
import { withMemory } from './step-memory.js';
import type { HeldLocks } from './task-locks.js';

const UNCHANGED = skipped({ kind: 'unchanged' });

/** Undefined when the run was interrupted while it waited. */
async function withLocks<T>(
  run: RunState,
  task: CommandTask | InstallTask,
  work: (locks: HeldLocks) => Promise<T>,
): Promise<T | undefined> {
  const givesUp = (): boolean => run.supervisor.interruptedBy !== undefined;
  const locks = await run.locks.take(task, { onWait: () => run.options.progress.waiting(task.check), givesUp });
  try {
    return givesUp() ? undefined : await work(locks);
  } finally {
    locks.release();
  }
}

/** Runs one task whose needs have passed, unless the cache holds its result. */
export async function runTask(run: RunState, task: Task): Promise<TaskResult | Again> {
  if (task.kind === 'coverage') return applyBar(run, task);
  if (task.kind === 'command' && task.unlessMet && hasPassed(await applyBar(run, task.unlessMet))) return UNCHANGED;
  const result = await withLocks(run, task, async (locks) => {
    if (task.kind === 'install') return runInstall(run, task, locks);
    const attempt = run.headStarts.take(task) ?? (await runCached(run, task, locks));
    return 'status' in attempt ? attempt : conclude(run, attempt);
  });
  return result ?? skipped({ kind: 'stopped' });
}

/** Runs an app's tests beside its build. It records nothing: `runTask` has the last word. */
export async function runAhead(run: RunState, task: CommandTask, signal: AbortSignal): Promise<void> {
  const attempt = await withLocks(run, task, (locks) => runCached(run, task, locks, signal));
  if (attempt && !('status' in attempt)) run.headStarts.putAside(attempt);
}

/** Gives an attempt if the command ran on known inputs. `ahead` is set for a head start. */
async function runCached(
  run: RunState,
  task: CommandTask,
  locks: HeldLocks,
  ahead?: AbortSignal,
): Promise<TaskResult | Again | Attempt> {
  const { workspace, watch, producers } = run;
  const { inputs, unbuilt } = task;

  // The key. Whoever held the lock before us may have rewritten anything.
  const lockedAt = performance.now();
  await watch.follow(inputs ? watch.targetsOf(inputs) : [], locks.waited || needsGitToSee(task));
  const stale = await run.outdated(task.needs);
  if (stale.length > 0) return { status: 'again', after: stale, paths: [] };
  const start = (command: Command | Result, measures?: boolean): Promise<TaskResult> =>
    task.gate?.readOnly
      ? runReadOnly(run, () => execute(run, task, locks, command))
      : execute(run, task, locks, command, measures);
  if (!inputs) return start(await prepare(run, task, locks));
  const [{ view }, { clock }, startedAt] = [workspace, watch, performance.now()];
  const fingerprint = await view.fingerprint(inputs);
  const ownOutputs = unbuilt && (await producers.outputsOf(unbuilt).staleState(keyOf(unbuilt, fingerprint.id)));
  const key = keyOf(task, fingerprint.id, ownOutputs);
  if (task.repeats) run.decidedFor.set(task, fingerprint.id);

  // Cached? A producer's pass is of use only together with its outputs.
  const outputs = task.outputs && producers.outputsOf(task);
  const sources = (): Sources => producers.sourcesOf(task, view, fingerprint);
  await task.wanted?.narrow();
  const { status, verdict, unmeasured } = standingOf(workspace.repo, task, fingerprint.id, ownOutputs);
  const provide = async (builtAs: string): Promise<boolean> => {
    const provided = outputs && !isTest(task) ? await outputs.provide(key, sources, builtAs) : 'current';
    if (provided === 'restored') {
      run.spans.set(task, { from: startedAt, to: performance.now() });
      run.options.progress.restored(task.check);
    }
    return provided !== undefined;
  };
  if (task.cache === 'use' && status === 'passed' && (await provide(key))) return { ...UNCHANGED, verdict };

  // Or has nothing changed that it reads?
  const partial = await PartialRun.open(run, task, view, key);
  const reusable = status === 'failed' ? undefined : partial?.reusable();
  if (reusable && (await provide(reusable.key ?? key))) {
    const result = { ...UNCHANGED, coverage: reusable.coverage, measured: reusable.measured };
    if (!ahead) await recordResult(run, task, { view, fingerprint, key, result });
    return result;
  }

  // Run.
  const prepared = await prepare(run, task, locks);
  if ('status' in prepared) return prepared;
  const build = await outputs?.beginBuild(sources, task.cache === 'force');
  const settings = { ...fingerprint.parts, files: undefined, upstream: undefined };
  const command = withMemory({ ...prepared, signal: ahead }, workspace.repo, task, settings, !!build?.isIncremental);
  const runWhole = (): Promise<TaskResult> =>
    task.wanted ? runWholeSuite(task, task.wanted, command, start, !!unmeasured) : start(command);
  const result = await (partial ? partial.run(command, start) : runWhole());
  const attempt: Attempt = { task, inputs, view, fingerprint, key, clock, startedAt, result, partial };
  // Of an app's other steps, only tests with a head start write where we cannot tell.
  const rivals = (): Task[] => run.rivalsOf(task, lockedAt).filter((one) => !task.app || run.headStarts.hasBegun(one));
  const isContested = (path: string): boolean => mayHaveWritten(rivals(), path);
  return {
    ...attempt,
    endBuild: build && (() => (outputs as Outputs).endBuild(build, result.status === 'pass', isContested)),
  };
}

/** Did the inputs stand still? If so, records the result. */
async function conclude(run: RunState, attempt: Attempt): Promise<TaskResult | Again> {
  const { task, result } = attempt;
  const isLookedAt = await lookAfter(run, attempt);
  attempt.built = await attempt.endBuild?.();
  if (run.supervisor.interruptedBy) return result;
  if (result.status === 'fail' && result.reason.kind === 'rewrote') {
    // A second attempt would find its own writes there, and pass.
    run.decidedFor.delete(task);
    await recordResult(run, task, attempt);
    return result;
  }
  if (attempt.built?.hasLeftovers && result.status === 'pass') return { status: 'again', after: [], paths: [] };
  if (isLookedAt) return confirm(run, attempt);
  run.unconfirmed.set(task, attempt);
  return result;
}

async function applyBar(run: RunState, task: CoverageTask): Promise<TaskResult> {
  const { view } = run.workspace;
  const fingerprint = task.inputs && (await view.fingerprint(task.inputs));
  const results = task.tests.flatMap((test) => run.results.get(test) ?? []);
  // Tests that are allowed to fail may have stopped halfway, so their report says nothing.
  if (results.some(({ status }) => status === 'fail')) return UNCHANGED;
  const reports = results.map(({ coverage, verdict }) => coverage ?? readPass(verdict)?.coverage);
  // Tests that report nothing have covered nothing.
  const measured = results.length > 0 ? (reports.findLast(Boolean) ?? {}) : undefined;
  const shortfall = await judgeBar(run.workspace, view, task, measured);
  if (fingerprint) run.decidedFor.set(task, fingerprint.id);
  if (shortfall) return failed(shortfall);
  if (fingerprint)
    await recordResult(run, task, { view, fingerprint, key: keyOf(task, fingerprint.id), result: UNCHANGED });
  return UNCHANGED;
}
