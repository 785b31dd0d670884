import { askGit, git } from './git.js';
import type { Repo } from './repo.js';

export async function isPartialClone({ root }: Repo): Promise<boolean> {
  return !!(await askGit(root, ['config', '--get-regexp', '^remote\\..*\\.promisor$']));
}

/** In the order of the ids. Undefined for one that git does not have. */
export async function readBlobs(repo: Repo, ids: string[]): Promise<(Buffer | undefined)[]> {
  if (ids.length === 0) return [];
  const output = await git(repo.root, ['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
  let at = 0;
  return ids.map(() => {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('latin1', at, start).split(' ')[2]);
    at = Number.isNaN(size) ? start : start + size + 1;
    return Number.isNaN(size) ? undefined : output.subarray(start, start + size);
  });
}
