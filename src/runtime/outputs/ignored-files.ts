import type { Stats } from 'node:fs';
import type { View } from '../fingerprint/view.js';
import { POLICY_DIR, STATE_DIR } from '../model/layout.js';
import { isLitter } from '../model/litter.js';
import { foldersAbove, inDir, isWithin, nameOf, ROOT } from '../model/paths.js';
import { inReach, inScope } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { lstatOf, namesIn } from '../state/disk.js';

export type Files = Map<string, Stats>;

/** Never outputs, even inside a folder of outputs. */
const CACHE_NAMES = ['.cache', '__pycache__', '.DS_Store', '.git'];

/** Only `outputs:` makes an output of an install, a cache, a report or a secret. */
export function mayBeOutput(path: string): boolean {
  const name = nameOf(path);
  const isOurs = [STATE_DIR, POLICY_DIR].some((folder) => path.split('/').includes(folder));
  return !isLitter(name) && !/^(?:vendor$|\.env)/.test(name) && !isOurs;
}

/** An incremental compiler's note of what it has written. Without its outputs, it keeps them from being written again. */
export function isBuildInfo(path: string): boolean {
  return /tsbuildinfo/i.test(nameOf(path));
}

interface Walk {
  depth?: number;
  skips?(name: string): boolean;
  /** It stops after this many files. */
  most?: number;
}

/** The files and links at or under the paths that are not git's. Links are not followed. */
export function ignoredFilesAt(root: string, view: View, paths: Iterable<string>, walk: Walk = {}): Files {
  const { depth = Infinity, most = Infinity, skips = (name) => CACHE_NAMES.includes(name) } = walk;
  const files: Files = new Map();
  const visit = (path: string, level: number): void => {
    const stats = lstatOf(`${root}/${path}`);
    if (stats?.isDirectory()) {
      const names = level < depth ? namesIn(`${root}/${path}`) : [];
      for (const name of names) if (files.size < most && !skips(name)) visit(inDir(path, name), level + 1);
    } else if ((stats?.isFile() || stats?.isSymbolicLink()) && !view.snapshot.get(path)) files.set(path, stats);
  };
  for (const path of paths) visit(path, 0);
  return files;
}

export function emptyFoldersAt(root: string, paths: string[]): string[] {
  return paths.flatMap((path) => {
    if (!lstatOf(`${root}/${path}`)?.isDirectory() || CACHE_NAMES.includes(nameOf(path))) return [];
    const inside = namesIn(`${root}/${path}`).map((name) => inDir(path, name));
    return inside.length === 0 ? path : emptyFoldersAt(root, inside);
  });
}

/** The topmost ignored files and folders in the scopes. Under a rule such as `dist/*`, that is `dist`. */
export function ignoredEntriesIn(view: View, scopes: Scope[]): string[] {
  const isAllIgnored = (folder: string): boolean =>
    folder !== ROOT && view.snapshot.digest({ path: folder }) === undefined;
  const entries = view.tree.ignored.map((path) => path.replace(/\/$/, ''));
  const inArea = entries.filter((path) => scopes.some((scope) => inReach(scope, path)));
  const topmost = (path: string): string => {
    const above = foldersAbove(path);
    return above[above.findIndex((folder) => !isAllIgnored(folder)) - 1] ?? path;
  };
  return [...new Set(inArea.filter(mayBeOutput).map(topmost))];
}

/** What `outputs:` matches now: a folder where it names all of one, and otherwise each file. */
export function declaredRoots(root: string, view: View, declared: Scope[]): string[] {
  const entries = view.tree.ignored.map((path) => path.replace(/\/$/, ''));
  return declared.flatMap((scope) => {
    const starts = view.checkout.isIgnored(scope.path)
      ? [scope.path]
      : entries.filter((path) => isWithin(path, scope.path) && (mayBeOutput(path) || inScope(scope, path)));
    return starts.flatMap((start) => {
      const files = [...ignoredFilesAt(root, view, [start]).keys()];
      const matching = files.filter((path) => inScope(scope, path));
      return matching.length === files.length && inScope(scope, `${start}/any`) ? start : matching;
    });
  });
}
