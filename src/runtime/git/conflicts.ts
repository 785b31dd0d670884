import { getOrMake } from '../model/get-or-make.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import { textOf } from './file-content.js';
import { git } from './git.js';
import type { Repo } from './repo.js';
import type { WorkingTree } from './working-tree.js';

/** `=======` is left out, since it also underlines a heading. */
const MARKER = /^(?:<{7,}|>{7,}) /gm;

/** The files in which git met a conflict, and which still have its markers, whether or not they have been staged since. */
export async function filesWithMarkers(repo: Repo, tree: WorkingTree, snapshot: Snapshot): Promise<string[]> {
  const listed = await git(repo.root, ['ls-files', '-z', '--unmerged', '--resolve-undo']);
  const sides = new Map<string, Entry[]>();
  for (const [, mode = '', id = '', path = ''] of listed.toString().matchAll(/(100\d+) (\w+) \d\t([^\0]+)/g)) {
    getOrMake(sides, path, () => []).push({ path, mode, id });
  }
  const markersIn = async (entry: Entry): Promise<number> =>
    (await textOf(repo, tree, entry)).match(MARKER)?.length ?? 0;
  const found: string[] = [];
  for (const [path, versions] of sides) {
    const now = snapshot.get(path);
    const count = now?.mode.startsWith('100') && tree.changed.includes(path) ? await markersIn(now) : 0;
    // A page about git, or a fixture, has had markers of its own all along.
    if (count > 0 && count > Math.max(...(await Promise.all(versions.map(markersIn))))) found.push(path);
  }
  return found;
}
