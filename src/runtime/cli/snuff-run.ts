import { PhaseRun } from '../apps/phase-run.js';
import { type Plan, type Planned, planPhase, type Request } from '../apps/plan.js';
import { checkSoundness } from '../apps/soundness.js';
import { changeJudge } from '../gates/changed-gates.js';
import { readLastRun } from '../gates/last-run.js';
import type { FinishedRun } from '../gates/record-run.js';
import { type Selection, selectGates } from '../gates/select-gates.js';
import { headOf } from '../git/revisions.js';
import { REPO_CHECK_ID } from '../model/layout.js';
import { type SkipReason, skipped } from '../model/outcome.js';
import { UserError } from '../model/user-error.js';
import { noteGates } from '../policy/ci-gate.js';
import { gateProgress } from '../report/gate-progress.js';
import { silentProgress } from '../report/progress.js';
import type { Workspace } from '../sentinel/workspace.js';
import type { ReportOptions } from './report-run.js';
import { findApp } from './targets.js';

export interface GateRequest extends Selection {
  changed?: boolean;
  rerunFailed?: boolean;
  /** Apps run even if their content has passed. */
  force?: boolean;
  /** Gates keep their sentinels too. */
  hook?: boolean;
}

/** Everything that `snuff` can run, in the order of its matrix. */
export function checkIds({ project }: Workspace): string[] {
  const { apps, gates, repoCheck } = project;
  return [...(repoCheck ? [REPO_CHECK_ID] : []), ...apps.map((app) => app.id), ...gates.map((gate) => gate.name)];
}

export function splitList(word: string): string[] {
  const parts = word.split(',').flatMap((part) => part.trim() || []);
  // An empty variable in a script must be an unknown name, not a choice of everything.
  return parts.length > 0 ? parts : [word];
}

/** The ids that the request names. A word is a name, or else a list of them with commas. */
export function chooseGates(workspace: Workspace, request: GateRequest): Set<string> {
  const ids = checkIds(workspace);
  const resolve = (words?: string[]): string[] | undefined =>
    words
      ?.flatMap((word) => (ids.includes(word) ? word : splitList(word)))
      .map((word) => (ids.includes(word) || !word ? word : (findApp(workspace, word) ?? word)));
  let { among } = request;
  if (request.rerunFailed) {
    const last = readLastRun(workspace.repo);
    if (!last) throw new UserError('no run is saved yet. Run this once without --rerun-failed');
    const red = new Set(last.gates.flatMap((row) => (row.past.red ? row.name : [])));
    among = (id) => red.has(id);
  }
  const [only, skip, tags] = [resolve(request.only), resolve(request.skip), request.tags?.flatMap(splitList)];
  return selectGates(workspace.project, ids, { only, skip, tags, among });
}

const NO_CHANGES: SkipReason = { kind: 'no-changes' };

function isNotSelected({ settled }: Planned): boolean {
  return settled?.status === 'skip' && settled.reason.kind === 'not-selected';
}

/** Apps keep their sentinels. Gates are planned as if they had none. */
export async function planGates(
  workspace: Workspace,
  chosen: Set<string>,
  { changed, force, hook }: GateRequest,
): Promise<Plan> {
  const { tree } = workspace;
  const request: Request = { phase: 'ci', changed: tree.changed, base: headOf(tree), force };
  checkSoundness(workspace, [], chosen.size === checkIds(workspace).length);
  const plan = await planPhase(workspace, { ...request, only: [...chosen] });
  const hasApps = changed && workspace.apps.size > 0;
  const byChanges = hasApps ? await planPhase(workspace, { ...request, force: false, isDiff: true }) : undefined;
  const unaffected = new Set(byChanges?.items.filter(isNotSelected).map(({ check }) => check.id));
  const judge = changeJudge(workspace);
  const items: Planned[] = [];
  for (const item of plan.items) {
    const { app, gate } = item;
    if (!chosen.has(item.check.id) || item.check.steps.length === 0) continue;
    const check = { ...item.check, needs: item.check.needs.filter((id) => chosen.has(id)) };
    const reason = unaffected.has(check.id) ? NO_CHANGES : changed && gate && (await judge(gate));
    items.push(
      reason ? { check, settled: skipped(check, reason) } : app ? item : hook ? { ...item, check } : { check, gate },
    );
  }
  return { ...plan, items };
}

export async function runGates(
  workspace: Workspace,
  request: GateRequest,
  options: ReportOptions,
): Promise<FinishedRun> {
  const before = workspace.tree;
  const plan = await planGates(workspace, chooseGates(workspace, request), request);
  const ids = plan.items.map(({ check }) => check.id);
  const progress = options.json || options.quiet ? silentProgress : gateProgress(ids);
  const run = await new PhaseRun(workspace, plan, { ...options, freshGates: true, progress }).run();
  await noteGates(workspace, run, before.disk);
  return { ...run, before };
}
