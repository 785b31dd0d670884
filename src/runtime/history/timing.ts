import type { Outcome, Result } from '../model/outcome.js';
import type { Remembered } from './last-run.js';

const RUNS_KEPT = 5;
const SLOWER_BY_MS = 2000;
const SLOWER_BY_SHARE = 0.5;
const NEAR_TIMEOUT_PERCENT = 80;

/** The time of one attempt, which is what a timeout limits. Undefined when the command never started. */
export function attemptMs(result: Result): number | undefined {
  return result.status !== 'skip' && result.attempts ? Math.round(result.durationMs / result.attempts) : undefined;
}

/** Undefined unless every step ran, since only such times can be compared. */
export function wholeCheckMs(outcome: Outcome): number | undefined {
  return outcome.steps.some(({ status }) => status === 'skip') ? undefined : attemptMs(outcome);
}

export function timesAfter(outcome: Outcome, past: Remembered): Remembered {
  const ms = wholeCheckMs(outcome);
  if (ms === undefined) return {};
  const history = [...(past.history ?? []), ms].slice(-RUNS_KEPT);
  return { history, lastPassMs: outcome.status === 'pass' ? ms : past.lastPassMs };
}

/** By how much it was slower than its last pass, if that is worth a mention. A failure may have stopped early. */
export function slowdownMs(ms: number, lastPassMs = Infinity): number | undefined {
  const extra = ms - lastPassMs;
  return extra >= SLOWER_BY_MS && extra >= lastPassMs * SLOWER_BY_SHARE ? extra : undefined;
}

/** The percentage of the timeout that was used, if that leaves little room. */
export function nearTimeout(ms: number, timeoutSeconds: number): number | undefined {
  const percent = Math.floor(ms / (timeoutSeconds * 10));
  return percent >= NEAR_TIMEOUT_PERCENT ? percent : undefined;
}
