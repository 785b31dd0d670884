import { diskPath, fromRaw, type RawPath } from '../git/raw-path.js';
import type { WorkingTree } from '../git/working-tree.js';
import { inScope } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { lstatOf } from '../state/disk.js';

export interface WatchedRun {
  before: WorkingTree;
  endedAt: number;
  /** The format steps that passed, each with the files that it was given. */
  formats: { scopes: Scope[]; endedAt: number }[];
  /** Files that were written during the run and kept their content. */
  rewritten: Set<RawPath>;
}

/**
 * The writes that a run has not seen. It has seen what was written to its formatter's files before the formatter
 * ended, whoever wrote it, because lint and the tests came after.
 */
export function unseenWrites(
  root: string,
  run: WatchedRun,
  now: WorkingTree,
  heard: Set<RawPath>,
  previous?: WatchedRun,
): { path: string; isDuringRun: boolean }[] {
  const { disk, startedAt } = run.before;
  return [...new Set([...now.disk.rawDifferences(disk), ...heard])].flatMap((path) => {
    const [was, is] = [disk.blobOf(path), now.disk.blobOf(path)];
    const at = lstatOf(diskPath(root, path))?.ctimeMs ?? 0;
    const isFormatted = run.formats.some(
      ({ scopes, endedAt }) => at <= endedAt && scopes.some((scope) => inScope(scope, fromRaw(path))),
    );
    if (was && is && isFormatted) return [];
    if (was === is) {
      if (!is || at < startedAt) return [];
      // It may have been edited and put back, unless a step writes the same bytes every time.
      if (at <= run.endedAt && run.rewritten.add(path) && previous?.rewritten.has(path)) return [];
    }
    return { path: fromRaw(path), isDuringRun: at <= run.endedAt };
  });
}
