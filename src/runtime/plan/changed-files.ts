import { extname } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { getOrMake } from '../model/get-or-make.js';
import { relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import type { Selection } from './selection.js';

/** The files that are new or edited since `base`. One that has only moved, or has a new mode, is neither. */
function editedSince(base: Snapshot, snapshot: Snapshot): string[] {
  const paths = snapshot.differences(base);
  const contentOf = ({ id, path }: Entry): string => id + extname(path);
  const gone = new Set(paths.flatMap((path) => (snapshot.get(path) ? [] : (base.get(path) ?? []))).map(contentOf));
  return paths.filter((path) => {
    const entry = snapshot.get(path);
    return entry && entry.id !== base.get(path)?.id && !gone.has(contentOf(entry));
  });
}

/** Lists an app's files for the library's `each_changed_file`, relative to the app, as they are at each call. */
export function changedFilesLister(workspace: Workspace, { base, view }: Selection): (app: App) => string[] {
  const edited = new Map<Snapshot, string[]>();
  return ({ dir, inputs }) => {
    const { snapshot } = view ?? workspace.view;
    return getOrMake(edited, snapshot, () => (base ? editedSince(base.snapshot, snapshot) : []))
      .filter((path) => inputs.own.some((scope) => inScope(scope, path)) && !workspace.tree.incoming.has(path))
      .map((path) => relativeTo(dir, path));
  };
}
