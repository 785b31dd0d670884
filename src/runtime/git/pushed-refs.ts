import { askGit } from './git.js';
import type { Repo } from './repo.js';
import { resolveCommit } from './revisions.js';

/** One commit that a push would put at the end of a ref. */
export interface PushedCommit {
  ref: string;
  commit: string;
  /** What the remote's ref holds now, if we have that commit. */
  replaces?: string;
  /** The newest of its ancestors that the remote has already. */
  forkPoint?: string;
}

async function forkPointOf(repo: Repo, commit: string, remote: string, replaces?: string): Promise<string | undefined> {
  const isNamed = (await askGit(repo.root, ['remote']))?.split('\n').includes(remote);
  const known = [isNamed ? `--remotes=${remote}` : '--remotes', ...(replaces ? [replaces] : [])];
  const listed = await askGit(repo.root, ['rev-list', '--boundary', commit, '--not', ...known]);
  const boundary = [...(listed ?? '').matchAll(/^-(\w+)$/gm)].map(([, id]) => id as string);
  if (listed === '') return commit;
  return boundary.length > 1 ? askGit(repo.root, ['merge-base', commit, ...boundary]) : boundary[0];
}

/** Reads what git gives a pre-push hook on stdin. Deletions, and tags of anything but a commit, are left out. */
export async function pushedCommits(repo: Repo, remote: string, lines: string): Promise<PushedCommit[]> {
  const pushed: PushedCommit[] = [];
  for (const [, id = '', ref = '', remoteId = ''] of lines.matchAll(/^.* (\w+) (\S+) (\w+)\r?$/gm)) {
    const resolve = async (name: string): Promise<string | undefined> =>
      /^0+$/.test(name) ? undefined : resolveCommit(repo, name);
    const [commit, replaces] = await Promise.all([resolve(id), resolve(remoteId)]);
    if (commit) pushed.push({ ref, commit, replaces, forkPoint: await forkPointOf(repo, commit, remote, replaces) });
  }
  return pushed;
}
