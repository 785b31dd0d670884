import { latestPass } from '../cache/store.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { baseBranchOf, forkPoint, readBranches } from '../git/base-branch.js';
import type { Base } from '../git/revisions.js';
import type { SkipReason } from '../model/outcome.js';
import { affectedBy } from './affected.js';
import { decideUnselected } from './select.js';
import type { Selection } from './selection.js';
import { stepStatuses } from './standing.js';
import type { PlannedCheck } from './task.js';

/** Where this branch left the remote's base branch, if there is one. */
export async function branchPoint({ repo, project, tree }: Workspace): Promise<Base | undefined> {
  const tip = baseBranchOf(await readBranches(repo, tree, project.stop), project.stop)?.tip;
  return tip ? forkPoint(repo, tree, tip) : undefined;
}

async function differingFromBase(workspace: Workspace): Promise<Set<string> | undefined> {
  const { tree, view } = workspace;
  const base = await branchPoint(workspace);
  return base ? affectedBy(workspace, view, tree.disk.differences(base.snapshot)) : undefined;
}

/** For the checks that no changed path selects: why one need not run, or undefined when it must. */
export function unselectedJudge(
  workspace: Workspace,
  { isDiff }: Selection,
): (planned: PlannedCheck) => Promise<SkipReason | undefined> {
  let differing: Promise<Set<string> | undefined> | undefined;
  return async (planned) => {
    const { check, app, fingerprint } = planned;
    const steps = stepStatuses(planned);
    const statuses = steps.map(({ status }) => status);
    const open = steps.findLast(({ status }) => status !== 'passed');
    if (!open) return { kind: 'not-selected' };
    const latest = latestPass(workspace.repo, check.id, open.name);
    const lastPass = latest && { hasSameAmbient: latest.ambient === fingerprint?.ambient };
    // A diff has said what differs already, and any changed path is an input of the repo check.
    let differsFromBase: boolean | undefined = false;
    if (app && !isDiff) {
      differing ??= differingFromBase(workspace);
      differsFromBase = (await differing)?.has(app.id);
    }
    const decision = decideUnselected({ statuses, lastPass, differsFromBase });
    return decision === 'run' ? undefined : { kind: 'not-selected', neverChecked: decision === 'never-checked' };
  };
}
