import { constants } from 'node:os';
import type { WorkingTree } from '../git/working-tree.js';
import { wholeNumber } from '../model/numbers.js';
import { isRed } from '../model/outcome.js';
import { matrixLines } from '../report/matrix.js';
import { painterFor, STDOUT, writeLines } from '../report/terminal.js';
import type { RunResult } from '../run/run-jobs.js';
import type { Workspace } from '../sentinel/workspace.js';
import type { Parsed, RUN_FLAGS } from './flags.js';

export interface Caller {
  /** What the user typed, such as `bin/ci`. */
  command: string;
  snuff: string;
  /** The app whose own script was called. It shows its steps, and no matrix. */
  ownApp?: string;
}

export interface ReportOptions extends Caller {
  json?: boolean;
  quiet?: boolean;
  verbose?: boolean;
  gha?: boolean;
  lines?: number;
  fix?: boolean;
  failFast?: boolean;
  jobs?: number;
}

export interface FinishedRun extends RunResult {
  /** The checkout as it was before any step ran. */
  before: WorkingTree;
}

export function reportOptions(flags: Parsed<typeof RUN_FLAGS>['flags'], caller: Caller): ReportOptions {
  const { json, quiet, verbose, gha, fix, 'fail-fast': failFast } = flags;
  const numbers = { lines: wholeNumber('--lines', flags.lines, 0), jobs: wholeNumber('-j', flags.jobs) };
  return { ...caller, ...numbers, json, quiet, verbose, gha, fix, failFast };
}

export function exitCodeOf({ outcomes, interruptedBy }: RunResult): number {
  if (interruptedBy) return 128 + constants.signals[interruptedBy];
  return outcomes.some(isRed) ? 1 : 0;
}

/** Shows a phase's or a git hook's outcomes, and returns its exit code. */
export async function reportRun(_workspace: Workspace, run: FinishedRun, options: ReportOptions): Promise<number> {
  const { outcomes } = run;
  const code = exitCodeOf(run);
  const paint = painterFor(STDOUT);
  if (options.quiet && code === 0) return code;
  const matrix = options.ownApp === undefined ? matrixLines(outcomes, paint) : [];
  const hasFailure = outcomes.some((outcome) => outcome.status === 'fail');
  const failures = hasFailure
    ? (await import('./engine.js')).failureLines(outcomes, paint, options.snuff, options)
    : [];
  writeLines(STDOUT, [...matrix, ...failures]);
  return code;
}
