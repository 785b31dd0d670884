import type { Stats } from 'node:fs';
import { digestOf } from '../model/digest.js';
import { statOf } from '../state/disk.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import { askGit, git } from './git.js';
import type { Repo } from './repo.js';
import { narrowFetchFlags } from './version.js';

const FETCH_TIMEOUT_MS = 10_000;

interface Upstream {
  remote: string;
  /** The branch's name on that remote. */
  branch: string;
  ahead: number;
}

export interface Refs {
  /** Each remote's URL as it is written, before any `insteadOf`. */
  remotes: [name: string, url: string][];
  /** Commits by the ref's full name. */
  commits: Record<string, string>;
  /** For a symbolic ref, such as a remote's `HEAD`: the ref that it names. */
  targets: Record<string, string>;
  upstream?: Upstream;
  /** The files in which git keeps all this. Some may not exist. */
  files: string[];
}

const REF_FIELDS =
  '%(refname) %(objectname) %(symref) %(upstream) %(upstream:remotename) %(upstream:remoteref) %(upstream:track)';

async function askRefs({ root, gitDir, commonDir }: Repo, names: string[], branch?: string): Promise<Refs> {
  const own = `refs/heads/${branch}`;
  const patterns = names.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/**/${name}`]);
  const [urls = '', lines] = await Promise.all([
    askGit(root, ['config', '-z', '--get-regexp', '^remote\\..*\\.url$']),
    git(root, ['for-each-ref', `--format=${REF_FIELDS}`, ...patterns, own]),
  ]);
  // Of several URLs, git fetches from the first.
  const remotes = [...urls.matchAll(/remote\.(.*)\.url\n([^\0]*)/g)]
    .reverse()
    .map((match) => match.slice(1) as [string, string]);
  const sought = names.flatMap((name) => [
    `refs/heads/${name}`,
    ...remotes.map(([remote]) => trackingRef(remote, name)),
  ]);
  const kept = ['config', 'packed-refs', 'reftable/tables.list', own, ...sought];
  const commits: Refs['commits'] = {};
  const targets: Refs['targets'] = {};
  let upstream: Upstream | undefined;
  for (const line of `${lines}`.split('\n')) {
    const [name = '', commit = '', target, tracked, remote, remoteRef] = line.split(' ');
    commits[name] = commit;
    if (target) targets[name] = target;
    kept.push(...[target, tracked].flatMap((ref) => ref || []));
    // A branch that follows a local one has the remote ".", and nowhere to push.
    if (name !== own || !remote || !remoteRef || remote === '.') continue;
    const ahead = Number(/\[ahead (\d+)/.exec(line)?.[1] ?? 0);
    upstream = { remote, branch: remoteRef.replace('refs/heads/', ''), ahead };
  }
  return {
    remotes,
    commits,
    targets,
    upstream,
    files: [`${gitDir}/config.worktree`, ...kept.map((name) => `${commonDir}/${name}`)],
  };
}

/** The remotes, the branches with these names here and on them, and the upstream of `branch`. Memoised. */
export async function readRefs(repo: Repo, names: string[], branch?: string): Promise<Refs> {
  const keyOf = (stats: (Stats | undefined)[]): string => digestOf([repo, names, branch, stats.map(stampOf)]);
  const memo = readMemo<{ key: string; refs: Refs }>(repo.stateDir, 'refs');
  if (memo && memo.key === keyOf(memo.refs.files.map(statOf))) return memo.refs;
  const askedAt = Date.now();
  const refs = await askRefs(repo, names, branch);
  const stats = refs.files.map(statOf);
  if (stats.every((it) => !it || settledBefore(it, askedAt)))
    writeMemo(repo.stateDir, 'refs', { key: keyOf(stats), refs });
  return refs;
}

export function trackingRef(remote: string, branch: string): string {
  return `refs/remotes/${remote}/${branch}`;
}

/** Updates one remote-tracking ref and nothing else. It can neither prompt nor hang. Returns whether it worked. */
export async function fetchBranch(repo: Repo, remote: string, branch: string): Promise<boolean> {
  const only = await narrowFetchFlags(repo.root);
  const refspec = `+refs/heads/${branch}:${trackingRef(remote, branch)}`;
  const env = { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };
  const options = { env, detached: true, timeoutMs: FETCH_TIMEOUT_MS };
  return (await askGit(repo.root, ['fetch', '-q', ...only, '--', remote, refspec], options)) !== undefined;
}
