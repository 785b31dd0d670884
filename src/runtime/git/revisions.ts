import { ROOT } from '../model/paths.js';
import type { PathTest } from '../model/scope.js';
import type { Revision } from '../model/snapshot.js';
import { UserError } from '../model/user-error.js';
import { askGit, type GitOptions, git } from './git.js';
import type { LayeredSnapshot, Overlay } from './layered-snapshot.js';
import { fromRaw, toRaw } from './raw-path.js';
import type { Repo } from './repo.js';
import { blobOrNull } from './status.js';
import type { WorkingTree } from './working-tree.js';

/** A commit and its files. A null commit is the empty start of history. */
export interface Base {
  commit: string | null;
  snapshot: LayeredSnapshot;
}

export function headOf(tree: WorkingTree): Base {
  return { commit: tree.commit, snapshot: tree.head };
}

async function treeish(root: string, commit: string | null): Promise<string> {
  return commit ?? (await git(root, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })).toString().trim();
}

async function rawDiff(root: string, command: string, args: string[], options?: GitOptions): Promise<Overlay> {
  const output = await git(root, [command, '-r', '-z', '--no-renames', '--ignore-submodules=none', ...args], options);
  const changes: Overlay = new Map();
  for (const [, mode, id, path] of output.toString('latin1').matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]+)\0/g)) {
    changes.set(path as string, blobOrNull(mode, id));
  }
  return changes;
}

/** HEAD with `changes`. A submodule's files are known only when it is pinned to the commit that it has checked out. */
function headWith(tree: WorkingTree, changes: Overlay): LayeredSnapshot {
  const all = new Map(changes);
  for (const [folder, inner] of tree.nested) {
    if (!changes.has(folder)) continue;
    const isCheckedOut = changes.get(folder)?.endsWith(` ${inner.commit}`);
    for (const [path, blob] of inner.head.blobs({ path: ROOT })) {
      if (!all.has(`${folder}/${path}`)) all.set(`${folder}/${path}`, isCheckedOut ? blob : null);
    }
  }
  return tree.head.with(all);
}

export async function baseAt(repo: Repo, tree: WorkingTree, commit: string | null): Promise<Base> {
  if (commit === tree.commit) return headOf(tree);
  const ends = [await treeish(repo.root, tree.commit), await treeish(repo.root, commit)];
  return { commit, snapshot: headWith(tree, await rawDiff(repo.root, 'diff-tree', ends)) };
}

/** What a commit would hold. `git commit -a` and `git commit <path>` use an index file of their own. */
export async function stagedSnapshot(repo: Repo, tree: WorkingTree, indexFile?: string): Promise<LayeredSnapshot> {
  if (!indexFile || indexFile === `${repo.gitDir}/index`) return headWith(tree, tree.staged());
  const args = ['--cached', '--ita-invisible-in-index', await treeish(repo.root, tree.commit)];
  return headWith(tree, await rawDiff(repo.root, 'diff-index', args, { env: { GIT_INDEX_FILE: indexFile } }));
}

/** The commit that a name stands for. */
export async function resolveCommit(repo: Repo, name: string): Promise<string | undefined> {
  // Git would read it as a flag, and rev-parse has --end-of-options only from 2.30 on.
  if (name.startsWith('-')) return undefined;
  return askGit(repo.root, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
}

export function mergeBase(repo: Repo, one: string, other: string): Promise<string | undefined> {
  return askGit(repo.root, ['merge-base', '--end-of-options', one, other]);
}

/** Where HEAD left `ref`, or `ref` itself when a shallow clone holds no common commit. */
export async function baseSince(repo: Repo, tree: WorkingTree, ref: string): Promise<Base> {
  const commit = await resolveCommit(repo, ref);
  if (!commit) throw new UserError(`--since: no commit is named "${ref}". Fetch it, or name another`);
  return baseAt(repo, tree, (tree.commit && (await mergeBase(repo, commit, tree.commit))) || commit);
}

/** `snapshot` in a form that can be stored, limited to the paths that `keeps` accepts. */
export function revisionOf(tree: WorkingTree, snapshot: LayeredSnapshot, keeps: PathTest = () => true): Revision {
  const paths = snapshot.rawDifferences(tree.head).filter((path) => keeps(fromRaw(path)));
  const changes = Object.fromEntries(paths.map((path) => [fromRaw(path), snapshot.blobOf(path) ?? null]));
  return { commit: tree.commit, changes };
}

/** Undefined when git no longer has the revision's commit. */
export async function snapshotOfRevision(
  repo: Repo,
  tree: WorkingTree,
  { commit, changes }: Revision,
): Promise<LayeredSnapshot | undefined> {
  if (commit && commit !== tree.commit && !(await resolveCommit(repo, commit))) return undefined;
  const { snapshot } = await baseAt(repo, tree, commit);
  return snapshot.with(new Map(Object.entries(changes).map(([path, blob]) => [toRaw(path), blob])));
}
