import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { Check, Phase } from '../model/check.js';
import { isRed, type Outcome } from '../model/outcome.js';
import { isWithin, relativeTo } from '../model/paths.js';
import { causeOf, detailOf } from '../report/failure.js';
import { seconds } from '../report/matrix.js';
import { type Row, type RunReport, rowOf } from '../report/row.js';
import type { RunResult } from '../run/executor.js';
import { logPath } from '../run/log.js';
import { tryWriteWhole } from '../state/write-whole.js';
import { type LastRun, type Remembered, readLastRun, revOf, saveLastRun } from './last-run.js';
import { slowdownMs, timesAfter, wholeCheckMs } from './timing.js';

interface FinishedRun extends RunResult {
  /** The checkout as it was before any step ran. */
  before: WorkingTree;
}

export interface RecordOptions {
  /** `ci` by default. Any other covers only part of a check, so it clears no failure and its times are not kept. */
  phase?: Phase;
  lines?: number;
  json?: boolean;
  verbose?: boolean;
}

/** Its outcomes have a note on those that got slower. */
export interface RecordedRun extends FinishedRun {
  report: RunReport;
}

function fullRow(outcome: Outcome, options: RecordOptions): Row {
  if (outcome.status !== 'fail') return rowOf(outcome);
  return { ...rowOf(outcome), excerpt: detailOf(outcome, options), cause: causeOf(outcome.reason) };
}

function withSlowdown(outcome: Outcome, past: Remembered | undefined): Outcome {
  const extra = slowdownMs(wholeCheckMs(outcome) ?? 0, past?.lastPassMs);
  if (!extra || outcome.status !== 'pass') return outcome;
  return { ...outcome, note: `(+${seconds(extra)}) ${outcome.note ?? ''}`.trim() };
}

async function filesWritten(
  workspace: Workspace,
  { outcomes, before }: FinishedRun,
  isAsked?: boolean,
): Promise<string[]> {
  // The files of a check with inputs were watched while it ran. A gate may write anywhere.
  // After any other step, one more look is taken only if its answer will be shown.
  const wasUnwatched = ({ status, check }: Outcome): boolean =>
    status !== 'skip' && (check.kind === 'gate' || (!check.inputs && !!isAsked));
  if (outcomes.some(wasUnwatched)) await workspace.refresh();
  if (workspace.tree === before) return [];
  const staged = before.staged();
  return workspace.tree.disk.differences(before.disk).filter((path) => before.head.get(path) ?? staged.get(path));
}

/** An app's log joins those of its steps, and is in the checkout where they ran. */
function checkLogOf({ id, kind }: Check, stepLog: string): string {
  return kind === 'app' ? logPath(dirname(dirname(dirname(stepLog))), id) : stepLog;
}

/** A file with no output in it, for tools that show the state of many repos. */
function exportResult({ repo, tree }: Workspace, { ts, ok, gates }: LastRun): void {
  const cwd = dirname(repo.stateDir);
  const brief = gates.map(({ name, ok, skipped, allowFail, durationMs }) => ({
    name,
    ok,
    skipped,
    allowFail,
    durationMs,
  }));
  const path = join(process.env.SNUFF_HOME || join(homedir(), '.snuff'), `${cwd.replace(/[/.]/g, '-')}.json`);
  tryWriteWhole(path, `${JSON.stringify({ ts, head: tree.commit, cwd, ok, gates: brief })}\n`);
}

/** Saves a run as the last one and exports it. Returns what there is to show. */
export async function recordRun(
  workspace: Workspace,
  run: FinishedRun,
  options: RecordOptions = {},
): Promise<RecordedRun> {
  const { repo } = workspace;
  const { phase = 'ci' } = options;
  const isWhole = phase === 'ci';
  const wroteFiles = await filesWritten(workspace, run, isWhole || options.json || options.verbose);
  const previous = readLastRun(repo);
  const pasts = new Map(isWhole ? previous?.gates.map((row) => [row.name, row.past]) : []);
  const outcomes = run.outcomes.map((outcome) => withSlowdown(outcome, pasts.get(outcome.check.id)));
  const report: RunReport = {
    ok: !run.interruptedBy && !outcomes.some(isRed),
    gates: outcomes.map((outcome) => fullRow(outcome, options)),
    durationMs: Date.now() - run.before.startedAt,
    rev: revOf(run.before, wroteFiles.length > 0),
    wroteFiles,
  };
  const ranAt = new Date().toISOString();
  const last = saveLastRun(workspace, previous, outcomes, report, (outcome, past) => {
    if (outcome.status === 'skip') return {};
    const path = outcome.log && checkLogOf(outcome.check, outcome.log.path);
    return {
      ranAt,
      log: path && isWithin(path, repo.root) ? relativeTo(repo.root, path) : path,
      red: outcome.status === 'fail' || (!isWhole && past.red) || undefined,
      ...(isWhole && timesAfter(outcome, past)),
    };
  });
  if (isWhole) exportResult(workspace, last);
  return { ...run, report, outcomes };
}
