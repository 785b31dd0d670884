import type { StopSettings } from '../model/project.js';
import type { Revision } from '../model/snapshot.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { type Refs, readRefs, trackingRef } from './remotes.js';
import type { Repo } from './repo.js';
import { type Base, baseAt, headOf, mergeBase, revisionOf, snapshotOfRevision } from './revisions.js';
import type { WorkingTree } from './working-tree.js';

export type BaseSettings = Partial<Pick<StopSettings, 'base_branch_default' | 'primary_remote'>>;

export const USUAL_BASE_BRANCH = 'main';

export interface Branches extends Omit<Refs, 'remotes'> {
  /** URLs by name. */
  remotes: Map<string, string>;
  primary?: string;
}

/** What the base branch may be called, in order of preference. */
export function baseNames(settings: BaseSettings = {}): string[] {
  return [settings.base_branch_default ?? USUAL_BASE_BRANCH, 'HEAD', 'master', 'trunk'];
}

export async function readBranches(repo: Repo, tree: WorkingTree, settings: BaseSettings = {}): Promise<Branches> {
  const refs = await readRefs(repo, baseNames(settings), tree.branch);
  const remotes = new Map(refs.remotes);
  const primary = [settings.primary_remote, 'origin', ...[...remotes.keys()].sort()].find(
    (name) => name && remotes.has(name),
  );
  return { ...refs, remotes, primary };
}

/** The primary remote's base branch, as it was last fetched. */
export function baseBranchOf(
  { primary, commits }: Branches,
  settings?: BaseSettings,
): { name: string; tip: string } | undefined {
  const known = baseNames(settings).map((name) => ({ name, tip: primary && commits[trackingRef(primary, name)] }));
  return known.find((branch): branch is { name: string; tip: string } => Boolean(branch.tip));
}

/** The merge-base of HEAD with `tip`, and its files. Memoised. */
export async function forkPoint(repo: Repo, tree: WorkingTree, tip: string): Promise<Base | undefined> {
  if (tip === tree.commit) return headOf(tree);
  const key = `${tip} ${tree.commit}`;
  const memo = readMemo<Revision & { key: string }>(repo.stateDir, 'base');
  const known = memo?.key === key && (await snapshotOfRevision(repo, tree, { ...memo, commit: tree.commit }));
  if (known) return { commit: memo.commit, snapshot: known };
  const commit = tree.commit && (await mergeBase(repo, tip, tree.commit));
  if (!commit) return undefined;
  const base = await baseAt(repo, tree, commit);
  // A submodule's files at the base depend on what it has checked out.
  if (tree.nested.size === 0) writeMemo(repo.stateDir, 'base', { ...revisionOf(tree, base.snapshot), commit, key });
  return base;
}
