import { getOrMake } from '../model/get-or-make.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import { statOf } from '../state/disk.js';
import { textOf } from './file-content.js';
import { askGit, git } from './git.js';
import type { Repo } from './repo.js';
import type { WorkingTree } from './working-tree.js';

/** `=======` is left out, since it also underlines a heading. */
const MARKER = /^(?:<{7,}|>{7,}) /gm;
/** Only a rename or a stash puts a conflict in a file that HEAD lacks, and git's labels then say so. */
const IN_NEW_FILE = /^<{7,} (?:HEAD:|Updated upstream)/m;
const USUAL_MARKER_SIZE = 7;
const LARGEST_SOURCE = 16 * 2 ** 20;

/** The versions that git merged, for each file in which it remembers a conflict. */
async function mergedVersions(repo: Repo): Promise<Map<string, Entry[]>> {
  const listed = await git(repo.root, ['ls-files', '-z', '--unmerged', '--resolve-undo']);
  const sides = new Map<string, Entry[]>();
  for (const [, mode = '', id = '', path = ''] of listed.toString().matchAll(/(100\d+) (\w+) \d\t([^\0]+)/g)) {
    getOrMake(sides, path, () => []).push({ path, mode, id });
  }
  return sides;
}

/** The files in which git met a conflict, and which still have its markers, whether or not they have been staged since. */
export async function filesWithMarkers(repo: Repo, tree: WorkingTree, snapshot: Snapshot): Promise<string[]> {
  const markersIn = async (entry: Entry): Promise<number> =>
    (await textOf(repo, tree, entry)).match(MARKER)?.length ?? 0;
  const found: string[] = [];
  for (const [path, versions] of await mergedVersions(repo)) {
    const now = snapshot.get(path);
    const count = now?.mode.startsWith('100') && tree.changed.includes(path) ? await markersIn(now) : 0;
    // A page about git, or a fixture, has had markers of its own all along.
    if (count > 0 && count > Math.max(...(await Promise.all(versions.map(markersIn))))) found.push(path);
  }
  return found;
}

function countHunks(text: string, size: number): number {
  const markers = text.match(new RegExp(`^(?:<{${size}} |={${size}}$|>{${size}} )`, 'gm')) ?? [];
  const outline = markers.map((marker) => marker[0]).join('');
  return outline.match(/<=+>/g)?.length ?? 0;
}

async function markerSizeOf(repo: Repo, path: string): Promise<number> {
  const answer = await askGit(repo.root, ['check-attr', 'conflict-marker-size', '--', path]);
  return Number(answer?.match(/ (\d+)$/)?.[1]) || USUAL_MARKER_SIZE;
}

/** The changed files that have gained a whole conflict hunk. These outlast git's own record, as after `git reset`. */
export async function filesWithNewHunks(repo: Repo, tree: WorkingTree, snapshot: Snapshot): Promise<string[]> {
  // A submodule's blobs are not in this repo.
  const read = (entry: Entry): Promise<string> => textOf(repo, tree, entry).catch(() => '');
  const found: string[] = [];
  let merged: Map<string, Entry[]> | undefined;
  for (const path of tree.changed) {
    const now = snapshot.get(path);
    const before = tree.head.get(path);
    if (!now?.mode.startsWith('100') || now.id === before?.id || tree.incoming.has(path)) continue;
    if ((statOf(`${repo.root}/${path}`)?.size ?? 0) > LARGEST_SOURCE) continue;
    const text = await read(now);
    if (!text.includes('<<<<<<< ') || !(before || IN_NEW_FILE.test(text))) continue;
    merged ??= await mergedVersions(repo);
    const size = await markerSizeOf(repo, path);
    const earlier = await Promise.all([before ?? [], merged.get(path) ?? []].flat().map(read));
    if (countHunks(text, size) > Math.max(0, ...earlier.map((old) => countHunks(old, size)))) found.push(path);
  }
  return found;
}
