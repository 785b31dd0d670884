import type { Workspace } from '../fingerprint/workspace.js';
import { headOf } from '../git/revisions.js';
import { REPO_CHECK_ID } from '../model/layout.js';
import { type SkipReason, skipped } from '../model/outcome.js';
import { changeJudge } from '../plan/changed-gates.js';
import { type Plan, type Planned, planPhase, type Request } from '../plan/plan.js';
import type { Selection } from '../plan/select-gates.js';
import { checkSoundness } from '../plan/soundness.js';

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
