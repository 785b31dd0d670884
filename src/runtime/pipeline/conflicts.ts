import type { Workspace } from '../fingerprint/workspace.js';
import { filesWithMarkers, filesWithNewHunks } from '../git/conflicts.js';
import { inScope } from '../model/scope.js';
import { UserError } from '../model/user-error.js';
import type { Plan } from '../plan/plan.js';
import type { Task } from '../plan/task.js';
import { printable } from '../report/terminal.js';
import type { ContentPlan } from './content.js';

/** These rewrite no source, and help to resolve a conflict: an install can mend a lockfile. */
const ALLOWED = ['dependencies', 'build', 'test'];
const IF_MEANT = 'If a file is meant to have them, add "PATH conflict-marker-size=32" to .gitattributes';

/** Apps that are asked for by name can be checked while the conflicts in others wait. */
function mayBeRead({ apps, view }: Workspace, { selection }: Plan, path: string): boolean {
  const reads = (id: string): boolean => {
    const inputs = apps.get(id)?.inputs;
    const scopes = inputs && [...view.closureOf(inputs)].flatMap((one) => view.scopesOf(one));
    return scopes?.some((scope) => inScope(scope, path)) ?? true;
  };
  return selection.only?.some(reads) ?? true;
}

function mayRewrite(task: Task): boolean {
  return task.kind === 'command' && (task.traits?.writesSources ?? true);
}

/** Stops a run before a formatter can take conflict markers for text, after which they no longer look like markers. */
export async function refuseConflicts(workspace: Workspace, plan: Plan | ContentPlan): Promise<void> {
  const { repo, tree } = workspace;
  const isContent = 'content' in plan;
  if (isContent ? plan.content.action === 'push' : ALLOWED.includes(plan.selection.phase)) return;
  const snapshot = isContent ? plan.content.snapshot : tree.disk;
  const refuse = (marked: string[], ...more: string[]): void => {
    const paths = isContent ? marked : marked.filter((path) => mayBeRead(workspace, plan, path));
    if (paths.length === 0) return;
    const advice = `these files have conflict markers. Resolve ${isContent ? 'and stage ' : ''}them, then run this again`;
    throw new UserError([[advice, ...paths.map(printable)].join('\n  '), ...more].join('\n'), 1);
  };
  if (tree.mayHaveConflicts) refuse(await filesWithMarkers(repo, tree, snapshot));
  const rewrites = (isContent ? plan.plan : plan)?.checks.some(({ skip, due }) => !skip && due.some(mayRewrite));
  if (rewrites ?? true) refuse(await filesWithNewHunks(repo, tree, snapshot), IF_MEANT);
}
