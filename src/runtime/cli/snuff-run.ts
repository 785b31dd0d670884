import { PhaseRun } from '../apps/phase-run.js';
import { type Plan, planPhase } from '../apps/plan.js';
import { readLastRun } from '../gates/last-run.js';
import type { FinishedRun } from '../gates/record-run.js';
import { type Selection, selectGates } from '../gates/select-gates.js';
import { headOf } from '../git/revisions.js';
import { REPO_CHECK_ID } from '../model/layout.js';
import { UserError } from '../model/user-error.js';
import type { Progress } from '../report/progress.js';
import type { Workspace } from '../sentinel/workspace.js';
import type { ReportOptions } from './report-run.js';
import { findApp } from './targets.js';

export interface GateRequest extends Selection {
  changed?: boolean;
  rerunFailed?: boolean;
}

/** Everything that `snuff` can run, in the order of its matrix. */
export function checkIds({ project }: Workspace): string[] {
  const { apps, gates, repoCheck } = project;
  return [...(repoCheck ? [REPO_CHECK_ID] : []), ...apps.map((app) => app.id), ...gates.map((gate) => gate.name)];
}

/** The ids that the request names. A word is a name, or else a list of them with commas. */
export function chooseGates(workspace: Workspace, request: GateRequest): Set<string> {
  const ids = checkIds(workspace);
  const split = (word: string): string[] => word.split(',').flatMap((part) => part.trim() || []);
  const resolve = (words?: string[]): string[] | undefined =>
    words
      ?.flatMap((word) => (ids.includes(word) || split(word).length === 0 ? word : split(word)))
      .map((word) => (ids.includes(word) || !word ? word : (findApp(workspace, word) ?? word)));
  let { among } = request;
  if (request.rerunFailed) {
    const last = readLastRun(workspace.repo);
    if (!last) throw new UserError('no run is saved yet. Run this once without --rerun-failed', 1);
    const red = new Set(last.gates.flatMap((row) => (row.past.red ? row.name : [])));
    among = (id) => red.has(id);
  }
  const [only, skip, tags] = [resolve(request.only), resolve(request.skip), request.tags?.flatMap(split)];
  return selectGates(workspace.project, ids, { only, skip, tags, among });
}

/** Apps keep their sentinels. Gates are planned as if they had none. */
async function planGates(workspace: Workspace, chosen: Set<string>): Promise<Plan> {
  const { tree } = workspace;
  const plan = await planPhase(workspace, {
    phase: 'ci',
    changed: tree.changed,
    base: headOf(tree),
    only: [...chosen],
  });
  const items = plan.items
    .filter(({ check }) => chosen.has(check.id) && check.steps.length > 0)
    .map((item) => {
      const check = { ...item.check, needs: item.check.needs.filter((id) => chosen.has(id)) };
      return item.app ? item : { check, gate: item.gate };
    });
  return { ...plan, items };
}

export async function runGates(
  workspace: Workspace,
  request: GateRequest,
  options: ReportOptions,
  progress: (plan: Plan) => Progress,
): Promise<FinishedRun> {
  const before = workspace.tree;
  const plan = await planGates(workspace, chooseGates(workspace, request));
  const run = new PhaseRun(workspace, plan, { ...options, freshGates: true, progress: progress(plan) });
  return { ...(await run.run()), before };
}
