import type { Check } from '../model/check.js';
import { type LocalInput, localInputsOf, type Outcome, redBaseOf, type StepResult } from '../model/outcome.js';
import { reasonOf, rowReasonOf } from './matrix.js';
import { notesOf } from './notes.js';

type StepRow = Pick<Row, 'name' | 'status' | 'reason' | 'durationMs'>;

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
  /** For a pass that holds only in this checkout: what it depends on. */
  localOnly?: LocalInput[];
  /** The base branch, if it is known to have this check's failure. */
  failsOn?: string;
  /** Its lines below the matrix. */
  notes?: string[];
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
  const [localOnly, notes] = [localInputsOf(outcome), notesOf(outcome)];
  return {
    name: check.id,
    kind: check.kind,
    status,
    reason: rowReasonOf(outcome),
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
    localOnly: localOnly.length > 0 ? localOnly : undefined,
    failsOn: redBaseOf(outcome),
    notes: notes.length > 0 ? notes : undefined,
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
