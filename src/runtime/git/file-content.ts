import type { Stats } from 'node:fs';
import type { Entry } from '../model/snapshot.js';
import { readBytes, statOf, tryRead } from '../state/disk.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import { git } from './git.js';
import { toRaw } from './raw-path.js';
import { readBlobs } from './read-blobs.js';
import type { Repo } from './repo.js';
import type { WorkingTree } from './working-tree.js';

function isOnDisk(tree: WorkingTree, entry: Entry): boolean {
  return tree.disk.get(entry.path)?.id === entry.id;
}

/** The text of an entry of any snapshot of the checkout. */
export async function textOf(repo: Repo, tree: WorkingTree, entry: Entry): Promise<string> {
  const bytes = isOnDisk(tree, entry)
    ? readBytes(`${repo.root}/${entry.path}`)
    : await git(repo.root, ['cat-file', 'blob', entry.id]);
  return new TextDecoder().decode(bytes);
}

/** Whether a file with these stats is surely the one that the tree's snapshot of the disk holds. */
export function isAsListed({ startedAt, hashedAs }: WorkingTree, path: string, stats: Stats): boolean {
  return settledBefore(stats, startedAt) || hashedAs.get(toRaw(path)) === stampOf(stats);
}

/** An entry's text, and whether the file has surely not moved since it was listed. Undefined when neither the disk nor git has it. */
export async function readEntry(
  repo: Repo,
  tree: WorkingTree,
  entry: Entry,
): Promise<{ text: string; isSure: boolean } | undefined> {
  const text = await textOf(repo, tree, entry).catch(() => undefined);
  if (text === undefined) return undefined;
  const stats = statOf(`${repo.root}/${entry.path}`);
  return { text, isSure: !isOnDisk(tree, entry) || (!!stats && isAsListed(tree, entry.path, stats)) };
}

/** With LF line ends. Empty for no entry, and undefined for one that is no plain file or that git does not have. */
export async function textsOf(
  repo: Repo,
  tree: WorkingTree,
  entries: (Entry | undefined)[],
): Promise<(string | undefined)[]> {
  const ids = entries.flatMap((entry) => (entry && !isOnDisk(tree, entry) ? entry.id : []));
  const stored = new Map((await readBlobs(repo, ids)).map((bytes, at) => [ids[at], bytes]));
  return entries.map((entry) => {
    if (!entry?.mode.startsWith('100')) return entry ? undefined : '';
    const text = isOnDisk(tree, entry) ? tryRead(`${repo.root}/${entry.path}`) : stored.get(entry.id)?.toString();
    return text?.replace(/^\uFEFF|\r(?=\n)/g, '');
  });
}

/** The numbers of the lines that one change takes from the old text, and of those that it puts in the new. */
export interface Hunk {
  removed: number[];
  added: number[];
}

/** What turns `before`, a committed entry, into `after`. `flags` are for `git diff`. */
export async function hunksBetween(
  repo: Repo,
  tree: WorkingTree,
  before: Entry,
  after: Entry,
  flags: string[] = [],
): Promise<Hunk[]> {
  const target = isOnDisk(tree, after) ? ['--', `:(literal)${after.path}`] : [after.id];
  const options = ['-U0', '--inter-hunk-context=0', '--text', '--no-color', '--no-ext-diff', '--no-textconv'];
  const patch = await git(repo.root, ['diff', ...options, ...flags, before.id, ...target]);
  const range = (start = '', count = '1'): number[] =>
    Array.from({ length: Number(count) }, (_, offset) => Number(start) + offset);
  return [...patch.toString('latin1').matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map((found) => ({
    removed: range(found[1], found[2]),
    added: range(found[3], found[4]),
  }));
}

/** The lines of `after` that `before`, a committed entry, does not have. */
export async function addedLines(repo: Repo, tree: WorkingTree, before: Entry, after: Entry): Promise<Set<number>> {
  return new Set((await hunksBetween(repo, tree, before, after)).flatMap(({ added }) => added));
}
