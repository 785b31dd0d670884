import { toRaw } from '../git/raw-path.js';
import { inScope } from '../model/scope.js';
import { isNote, isUnreadProse } from '../reach/prose.js';
import { View } from './view.js';
import type { Workspace } from './workspace.js';

const views = new WeakMap<View, View | undefined>();

function strayNotes({ project }: Workspace, view: View): string[] {
  const untracked = view.tree.changed.filter((path) => !view.snapshot.listing.get(toRaw(path)));
  const notes = untracked.filter((path) =>
    project.apps.some(({ dir, inputs }) => {
      const reach = inputs.own.some((scope) => inScope(scope, path)) && view.reachOf(inputs);
      return reach && isNote(dir, path) && isUnreadProse(dir, reach, path);
    }),
  );
  const isRead = (path: string): boolean =>
    project.apps.some(({ inputs }) =>
      view.scopesOf(inputs).some((scope) => !inputs.own.includes(scope) && inScope(scope, path)),
    );
  return notes.filter((path) => !isRead(path));
}

/**
 * The same content less the untracked notes that nothing reads, if there are any. What passes with them passes without,
 * so a commit that leaves them out need not be checked again.
 */
export function withoutStrayNotes(workspace: Workspace, view: View): View | undefined {
  if (!views.has(view)) {
    const deletions = new Map(strayNotes(workspace, view).map((path) => [toRaw(path), null]));
    views.set(view, deletions.size > 0 ? new View(workspace, view.tree, view.snapshot.with(deletions)) : undefined);
  }
  return views.get(view);
}
