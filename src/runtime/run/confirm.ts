import { Tidied } from '../coverage/tidied.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Disturbance } from '../outputs/outputs.js';
import { type CommandTask, isTest, type Task } from '../plan/task.js';
import { recordResult } from './record-result.js';
import type { TaskResult } from './run-command.js';
import type { Again, Attempt, RunState } from './run-state.js';
import { judgeMovement, type Movement } from './stillness.js';

/** Only git can tell of a new file among ignored inputs, or of a new ignored folder wherever a gate may have made one. */
export function needsGitToSee({ inputs, outputs, app }: CommandTask): boolean {
  return !!inputs?.shared.some((scope) => scope.ignoredToo) || (outputs !== undefined && !app);
}

/**
 * Looks at what the task read. False when that would cost too much beside the task itself, and is left for the end of
 * the run. A failure cannot wait, and nor can an edited file that a formatter has rewritten.
 */
export async function lookAfter(run: RunState, { task, inputs, clock, result }: Attempt): Promise<boolean> {
  const { watch, producers } = run;
  const targets = watch.targetsOf(inputs);
  const outputCount = producers.watchedBy(task).reduce((sum, one) => sum + producers.outputsOf(one).size, 0);
  // Left for later, another task's rewrite would look like this one's second, and so like one that never ends.
  const mayRewrite = !!task.files || !!run.movements.get(task)?.changed.length;
  const isDue = result.status === 'fail' || needsGitToSee(task) || mayRewrite || watch.isLookDue(targets, outputCount);
  if (!isDue) {
    if (watch.isLookDue(inputs.own)) await watch.look(inputs.own);
    else if (task.traits?.writesSources) await watch.lookAtEdits(inputs.own, task.paths);
    else if (task.outputs) await watch.lookAtNames(inputs.own);
    if (watch.movedSince(inputs.own, clock).length === 0) return false;
  }
  await watch.look(targets, needsGitToSee(task));
  return true;
}

/** What has moved since the attempt began, and the tasks that have to mend it. */
async function movementDuring(
  run: RunState,
  { task, inputs, view, fingerprint, clock, startedAt, result, overtook }: Attempt,
  disturbances: Map<Task, Promise<Disturbance>>,
): Promise<[Movement, Task[]]> {
  const { workspace, watch, producers } = run;
  const now = workspace.view;
  const written = watch.movedSince(watch.targetsOf(inputs), clock);
  const changed = written.filter((path) => now.snapshot.get(path)?.id !== view.snapshot.get(path)?.id);
  const wasRedone = (provider: Task): boolean =>
    provider !== overtook && (run.spans.get(provider)?.to ?? 0) > startedAt;
  const isOutdated =
    (await now.fingerprint(inputs)).id !== fingerprint.id || producers.providersOf(task).some(wasRedone);
  const spoilt: Task[] = [];
  for (const producer of producers.watchedBy(task)) {
    const outputs = await getOrMake(disturbances, producer, () => producers.outputsOf(producer).disturbed());
    // Outputs that were written again with the same bytes may explain a failure, but take nothing from a pass.
    const paths = result.status === 'fail' ? outputs.written : outputs.changed;
    if (paths.length > 0) spoilt.push(producer);
    written.push(...paths);
  }
  return [{ written, changed, isOutdated }, spoilt];
}

/**
 * After a look at the attempt's inputs: records its result if they stood still, and otherwise says what follows.
 * Attempts that one look covers share `disturbances`.
 */
export async function confirm(
  run: RunState,
  attempt: Attempt,
  disturbances = new Map<Task, Promise<Disturbance>>(),
): Promise<TaskResult | Again> {
  const { task, view, fingerprint, key, result, built } = attempt;
  const { repo } = run.workspace;
  const [movement, spoilt] = await movementDuring(run, attempt, disturbances);
  const next = judgeMovement(movement, run.movements.get(task));
  run.movements.set(task, movement);
  if (task.traits?.writesSources && !task.paths && movement.changed.length > 0) {
    new Tidied(repo).note(movement.changed, view.snapshot, run.workspace.view.snapshot);
  }

  if (next === 'still') {
    if (task.cache === 'off') return result;
    if (built && result.status === 'pass')
      await run.producers.outputsOf(task).keep(built, key, !fingerprint.private && !isTest(task));
    attempt.partial?.save(result, built?.ledger.roots);
    run.headStarts.learnFrom(attempt);
    await recordResult(run, task, attempt);
    return result;
  }
  if (!task.repeats) return result;
  const paths = movement.changed.length > 0 ? movement.changed : movement.written;
  // A timeout or a signal is not worth waiting for twice.
  const mayRepeat = result.status !== 'fail' || result.reason.kind === 'exit';
  if (next === 'again' && mayRepeat) return { status: 'again', after: spoilt, paths };
  run.decidedFor.delete(task);
  if (result.status === 'fail') return result;
  return { durationMs: 0, ...result, status: 'fail', reason: { kind: 'unstable', step: task.name, paths } };
}
