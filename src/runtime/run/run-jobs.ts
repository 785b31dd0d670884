import { availableParallelism } from 'node:os';
import { pruneStore } from '../cache/record.js';
import { positiveVariable } from '../model/numbers.js';
import { failed, isRed, type Outcome } from '../model/outcome.js';
import type { Runner } from './runner.js';
import { type Job, schedule } from './schedule.js';

const MOST_ROUNDS = 3;

export interface Pace {
  jobs?: number;
  failFast?: boolean;
}

export interface RunResult {
  outcomes: Outcome[];
  interruptedBy?: NodeJS.Signals;
}

/** The checks whose results are no longer about the files on disk, because something rewrote their inputs. */
async function outdated(runner: Runner, jobs: Job[]): Promise<Set<string>> {
  const { workspace, watch, pending, decidedFor } = runner;
  const ids = new Set<string>();
  if (!runner.hasRunSteps || decidedFor.size + pending.size === 0) return ids;
  await watch.look([...new Set([...pending.values()].flatMap(({ targets }) => targets))], true);
  for (const { check } of jobs) {
    const decided = decidedFor.get(check.id);
    if (decided && check.inputs && (await workspace.view.fingerprint(check.inputs)).id !== decided) ids.add(check.id);
  }
  for (const [id, { targets, clock, store }] of pending) {
    if (!ids.has(id) && watch.movedSince(targets, clock).length === 0) await store();
    else if (decidedFor.has(id)) ids.add(id);
  }
  pending.clear();
  return ids;
}

/** Runs the jobs, and again those whose inputs were rewritten after their turn. Outcomes are in the jobs' order. */
export async function runJobs(runner: Runner, jobs: Job[], pace: Pace): Promise<RunResult> {
  const { workspace, supervisor, progress, overruled } = runner;
  const limit = pace.jobs ?? positiveVariable('SNUFF_JOBS') ?? workspace.project.jobs ?? availableParallelism();
  const outcomes = new Map<string, Outcome>();
  let hasRed = false;
  const stops = (): boolean => !!supervisor.interruptedBy || (!!pace.failFast && (hasRed || overruled.size > 0));
  const onOutcome = (outcome: Outcome): void => {
    outcomes.set(outcome.check.id, outcome);
    hasRed ||= isRed(outcome);
    progress.ended(outcome);
  };
  try {
    for (let round = 1, due = jobs; due.length > 0; round++) {
      const before = workspace.tree.disk;
      await schedule(due, { jobs: limit, stops, onOutcome, known: (id) => outcomes.get(id) });
      if (supervisor.interruptedBy) break;
      const stale = await outdated(runner, jobs);
      const wasBlocked = (outcome?: Outcome): boolean => outcome?.status === 'skip' && outcome.reason.kind === 'needs';
      const again = jobs.filter(({ check }) => stale.has(check.id) || wasBlocked(outcomes.get(check.id)));
      due = stale.size === 0 || stops() ? [] : again.map((job) => ({ ...job, settled: undefined }));
      runner.mayDefer = false;
      if (round < MOST_ROUNDS) continue;
      const paths = workspace.tree.disk.differences(before);
      for (const { check } of due) onOutcome(failed(check, { kind: 'unstable', step: 'another check', paths }));
      break;
    }
  } finally {
    supervisor.close();
    progress.close();
  }
  for (const [id, outcome] of overruled) if (outcomes.get(id)?.status !== 'fail') outcomes.set(id, outcome);
  workspace.view.saveMemos();
  if (runner.decidedFor.size > 0 && runner.hasRunSteps) pruneStore(workspace.repo);
  const order = new Set([...jobs.map((job) => job.check.id), ...outcomes.keys()]);
  return { outcomes: [...order].flatMap((id) => outcomes.get(id) ?? []), interruptedBy: supervisor.interruptedBy };
}
