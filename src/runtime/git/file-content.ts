import type { Entry } from '../model/snapshot.js';
import { readBytes } from '../state/disk.js';
import { git } from './git.js';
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

/** The lines of `after` that `before`, a committed entry, does not have. */
export async function addedLines(repo: Repo, tree: WorkingTree, before: Entry, after: Entry): Promise<Set<number>> {
  const target = isOnDisk(tree, after) ? ['--', `:(literal)${after.path}`] : [after.id];
  const options = ['-U0', '--inter-hunk-context=0', '--text', '--no-color', '--no-ext-diff', '--no-textconv'];
  const patch = await git(repo.root, ['diff', ...options, before.id, ...target]);
  const lines = new Set<number>();
  for (const [, start, count = '1'] of patch.toString('latin1').matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)) {
    for (let offset = 0; offset < Number(count); offset++) lines.add(Number(start) + offset);
  }
  return lines;
}
