import type { Workspace } from '../fingerprint/workspace.js';
import { headOf } from '../git/revisions.js';
import { REPO_CHECK_ID } from '../model/layout.js';
import type { SkipReason } from '../model/outcome.js';
import { affectedBy, strayTest } from './affected.js';
import { changeJudge } from './changed-gates.js';
import { repoCheck } from './other-tasks.js';
import { selectsEveryApp, selectsRepoCheck } from './select.js';
import type { Selection } from './selection.js';
import { checkSoundness } from './soundness.js';
import type { PlannedCheck } from './task.js';

/** Everything that `snuff` can run, in the order of its matrix. */
export function checkIds({ project }: Workspace): string[] {
  const { apps, gates, repoCheck } = project;
  return [...(repoCheck ? [REPO_CHECK_ID] : []), ...apps.map((app) => app.id), ...gates.map((gate) => gate.name)];
}

/** For `--changed`: why a check need not run, if nothing that it reads has changed since HEAD. */
function unchangedExcuse(workspace: Workspace): Selection['excuse'] {
  const changes = { phase: 'ci' as const, changed: workspace.tree.changed, isDiff: true };
  const effects = affectedBy(workspace, workspace.view, changes.changed);
  const selectsAll = selectsEveryApp(changes) || changes.changed.some(strayTest(workspace.project));
  const judgeGate = changeJudge(workspace);
  return async ({ app, gate }: PlannedCheck): Promise<SkipReason | undefined> => {
    if (gate) return judgeGate(gate);
    const affected = await effects;
    const isAffected = (id: string): boolean => selectsAll || affected.has(id);
    const hasChanged = app
      ? isAffected(app.id)
      : selectsRepoCheck(changes, [...workspace.apps.keys()].some(isAffected));
    return hasChanged ? undefined : { kind: 'no-changes' };
  };
}

/** The selection of `snuff`: exactly the `chosen` checks. Apps keep their passes, and gates run afresh. */
export function gateSelection(
  workspace: Workspace,
  chosen: Set<string>,
  { changed, force }: { changed?: boolean; force?: boolean } = {},
): Selection {
  const { repo, project, tree } = workspace;
  checkSoundness(workspace, [], chosen.size === checkIds(workspace).length);
  const rows = new Set(chosen);
  if (repoCheck(repo.root, project, 'ci', tree.disk).steps.length === 0) rows.delete(REPO_CHECK_ID);
  const excuse = changed ? unchangedExcuse(workspace) : undefined;
  const only = [...chosen];
  const changes = { changed: tree.changed, isDiff: changed, base: headOf(tree) };
  return { phase: 'ci', ...changes, only, rows, force, freshGates: true, excuse };
}
