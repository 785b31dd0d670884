import { readdirSync, rmSync } from 'node:fs';
import type { Workspace } from '../fingerprint/workspace.js';
import { fromRaw, toRaw } from '../git/raw-path.js';
import { foldersAbove, inDir, isWithin, prefixOf, ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import { inReach } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { statOf } from '../state/stamp.js';
import { tryWriteWhole } from '../state/write-whole.js';

/** Below about this many bytes of listing, git is through the whole tree by the time that Node has started. */
const LARGE_LISTING_BYTES = 1_500_000;
/** Git tries every path against every file. */
const MOST_PATHS = 64;

/**
 * Paths that together hold all that an app reads: the whole repo, less the apps that it has nothing to do with.
 * Undefined where asking git about these alone would gain nothing.
 */
export function vicinityOf({ repo, project, view, tree }: Workspace, app: App): string[] | undefined {
  const { listing } = tree.disk;
  if (listing.bytes.length < LARGE_LISTING_BYTES) return undefined;
  const scopes = [...new Set([...view.closureOf(app.inputs)].flatMap((inputs) => view.scopesOf(inputs)))];
  const overlaps = (dir: string, scope: Scope): boolean =>
    isWithin(scope.path, dir) || (!scope.shallow && inReach(scope, dir));
  const isUnrelated = (dir: string): boolean =>
    listing.hasFolder(toRaw(dir)) && !scopes.some((scope) => overlaps(dir, scope));
  const unrelated = new Set(project.apps.map(({ dir }) => dir).filter(isUnrelated));
  const above = new Set([...unrelated].flatMap(foldersAbove));
  const pathsIn = (folder: string): string[] => {
    const onDisk = statOf(`${repo.root}/${folder}`)?.isDirectory() ? readdirSync(`${repo.root}/${folder}`) : [];
    const names = new Set([...onDisk, ...listing.namesUnder(toRaw(prefixOf(folder))).map(fromRaw)]);
    return [...names]
      .map((name) => inDir(folder, name))
      .flatMap((path) => (unrelated.has(path) || path === '.git' ? [] : above.has(path) ? pathsIn(path) : path));
  };
  const paths = unrelated.size > 0 ? pathsIn(ROOT).sort() : [];
  return paths.length > 0 && paths.length <= MOST_PATHS && !/[\n\ufffd]/.test(paths.join()) ? paths : undefined;
}

/** Tells the launcher what to ask git about when the app's own `bin/ci` is next called. */
export function noteVicinity(workspace: Workspace, app: App): void {
  const file = `${workspace.repo.stateDir}/memo/near/${app.dir}/.paths`;
  const paths = vicinityOf(workspace, app);
  if (paths) tryWriteWhole(file, `${paths.join('\n')}\n`);
  else if (statOf(file)) rmSync(file, { force: true });
}
