import { textOf } from '../git/file-content.js';
import type { Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import { MANIFEST_NAMES } from '../model/layout.js';
import type { Snapshot } from '../model/snapshot.js';

/** By path, the texts to read in place of the disk's. Undefined stands for no file. */
export type Texts = Map<string, string | undefined>;

/**
 * Runs `load` on the files of any snapshot of the checkout. It reads synchronously and git does not, so it runs again
 * until it has read no file from the disk that the snapshot has otherwise.
 */
export async function readAt<T extends { read: Map<string, unknown> }>(
  repo: Repo,
  tree: WorkingTree,
  snapshot: Snapshot,
  load: (texts: Texts) => T,
): Promise<T> {
  const stale = new Set(snapshot.differences(tree.disk));
  const texts: Texts = new Map();
  for (let paths = MANIFEST_NAMES; ; ) {
    for (const path of paths) {
      if (!stale.delete(path)) continue;
      const entry = snapshot.get(path);
      texts.set(path, entry && (await textOf(repo, tree, entry)).replaceAll('\r\n', '\n'));
    }
    const loaded = load(texts);
    paths = [...loaded.read.keys()];
    if (!paths.some((path) => stale.has(path))) return loaded;
  }
}
