import type { Workspace } from '../fingerprint/workspace.js';
import { filesWithMarkers } from '../git/conflicts.js';
import { UserError } from '../model/user-error.js';
import type { Plan } from '../plan/plan.js';
import { printable } from '../report/terminal.js';
import type { ContentPlan } from './content.js';

/** These rewrite no source, and help to resolve a conflict: an install can mend a lockfile. */
const ALLOWED = ['dependencies', 'build', 'test'];

/** Stops a run before a formatter can take conflict markers for text, after which they no longer look like markers. */
export async function refuseConflicts({ repo, tree }: Workspace, plan: Plan | ContentPlan): Promise<void> {
  const isContent = 'content' in plan;
  if (!tree.mayHaveConflicts || (isContent ? plan.content.action === 'push' : ALLOWED.includes(plan.selection.phase)))
    return;
  const paths = await filesWithMarkers(repo, tree, isContent ? plan.content.snapshot : tree.disk);
  if (paths.length === 0) return;
  const advice = `these files have conflict markers. Resolve ${isContent ? 'and stage ' : ''}them, then run this again`;
  throw new UserError([advice, ...paths.map(printable)].join('\n  '), 1);
}
