import { askGit } from './git.js';
import type { Repo } from './repo.js';

const FETCH_TIMEOUT_MS = 10_000;

export interface Upstream {
  remote: string;
  /** The branch's name on that remote. */
  branch: string;
  ahead: number;
}

export interface Refs {
  /** Commits by the ref's full name. */
  commits: Map<string, string>;
  upstream?: Upstream;
}

/** Each remote's URL as it is written, before any `insteadOf`. */
export async function readRemotes(repo: Repo): Promise<Map<string, string>> {
  const output = (await askGit(repo.root, ['config', '-z', '--get-regexp', '^remote\\..*\\.url$'])) ?? '';
  // Of several URLs, git fetches from the first.
  return new Map(
    [...output.matchAll(/remote\.(.*)\.url\n([^\0]*)/g)].reverse().map(([, name, url]) => [`${name}`, `${url}`]),
  );
}

/** In one call: the branches with these names, here and on every remote, and the upstream of `branch`. */
export async function readRefs(repo: Repo, names: string[], branch?: string): Promise<Refs> {
  const patterns = names.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/**/${name}`]);
  const tracking = '%(upstream:remotename) %(upstream:remoteref) %(upstream:track)';
  const args = ['for-each-ref', `--format=%(refname) %(objectname) ${tracking}`, ...patterns, `refs/heads/${branch}`];
  const refs: Refs = { commits: new Map() };
  for (const line of ((await askGit(repo.root, args)) ?? '').split('\n')) {
    const [name = '', commit = '', remote, remoteRef] = line.split(' ');
    refs.commits.set(name, commit);
    // A branch that follows a local one has the remote ".", and nowhere to push.
    if (name !== `refs/heads/${branch}` || !remote || !remoteRef || remote === '.') continue;
    const ahead = Number(/\[ahead (\d+)/.exec(line)?.[1] ?? 0);
    refs.upstream = { remote, branch: remoteRef.replace('refs/heads/', ''), ahead };
  }
  return refs;
}

export function trackingRef(remote: string, branch: string): string {
  return `refs/remotes/${remote}/${branch}`;
}

/** Updates one remote-tracking ref and nothing else. It can neither prompt nor hang. Returns whether it worked. */
export async function fetchBranch(repo: Repo, remote: string, branch: string): Promise<boolean> {
  const only = ['--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-gc'];
  const refspec = `+refs/heads/${branch}:${trackingRef(remote, branch)}`;
  const env = { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };
  const options = { env, detached: true, timeoutMs: FETCH_TIMEOUT_MS };
  return (await askGit(repo.root, ['fetch', '-q', ...only, '--', remote, refspec], options)) !== undefined;
}
