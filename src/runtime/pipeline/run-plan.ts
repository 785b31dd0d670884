import type { Workspace } from '../fingerprint/workspace.js';
import { readLastRun } from '../history/last-run.js';
import { type RecordedRun, type RecordOptions, recordRun } from '../history/record-run.js';
import type { Explanation } from '../model/explanation.js';
import { usualBaseline } from '../plan/baseline.js';
import { explain } from '../plan/explain.js';
import { idleOutcomes } from '../plan/outcome-of.js';
import type { Plan } from '../plan/plan.js';
import type { Task } from '../plan/task.js';
import { noteGates } from '../policy/ci-gate.js';
import { backupLines } from '../report/backups.js';
import { STDERR, writeLines } from '../report/terminal.js';
import { Executor, type RunResult } from '../run/executor.js';
import type { RunOptions } from '../run/run-state.js';
import { allowBaseFailures, nameBaseFailures } from './base-failures.js';
import { checkAt, checkContent } from './check-content.js';
import type { ContentPlan } from './content.js';
import { failRewrites } from './rewrites.js';
import { tryBase } from './try-base.js';

export interface PipelineOptions extends RunOptions, RecordOptions {
  /** With this, a run that rewrites a file is red, and says this. */
  rewriteAdvice?: string;
}

async function checkDisk(workspace: Workspace, plan: Plan, options: PipelineOptions): Promise<RunResult> {
  const outcomes = idleOutcomes(plan);
  if (outcomes) return { outcomes };
  const { rewriteAdvice, verbose } = options;
  const before = workspace.tree.disk;
  const reasons = new Map<string, Explanation>();
  for (const planned of verbose && plan.selection.phase === 'ci' ? plan.checks : []) {
    if (!planned.skip) reasons.set(planned.check.id, await explain(workspace, planned));
  }
  const red = readLastRun(workspace.repo)?.gates.filter(({ ok }) => !ok) ?? [];
  const failedLastTime = ({ check }: Task): boolean => red.some(({ name }) => name === check.id);
  const executed = await new Executor(workspace, plan, { ...options, failedLastTime }).execute();
  const run = rewriteAdvice ? await failRewrites(workspace, plan, executed, before, () => rewriteAdvice) : executed;
  const { baseline = usualBaseline(workspace), view = workspace.view } = plan.selection;
  const named = await nameBaseFailures(run, baseline, view);
  return { ...named, outcomes: named.outcomes.map((outcome) => ({ ...outcome, why: reasons.get(outcome.check.id) })) };
}

async function check(workspace: Workspace, plan: Plan | ContentPlan, options: PipelineOptions): Promise<RunResult> {
  const isContent = 'content' in plan;
  const run = await (isContent ? checkContent(workspace, plan, options) : checkDisk(workspace, plan, options));
  // Whoever names a check wants its own verdict.
  const baseline = isContent ? plan.content.baseline : !plan.selection.only && plan.selection.baseline;
  if (!baseline) return run;
  const snapshot = isContent ? plan.content.snapshot : workspace.tree.disk;
  const judged = await allowBaseFailures(workspace, snapshot, run, baseline, (id, commit) =>
    checkAt(workspace, [id], commit, options),
  );
  const isCatchingUp = isContent && (plan.content.mayHoldMerge || !plan.content.base);
  return isCatchingUp ? tryBase(workspace, judged, baseline) : judged;
}

/** Runs a plan and records it: as passes, as the policy's receipts, and as the last run. Every command ends up here. */
export async function runPlan(
  workspace: Workspace,
  plan: Plan | ContentPlan,
  options: PipelineOptions,
): Promise<RecordedRun> {
  const before = workspace.tree;
  const isContent = 'content' in plan;
  const run = await check(workspace, plan, options).finally(() => options.progress.close());
  writeLines(STDERR, backupLines(workspace.repo.root, run.backups));
  await noteGates(workspace, run, before.disk, isContent ? plan.content.snapshot : undefined);
  return recordRun(workspace, { ...run, before }, { phase: isContent ? 'ci' : plan.selection.phase, ...options });
}
