import { type PhaseOptions, PhaseRun } from '../apps/phase-run.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { checkContent } from '../hooks/git/check-content.js';
import type { Content } from '../hooks/git/content.js';
import type { Plan } from '../plan/plan.js';
import { noteGates } from '../policy/ci-gate.js';
import { checkProgress, type Progress, silentProgress, stepProgress } from '../report/progress.js';
import type { RunResult } from '../run/run-jobs.js';
import type { Invocation } from './invocation.js';
import type { ReportOptions } from './report-run.js';

function progressFor({ json, quiet, command, ownApp }: ReportOptions): Progress {
  if (json || quiet) return silentProgress;
  return ownApp === undefined ? checkProgress() : stepProgress(command, ownApp);
}

export async function runPlan(
  workspace: Workspace,
  plan: Plan,
  options: ReportOptions,
  { paths, onStepPassed }: Pick<PhaseOptions, 'paths'> & Pick<Invocation, 'onStepPassed'> = {},
): Promise<RunResult> {
  const shown = progressFor(options);
  const stepEnded: Progress['stepEnded'] = (check, step, ok) => {
    if (ok) onStepPassed?.(step, workspace.apps.get(check.id));
    shown.stepEnded(check, step, ok);
  };
  const before = workspace.tree.disk;
  const run = await new PhaseRun(workspace, plan, { ...options, paths, progress: { ...shown, stepEnded } }).run();
  await noteGates(workspace, run, before);
  return run;
}

export async function runContent(
  workspace: Workspace,
  content: Content,
  plan: Plan | undefined,
  options: ReportOptions,
): Promise<RunResult> {
  const before = workspace.tree.disk;
  const run = await checkContent(workspace, content, plan, { ...options, makeProgress: () => progressFor(options) });
  await noteGates(workspace, run, before, content.snapshot);
  return run;
}
