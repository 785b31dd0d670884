import type { Check } from './check.js';
import type { Explanation } from './explanation.js';

export type SkipReason =
  | { kind: 'unchanged' }
  /** `neverChecked` when it has no pass, and there is no remote to compare it with either. */
  | { kind: 'not-selected'; neverChecked?: boolean }
  | { kind: 'not-checked-out' }
  | { kind: 'nothing-to-run' }
  /** A gate's `when:` was false. */
  | { kind: 'condition' }
  /** Nothing under a gate's `paths:` changed, or only comments did. */
  | { kind: 'no-changes'; commentsOnly?: boolean }
  /** Its inputs are those of the base branch. `isRed` when they are known to fail. */
  | { kind: 'same-as-base'; base: string; isRed: boolean }
  | { kind: 'needs'; check: string }
  /** `--fail-fast`, an interrupt or a failed step of the same check came first. */
  | { kind: 'stopped' };

/** How a process ended, when that was not a clean exit 0. */
export type StepFault =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  | { kind: 'timeout'; seconds: number }
  | { kind: 'interrupted'; signal: string };

export interface Shortfall {
  path: string;
  /** Absent when the coverage report does not mention the file. */
  percent?: { lines: number; branches: number };
  lines: number[];
}

export type FailReason =
  /** `hint` is a likely cause that the step's own output does not give, and what to run next. */
  | (StepFault & { step: string; hint?: string })
  /** The inputs would not stand still. */
  | { kind: 'unstable'; step: string; paths: string[] }
  /** A step changed the content that is being committed, pushed or checked in CI. */
  | { kind: 'rewrote'; paths: string[]; advice: string }
  | { kind: 'coverage'; bar: number | 'added-lines' | 'changed-lines'; shortfalls: Shortfall[] }
  | { kind: 'untested'; sources: { path: string; suggestion: string }[] }
  | { kind: 'missing-tool'; tools: string[] }
  | { kind: 'missing-env'; names: string[] }
  /** The check could not be set up. The message names the cause and the next step. */
  | { kind: 'setup'; message: string };

/** Where a step's output is. */
export interface LogRange {
  /** Absolute. */
  path: string;
  start: number;
  /** The folder that the step ran in, from the repo root; the paths that it prints are relative to this. */
  dir: string;
  /** The checkout that it ran in, absolute. */
  root: string;
}

interface Ran {
  durationMs: number;
  attempts?: number;
  fixed?: boolean;
  log?: LogRange;
}

export type Result =
  | ({ status: 'pass'; note?: string; warnings?: number } & Ran)
  | { status: 'skip'; reason: SkipReason }
  | ({ status: 'fail'; reason: FailReason } & Ran);

export type StepResult = Result & { name: string };

/** Something that a pass depends on, and that a fresh clone would not have. */
export interface LocalInput {
  kind: 'ignored file' | 'package' | 'altered package';
  name: string;
}

/** A check's result, made from those of its tasks. */
export type Outcome = Result & {
  check: Check;
  steps: StepResult[];
  /** Worked out only for `--verbose`. */
  why?: Explanation;
  localOnly?: LocalInput[];
  /** For a check that failed or was held back: the base branch, if the same happens there. */
  sameAs?: string;
};

export function skipped(reason: SkipReason): Result {
  return { status: 'skip', reason };
}

export function failed(reason: FailReason): Result {
  return { status: 'fail', reason, durationMs: 0 };
}

/** It passed, now or on the same inputs before. */
export function hasPassed(result: Result): boolean {
  return result.status === 'pass' || (result.status === 'skip' && result.reason.kind === 'unchanged');
}

/** An app that has passed, apart from steps that are allowed to fail. */
export function hasOnlyAllowedFailures({ status, check, sameAs }: Outcome): boolean {
  return status === 'fail' && check.kind === 'app' && !!check.allowFail && !sameAs;
}

/** What keeps a pass from holding in a fresh clone. Empty for any other result. */
export function localInputsOf(outcome: Outcome): LocalInput[] {
  return ((hasPassed(outcome) || hasOnlyAllowedFailures(outcome)) && outcome.localOnly) || [];
}

/** The base branch, if it is known to have this check's failure. */
export function redBaseOf(outcome: Outcome): string | undefined {
  if (outcome.status !== 'skip') return outcome.sameAs;
  return outcome.reason.kind === 'same-as-base' && outcome.reason.isRed ? outcome.reason.base : undefined;
}

/** It never started, because of something else in the run. */
export function wasHeldBack(result: Result): boolean {
  return result.status === 'skip' && (result.reason.kind === 'needs' || result.reason.kind === 'stopped');
}

export function isRed(outcome: Outcome): boolean {
  return outcome.status === 'fail' && !outcome.check.allowFail;
}

/** The base that the check was left to, if nobody here knows whether it passes there. */
export function untriedBaseOf(outcome: Outcome): string | undefined {
  const reason = outcome.status === 'skip' && outcome.reason;
  return reason && reason.kind === 'same-as-base' && !reason.isRed ? reason.base : undefined;
}
