import { type BaseSettings, type Branches, baseBranchOf, baseNames } from './base-branch.js';
import { askGit } from './git.js';
import { trackingRef } from './remotes.js';
import type { Repo } from './repo.js';

/** A commit of the base branch, under the name that messages give it. */
export interface BaseCommit {
  name: string;
  commit: string;
}

/** The base branch of each remote, the primary one first. A remote's default branch counts whatever its name. */
export function remoteTips(branches: Branches, settings?: BaseSettings): BaseCommit[] {
  const { primary, remotes, commits, targets } = branches;
  return [...new Set([primary ?? [], ...remotes.keys()].flat())].flatMap((remote) =>
    [baseBranchOf({ ...branches, primary: remote }, settings)?.name, 'HEAD'].flatMap((branch) => {
      const ref = trackingRef(remote, `${branch}`);
      const commit = commits[ref];
      return commit ? { name: (targets[ref] ?? ref).replace('refs/remotes/', ''), commit } : [];
    }),
  );
}

/** The local base branch. Whoever has it checked out answers for it, so then there is none. */
export function localTips({ commits }: Branches, checkedOut?: string, settings?: BaseSettings): BaseCommit[] {
  const name = baseNames(settings).find((branch) => commits[`refs/heads/${branch}`]);
  return name && name !== checkedOut ? [{ name, commit: commits[`refs/heads/${name}`] as string }] : [];
}

/** The remotes' base branches, or the local one in a repo with no remote. */
export function usualTips(branches: Branches, checkedOut?: string, settings?: BaseSettings): BaseCommit[] {
  return branches.primary ? remoteTips(branches, settings) : localTips(branches, checkedOut, settings);
}

/**
 * The tips, then the commits at which `heads` left them. A tip that is behind what `heads` have merged already is
 * dropped: going back to its content would undo a fix.
 */
export async function withForkPoints(repo: Repo, tips: BaseCommit[], heads: string[]): Promise<BaseCommit[]> {
  const mergeBase = (args: string[]): Promise<string | undefined> => askGit(repo.root, ['merge-base', ...args]);
  const distinct = (all: BaseCommit[]): BaseCommit[] =>
    all.filter(({ commit }, index) => all.findIndex((other) => other.commit === commit) === index);
  const forked = await Promise.all(
    distinct(tips).map(async (tip) => ({ tip, fork: await mergeBase([tip.commit, ...heads]) })),
  );
  const forks = forked.flatMap(({ fork }) => fork ?? []);
  const newest = forks.length > 1 ? await mergeBase(['--independent', ...forks]) : forks[0];
  // A shallow clone may hold no common commit.
  const current = forked.filter(({ fork }) => !fork || newest?.includes(fork));
  return distinct([
    ...current.map(({ tip }) => tip),
    ...current.flatMap(({ tip, fork }) => (fork ? { name: `${tip.name} at ${fork.slice(0, 7)}`, commit: fork } : [])),
  ]);
}
