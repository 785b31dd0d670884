import type { Stats } from 'node:fs';
import { inDir } from '../model/paths.js';
import { filterOf, leavesOut } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { childrenOf, lstatOf } from '../state/disk.js';
import { diskPath, fromRaw, type RawPath, toRaw } from './raw-path.js';
import type { WorkingTree } from './working-tree.js';

const skippedIn = new WeakMap<WorkingTree, Set<RawPath>>();

/** What git ignores, and what is no input all the same. */
export function skippedPaths(tree: WorkingTree): Set<RawPath> {
  const known =
    skippedIn.get(tree) ?? new Set([...tree.ignored.map((path) => toRaw(path.replace(/\/$/, ''))), ...tree.passedOver]);
  skippedIn.set(tree, known);
  return known;
}

/**
 * Visits the scope's files and folders as they are on disk now, leaving out what `tree` knows to be ignored.
 * Stops, and returns false, as soon as `visit` does.
 */
export function walkScope(
  root: string,
  tree: WorkingTree,
  scope: Scope,
  visit: (path: RawPath, stats: Stats) => boolean,
): boolean {
  const skip = skippedPaths(tree);
  const filter = filterOf(scope);
  const walk = (path: RawPath): boolean => {
    const onDisk = diskPath(root, path);
    const stats = lstatOf(onDisk);
    if (!stats) return true;
    if (!visit(path, stats)) return false;
    if (!stats.isDirectory()) return true;
    return childrenOf(onDisk, 'latin1').every((child) => {
      const inner = inDir(path, child.name);
      const isWanted = child.isDirectory() ? !scope.shallow : (filter?.(fromRaw(inner)) ?? true);
      const isLeftOut = child.name === '.git' || skip.has(inner) || (scope.without && leavesOut(scope, fromRaw(inner)));
      return !isWanted || isLeftOut || walk(inner);
    });
  };
  return skip.has(toRaw(scope.path)) || walk(toRaw(scope.path));
}
