import type { Check } from '../model/check.js';
import type { Outcome, StepResult } from '../model/outcome.js';
import { reasonOf } from './matrix.js';

export type StepRow = Pick<Row, 'name' | 'status' | 'reason' | 'durationMs'>;

/** An outcome as plain data: an entry of `gates` in `--json` and in the saved last run. */
export interface Row {
  name: string;
  kind: Check['kind'];
  status: Outcome['status'];
  /** The words after the name in the matrix. */
  reason: string;
  /** False only for a failure. */
  ok: boolean;
  skipped: boolean;
  allowFail: boolean;
  /** Null when no command ran to its end. */
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number;
  attempts: number;
  fixed: boolean;
  warnings: number;
  excerpt: string[];
  /** For a failure: what went wrong, in one line. */
  cause?: string;
  /** For an app. */
  steps?: StepRow[];
}

function stepRowOf(step: StepResult): StepRow {
  const { name, status } = step;
  return { name, status, reason: reasonOf(step), durationMs: status === 'skip' ? 0 : step.durationMs };
}

/** The row without what only a failure's log can tell. */
export function rowOf(outcome: Outcome): Row {
  const { check, status } = outcome;
  const ran = status === 'skip' ? undefined : outcome;
  const fault = status === 'fail' ? outcome.reason : undefined;
  return {
    name: check.id,
    kind: check.kind,
    status,
    reason: reasonOf(outcome, check.kind === 'app'),
    ok: !fault,
    skipped: !ran,
    allowFail: !!check.allowFail,
    exitCode: fault?.kind === 'exit' ? fault.code : status === 'pass' ? 0 : null,
    timedOut: fault?.kind === 'timeout',
    durationMs: ran?.durationMs ?? 0,
    attempts: ran?.attempts ?? 0,
    fixed: !!ran?.fixed,
    warnings: (status === 'pass' && outcome.warnings) || 0,
    excerpt: [],
    steps: check.kind === 'app' ? outcome.steps.map(stepRowOf) : undefined,
  };
}

export function isRedRow(row: Row): boolean {
  return !row.ok && !row.allowFail;
}

/** What every form of report is made from. */
export interface RunReport {
  ok: boolean;
  gates: Row[];
  durationMs: number;
  /** The commit, shortened, with `+dirty` when the files differ from it. */
  rev?: string;
  /** Tracked files that the run rewrote. */
  wroteFiles: string[];
}
