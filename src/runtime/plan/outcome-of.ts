import { hasPassed, type Outcome, type Result, type StepResult, skipped, wasHeldBack } from '../model/outcome.js';
import type { Plan } from './plan.js';
import type { PlannedCheck, Task } from './task.js';

/** The passes of a check's steps as one. */
function joined(results: Result[]): Result | undefined {
  const passes = results.filter((result) => result.status === 'pass');
  const last = passes.at(-1);
  return (
    last && {
      ...last,
      durationMs: passes.reduce((sum, { durationMs }) => sum + durationMs, 0),
      attempts: Math.max(...passes.map(({ attempts = 1 }) => attempts)),
      note: passes.findLast(({ note }) => note)?.note,
    }
  );
}

/**
 * One row of the matrix. `results` may also hold tasks of the check that ran only for another's sake. These show in the
 * row only if they failed.
 */
export function outcomeOf(
  { check, tasks, skip, fingerprint }: PlannedCheck,
  results = new Map<Task, Result>(),
): Outcome {
  const unrun = skipped(skip ?? { kind: 'unchanged' });
  const all = [...new Set([...results.keys()].filter((task) => !tasks.includes(task))), ...tasks];
  const steps = all
    .map((task): StepResult => ({ ...(results.get(task) ?? unrun), name: task.name }))
    .filter((step, index) => all[index]?.kind === 'command' || step.status !== 'skip');
  const own = skip ? [] : tasks.flatMap((task) => results.get(task) ?? []);
  const pass = joined(own);
  const failures = all.filter((task) => results.get(task)?.status === 'fail');
  const lack =
    own.find((result) => result.status === 'skip' && result.reason.kind === 'needs') ?? own.find(wasHeldBack);
  const culprit = failures.find(({ allowFail }) => !allowFail) ?? (lack ? undefined : failures[0]);
  const failure = culprit && (results.get(culprit) as Result & { status: 'fail' });
  const result = failure
    ? { ...failure, log: failure.log ?? (pass?.status === 'pass' ? pass.log : undefined) }
    : (lack ?? pass ?? (own.some(hasPassed) ? unrun : own[0]) ?? unrun);
  const shown = culprit?.allowFail ? { ...check, allowFail: true } : check;
  return { ...result, check: shown, steps, localOnly: fingerprint?.local.length ? fingerprint.local : undefined };
}

/** The outcomes, when nothing has to run. */
export function idleOutcomes({ checks }: Plan): Outcome[] | undefined {
  return checks.every(({ skip }) => skip) ? checks.map((planned) => outcomeOf(planned)) : undefined;
}
