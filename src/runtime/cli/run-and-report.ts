import { constants } from 'node:os';
import type { Workspace } from '../fingerprint/workspace.js';
import { readLastRun, revOf, saveLastRun } from '../history/last-run.js';
import { wholeNumber } from '../model/numbers.js';
import { isRed, type Outcome, untriedBaseOf } from '../model/outcome.js';
import { type ContentPlan, isWorthARow } from '../pipeline/content.js';
import type { PipelineOptions } from '../pipeline/run-plan.js';
import { usualBaseline } from '../plan/baseline.js';
import { idleOutcomes } from '../plan/outcome-of.js';
import type { Plan } from '../plan/plan.js';
import { checkProjects } from '../plan/unlisted.js';
import { isCiService } from '../process/environment.js';
import { matrixLines } from '../report/matrix.js';
import { notesOf } from '../report/notes.js';
import { rowOf } from '../report/row.js';
import { isTerminal, painterFor, STDERR, STDOUT, writeLines } from '../report/terminal.js';
import type { RunResult } from '../run/executor.js';
import { allowReplay } from '../state/trace.js';
import type { Parsed, RUN_FLAGS } from './flags.js';

export interface Caller {
  /** What the user typed, such as `bin/ci`. */
  command: string;
  snuff: string;
  /** The app whose own script was called. It shows its steps, and no matrix. */
  ownApp?: string;
  /** The matrix of `snuff`, with several checks to a line. */
  compact?: boolean;
}

export interface ReportOptions extends Caller, Omit<PipelineOptions, 'progress'> {
  quiet?: boolean;
  gha?: boolean;
}

export function reportOptions(flags: Parsed<typeof RUN_FLAGS>['flags'], caller: Caller): ReportOptions {
  const { json, quiet, verbose, gha, fix, 'fail-fast': failFast } = flags;
  const numbers = { lines: wholeNumber('--lines', flags.lines, 0), jobs: wholeNumber('-j', flags.jobs) };
  return { ...caller, ...numbers, json, quiet, verbose, gha, fix, failFast };
}

/** Under `CI` the verdict is about the commit, which a rewrite on that machine does not mend. */
export function rewriteAdviceUnderCi({ fix }: ReportOptions): string | undefined {
  return isCiService() && !fix ? 'Run bin/ci without CI set, and commit what it changes' : undefined;
}

export function exitCodeOf({ outcomes, interruptedBy }: RunResult): number {
  if (interruptedBy) return 128 + constants.signals[interruptedBy];
  return outcomes.some(isRed) ? 1 : 0;
}

function idleOutcomesOf(plan: Plan | ContentPlan): Outcome[] | undefined {
  if (!('content' in plan)) return idleOutcomes(plan);
  const outcomes = plan.plan && idleOutcomes(plan.plan)?.filter(isWorthARow);
  return outcomes?.some(untriedBaseOf) ? undefined : outcomes;
}

/** Only a verdict on the whole repo has to say what it leaves out. */
function projectNotes(workspace: Workspace, plan: Plan | ContentPlan): Promise<string[]> | string[] {
  const usual = usualBaseline(workspace);
  if ('content' in plan) {
    const { action, snapshot, head, base = action === 'commit' ? head : undefined, baseline = usual } = plan.content;
    return checkProjects(workspace, snapshot, base?.snapshot, baseline);
  }
  const { phase, only, base } = plan.selection;
  return phase === 'ci' && !only ? checkProjects(workspace, workspace.tree.disk, base?.snapshot, usual) : [];
}

async function runOrSkip(workspace: Workspace, plan: Plan | ContentPlan, options: ReportOptions): Promise<number> {
  const isPlain = !(options.json || options.gha || options.verbose || options.compact);
  const outcomes = isPlain ? idleOutcomesOf(plan) : undefined;
  const previous = outcomes && readLastRun(workspace.repo);
  if (!outcomes || !previous?.ok)
    return exitCodeOf(await (await import('./engine.js')).runAndShow(workspace, plan, options));

  // Green after green with nothing to run is the commonest call, and needs none of the engine.
  const report = { ok: true, gates: outcomes.map(rowOf), durationMs: 0, rev: revOf(workspace.tree), wroteFiles: [] };
  saveLastRun(workspace, previous, outcomes, report);
  allowReplay([`${workspace.repo.stateDir}/last.json`]);
  const table = options.ownApp === undefined ? matrixLines(outcomes, painterFor(STDOUT), isTerminal(STDOUT)) : [];
  if (!options.quiet) writeLines(STDOUT, [...table, ...outcomes.flatMap(notesOf)]);
  return 0;
}

/** Runs a plan, shows the result, and returns the exit code. */
export async function runAndReport(
  workspace: Workspace,
  plan: Plan | ContentPlan,
  options: ReportOptions,
): Promise<number> {
  if (workspace.tree.mayHaveConflicts || !idleOutcomesOf(plan)) {
    await (await import('./engine.js')).refuseConflicts(workspace, plan);
  }
  const notes = await projectNotes(workspace, plan);
  const exitCode = await runOrSkip(workspace, plan, options);
  if (!options.quiet) writeLines(options.json ? STDERR : STDOUT, notes);
  return exitCode;
}
