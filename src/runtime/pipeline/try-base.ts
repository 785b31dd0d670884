import type { Workspace } from '../fingerprint/workspace.js';
import { hasPassed, isRed, type Outcome, untriedBaseOf } from '../model/outcome.js';
import { UserError } from '../model/user-error.js';
import type { Baseline } from '../plan/baseline.js';
import { silentProgress } from '../report/progress.js';
import { printable, STDERR, writeLines } from '../report/terminal.js';
import type { RunResult } from '../run/executor.js';
import type { RunOptions } from '../run/run-state.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { isContentFailure } from './base-failures.js';
import { checkAt } from './check-content.js';

const MOST_SECONDS = 10;

/**
 * Tries the checks that a commit has from the base branch, so as to say when that is red. They block nothing, so they
 * get a few seconds in the scratch checkout, and one that gives no verdict in that time is not tried again.
 */
export async function tryBase(workspace: Workspace, run: RunResult, baseline: Baseline): Promise<RunResult> {
  const { stateDir } = workspace.repo;
  const slow = readMemo<string[]>(stateDir, 'slow-on-base') ?? [];
  const untried = run.outcomes.filter((outcome) => untriedBaseOf(outcome) && !slow.includes(outcome.check.id));
  const name = untried[0] && untriedBaseOf(untried[0]);
  const base = name && (await baseline.commits()).find((one) => one.name === name);
  if (!base || run.interruptedBy || run.outcomes.some(isRed)) return run;

  const ids = untried.flatMap((outcome) => (untriedBaseOf(outcome) === name ? outcome.check.id : []));
  writeLines(STDERR, [printable(`trying what came from ${name}, for up to ${MOST_SECONDS}s`)]);
  let timer: NodeJS.Timeout | undefined;
  let isOverdue = false;
  const options: RunOptions = {
    progress: silentProgress,
    onStart(supervisor) {
      timer = setTimeout(() => {
        isOverdue = true;
        supervisor.interrupt('SIGTERM');
      }, MOST_SECONDS * 1000);
    },
  };
  const there = await checkAt(workspace, ids, base.commit, options)
    .catch((error): RunResult => {
      if (error instanceof UserError) return { outcomes: [] };
      throw error;
    })
    .finally(() => clearTimeout(timer));
  const results = new Map(there.outcomes.map((outcome) => [outcome.check.id, outcome]));
  const hasEnded = (outcome?: Outcome): boolean => !!outcome && (hasPassed(outcome) || isContentFailure(outcome));
  if (isOverdue || !there.interruptedBy)
    writeMemo(stateDir, 'slow-on-base', [...slow, ...ids.filter((id) => !hasEnded(results.get(id)))]);
  const judged = (outcome: Outcome): Outcome => {
    const result = ids.includes(outcome.check.id) && results.get(outcome.check.id);
    if (!result || !hasEnded(result) || outcome.status !== 'skip') return outcome;
    return {
      ...outcome,
      reason: hasPassed(result) ? { kind: 'unchanged' } : { kind: 'same-as-base', base: name, isRed: true },
    };
  };
  return { ...run, outcomes: run.outcomes.map(judged), interruptedBy: isOverdue ? undefined : there.interruptedBy };
}
