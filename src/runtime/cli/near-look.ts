import { vicinityOf } from '../apps/vicinity.js';
import { openWorkspace } from '../fingerprint/workspace.js';
import type { HeadStart } from '../git/head-start.js';
import type { Repo } from '../git/repo.js';
import { headOf } from '../git/revisions.js';
import { readLastRun } from '../history/last-run.js';
import { planPhase, settledOutcomes } from '../plan/plan.js';
import { allowReplay } from '../state/trace.js';

/**
 * In a large repo the launcher asks git only about the paths near the app whose own `bin/ci` was called. That is
 * enough to find it unchanged, provided that they still hold all that it reads. Anything else takes a whole look.
 */
export async function isUnchangedNearby(repo: Repo, headStart: HeadStart, id: string): Promise<boolean> {
  const workspace = await openWorkspace(repo, { headStart, mayBeNarrow: true });
  const { tree, apps } = workspace;
  const app = apps.get(id);
  if (!app || (tree.within && tree.within.join('\n') !== vicinityOf(workspace, app)?.join('\n'))) return false;
  const request = { phase: 'ci' as const, changed: tree.changed, base: headOf(tree), only: [id], fromApp: true };
  // After a red run there is a record to put right.
  if (!settledOutcomes(await planPhase(workspace, request)) || !readLastRun(repo)?.ok) return false;
  allowReplay();
  return true;
}
