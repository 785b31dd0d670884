import { parentOf, ROOT } from '../model/paths.js';
import { lstatOf } from '../state/disk.js';
import { askGit } from './git.js';
import type { Listing } from './listing.js';
import { diskPath, type RawPath } from './raw-path.js';

interface Flagged {
  /** To be read from the disk, where they may be missing. */
  onDisk: RawPath[];
  /** The topmost files and folders that a sparse checkout leaves out. They count by their index entries. */
  absent: RawPath[];
}

/** `git status` says nothing of assume-unchanged and skip-worktree files, but the tools read them. */
export async function sortFlagged(root: string, { notable }: Listing): Promise<Flagged> {
  const gaps = new Map<RawPath, RawPath | undefined>([[ROOT, undefined]]);
  const gapAt = (path: RawPath): RawPath | undefined => {
    if (!gaps.has(path)) gaps.set(path, gapAt(parentOf(path)) ?? (lstatOf(diskPath(root, path)) ? undefined : path));
    return gaps.get(path);
  };
  const absent = new Set(notable.skipped.flatMap((path) => gapAt(path) ?? []));
  const isSparse = absent.size > 0 && (await askGit(root, ['config', '--bool', 'core.sparseCheckout'])) === 'true';
  if (!isSparse) return { onDisk: [...notable.assumed, ...notable.skipped], absent: [] };
  return { onDisk: [...notable.assumed, ...notable.skipped.filter((path) => !gapAt(path))], absent: [...absent] };
}
