import type { LayeredSnapshot } from '../../git/layered-snapshot.js';
import type { WorkingTree } from '../../git/working-tree.js';
import { MANIFEST_NAMES } from '../../model/layout.js';
import { UserError } from '../../model/user-error.js';

/**
 * What to check for a commit. Until the manifest is staged, the commit holds no scripts to check it with, so the working
 * tree stands in for it, provided that the two agree on every file that the commit changes.
 */
export function snapshotToCheck({ disk }: WorkingTree, staged: LayeredSnapshot, changed: string[]): LayeredSnapshot {
  const manifest = MANIFEST_NAMES.find((name) => disk.get(name));
  if (!manifest || MANIFEST_NAMES.some((name) => staged.get(name))) return staged;
  const partial = changed.find((path) => staged.get(path) && staged.get(path)?.id !== disk.get(path)?.id);
  if (!partial) return disk;
  throw new UserError(
    `${partial} is partly staged, and cannot be checked without ${manifest}. Stage ${manifest} and the scripts, then commit again`,
    1,
  );
}
