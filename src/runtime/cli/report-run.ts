import { constants } from 'node:os';
import type { Workspace } from '../fingerprint/workspace.js';
import { readLastRun, revOf, saveLastRun } from '../history/last-run.js';
import type { FinishedRun } from '../history/record-run.js';
import type { Phase } from '../model/check.js';
import { wholeNumber } from '../model/numbers.js';
import { isRed } from '../model/outcome.js';
import { matrixLines } from '../report/matrix.js';
import { rowOf } from '../report/row.js';
import { painterFor, STDOUT, writeLines } from '../report/terminal.js';
import type { RunResult } from '../run/run-jobs.js';
import { allowReplay } from '../state/trace.js';
import type { Parsed, RUN_FLAGS } from './flags.js';

export interface Caller {
  /** What the user typed, such as `bin/ci`. */
  command: string;
  snuff: string;
  /** The app whose own script was called. It shows its steps, and no matrix. */
  ownApp?: string;
  /** `ci` by default. */
  phase?: Phase;
  /** The matrix of `snuff`, with several checks to a line. */
  compact?: boolean;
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

export type { FinishedRun };

export function reportOptions(flags: Parsed<typeof RUN_FLAGS>['flags'], caller: Caller): ReportOptions {
  const { json, quiet, verbose, gha, fix, 'fail-fast': failFast } = flags;
  const numbers = { lines: wholeNumber('--lines', flags.lines, 0), jobs: wholeNumber('-j', flags.jobs) };
  return { ...caller, ...numbers, json, quiet, verbose, gha, fix, failFast };
}

export function exitCodeOf({ outcomes, interruptedBy }: RunResult): number {
  if (interruptedBy) return 128 + constants.signals[interruptedBy];
  return outcomes.some(isRed) ? 1 : 0;
}

/** Saves and shows a run's outcomes, and returns its exit code. */
export async function reportRun(workspace: Workspace, run: FinishedRun, options: ReportOptions): Promise<number> {
  const { outcomes, before } = run;
  const code = exitCodeOf(run);
  const isPlain = !(code || options.json || options.gha || options.verbose || options.compact);
  const isIdle = isPlain && outcomes.every(({ status }) => status === 'skip');
  const previous = isIdle ? readLastRun(workspace.repo) : undefined;
  // Green after green with nothing run is the commonest call, and needs none of the engine.
  if (previous?.ok) {
    const report = { ok: true, gates: outcomes.map(rowOf), durationMs: 0, rev: revOf(before), wroteFiles: [] };
    saveLastRun(workspace, previous, outcomes, report);
    allowReplay([`${workspace.repo.stateDir}/last.json`]);
    if (!options.quiet && options.ownApp === undefined) writeLines(STDOUT, matrixLines(outcomes, painterFor(STDOUT)));
  } else await (await import('./engine.js')).showRun(workspace, run, options);
  return code;
}
