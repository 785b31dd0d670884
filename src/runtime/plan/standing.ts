import { cacheKey, lookUp, readPass, type Verdict } from '../cache/store.js';
import type { Repo } from '../git/repo.js';
import type { StepStatus } from '../model/explanation.js';
import { measuredSince } from '../model/pass.js';
import type { PlannedCheck, Standing, Task } from './task.js';

/** `ownOutputs` describes the outputs of the task's own app, where those are not current. */
export function keyOf(task: Task, fingerprint: string, ownOutputs?: string): string {
  if (task.kind === 'coverage') return cacheKey(fingerprint, task.name, [`${task.base.commit}`]);
  const paths = task.kind === 'command' ? (task.paths ?? []) : [];
  return cacheKey(fingerprint, task.name, ownOutputs ? [...paths, `/${ownOutputs}`] : paths);
}

/** Whether the pass is that of a step or a gate which judges only changed files, and there are some that it was not given. */
function leavesFilesUnjudged(task: Task, verdict: Verdict | undefined): boolean {
  const changed = (task.kind === 'command' && verdict?.ok && (task.files ?? task.changedFiles?.())) || [];
  if (changed.length === 0) return false;
  const pass = readPass(verdict);
  const judged = new Set(pass ? (pass.judged ?? changed) : []);
  return !changed.every((path) => judged.has(path));
}

function lacksCoverage(task: Task, verdict: Verdict): boolean {
  const wanted = task.kind === 'command' && verdict.ok ? task.wanted : undefined;
  if (!wanted) return false;
  const sources = wanted.sources();
  const measured = sources.length > 0 && readPass(verdict)?.measured;
  const isMeasured = new Set(measured || sources);
  return !sources.every((source) => isMeasured.has(source) || isMeasured.has(measuredSince(wanted.base, source)));
}

/** Whether the task has passed on these inputs. */
export function standingOf(repo: Repo, task: Task, fingerprint: string, ownOutputs?: string): Standing {
  const verdict = lookUp(repo, task.check.id, keyOf(task, fingerprint, ownOutputs));
  if (!verdict || leavesFilesUnjudged(task, verdict)) return { status: 'pending' };
  if (lacksCoverage(task, verdict)) return { status: 'pending', unmeasured: verdict };
  const called = task.kind === 'command' ? (task.calls ?? []) : [];
  if (called.some((step) => leavesFilesUnjudged(step, lookUp(repo, step.check.id, keyOf(step, fingerprint)))))
    return { status: 'pending' };
  // A step that has failed since outranks the pass of the edited stub that calls it.
  const failedSince = called
    .map((step) => standingOf(repo, step, fingerprint))
    .find((step) => step.status === 'failed' && (step.verdict?.at ?? 0) >= verdict.at);
  return failedSince ?? { status: verdict.ok ? 'passed' : 'failed', verdict };
}

/** The standing of each of a check's commands. Empty where it has no sentinel. */
export function stepStatuses({ standings }: PlannedCheck): StepStatus[] {
  return [...(standings ?? [])]
    .filter(([task]) => task.kind !== 'coverage')
    .map(([{ name }, { status, verdict }]) => ({ name, status, at: verdict ? new Date(verdict.at) : null }));
}

/** A check's steps as one: it has failed if any has, and passed when the last of them did. */
export function checkStatus(planned: PlannedCheck): Omit<StepStatus, 'name'> {
  const steps = stepStatuses(planned);
  const failure = steps.find(({ status }) => status === 'failed');
  if (failure) return { status: 'failed', at: failure.at };
  if (steps.length === 0 || steps.some(({ status }) => status === 'pending')) return { status: 'pending', at: null };
  return { status: 'passed', at: new Date(Math.max(...steps.map(({ at }) => Number(at)))) };
}
