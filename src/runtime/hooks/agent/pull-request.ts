import type { Workspace } from '../../fingerprint/workspace.js';
import type { Branches } from '../../git/base-branch.js';
import { fetchBranch, trackingRef } from '../../git/remotes.js';
import { mergeBase, resolveCommit } from '../../git/revisions.js';
import { digestOf } from '../../model/digest.js';
import { capture } from '../../process/capture.js';
import { unlessJustAsked } from './comparison.js';
import type { Settings } from './settings.js';

const GITHUB = 'github.com';

interface GitHubRepo {
  /** With the port, if it is a web address that has one. */
  host: string;
  api: string;
  owner: string;
  name: string;
}

interface StaleBase {
  number: number;
  /** Such as `origin/main`. */
  ref: string;
  tip: string;
}

/** The API's address comes from the remote's own host and from nowhere else, so no setting can send a token astray. */
export function gitHubRepoOf(url = ''): GitHubRepo | undefined {
  const address = url.includes('://') ? url : url.replace(/^([^/:]+):\/?/, 'ssh://$1/');
  if (!URL.canParse(address)) return undefined;
  const { protocol, host: withPort, hostname, pathname } = new URL(address);
  const [, owner, name] = /^\/([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(pathname) ?? [];
  const host = (protocol.startsWith('http') ? withPort : hostname.toLowerCase()).replace(
    /^(ssh|www)\.(?=github\.com$)/,
    '',
  );
  if (!host || !owner || !name) return undefined;
  // A token travels unencrypted only within this machine.
  const scheme = protocol === 'http:' && /^(localhost|127\.0\.0\.1|\[::1\])$/.test(hostname) ? 'http' : 'https';
  const api = host === GITHUB || host.endsWith('.ghe.com') ? `https://api.${host}` : `${scheme}://${host}/api/v3`;
  return { host, api, owner, name };
}

/** Each variable, with the one host that its token belongs to. */
function tokenHosts(env: NodeJS.ProcessEnv): Record<string, string | undefined> {
  const enterprise = env.GH_HOST === GITHUB ? undefined : env.GH_HOST;
  return {
    GITHUB_TOKEN: env.GITHUB_SERVER_URL?.replace(/^\w+:\/\/|\/$/g, '') || GITHUB,
    GH_TOKEN: GITHUB,
    GH_ENTERPRISE_TOKEN: enterprise,
    GITHUB_ENTERPRISE_TOKEN: enterprise,
  };
}

export function tokenInEnvironment(host: string, env: NodeJS.ProcessEnv): string | undefined {
  return Object.entries(tokenHosts(env)).flatMap(([name, own]) => (own === host && env[name]) || [])[0];
}

async function tokenOfGh(host: string, cwd: string, timeoutMs: number): Promise<string | undefined> {
  // With one of these set, gh would hand it out for any host.
  const env = Object.fromEntries(Object.keys(tokenHosts({})).map((name) => [name, undefined]));
  const { code, stdout } = await capture(['gh', 'auth', 'token', '--hostname', host], {
    cwd,
    env,
    timeoutMs,
    detached: true,
  });
  return code === 0 ? `${stdout}`.trim() : undefined;
}

/** The base of the branch's open pull request, if HEAD lacks some of it. Whatever goes wrong, the answer is none. */
export async function staleBase(
  workspace: Workspace,
  branches: Branches,
  settings: Settings,
): Promise<StaleBase | undefined> {
  const { repo, tree } = workspace;
  const { remotes, primary = '', upstream, commits } = branches;
  const target = gitHubRepoOf(remotes.get(primary));
  const { commit, branch } = tree;
  if (!target || !commit || !branch) return undefined;
  // A branch that was made from origin/main follows it, but is not pushed there.
  const pushed = upstream && !settings.protected_branches.includes(upstream.branch) ? upstream : undefined;
  const head = `${(gitHubRepoOf(remotes.get(pushed?.remote ?? '')) ?? target).owner}:${pushed?.branch ?? branch}`;
  const given = tokenInEnvironment(target.host, process.env);
  const key = digestOf([target, head, commit, upstream, commits, Boolean(given)]);

  const ask = async (): Promise<StaleBase | undefined> => {
    const timeoutMs = Math.ceil(Math.min(settings.github_timeout_seconds, 3600) * 1000);
    const signal = AbortSignal.timeout(timeoutMs);
    const token = given ?? (await tokenOfGh(target.host, repo.root, timeoutMs));
    if (!token) return undefined;
    const response = await fetch(
      `${target.api}/repos/${target.owner}/${target.name}/pulls?state=open&head=${encodeURIComponent(head)}`,
      {
        signal,
        redirect: 'error',
        headers: { authorization: `Bearer ${token}`, accept: 'application/vnd.github+json' },
      },
    );
    const [pull] = (await response.json()) as { number: number; base: { ref: string } }[];
    if (!pull || /[*:]/.test(pull.base.ref) || !(await fetchBranch(repo, primary, pull.base.ref))) return undefined;
    const tip = await resolveCommit(repo, trackingRef(primary, pull.base.ref));
    const common = tip && (await mergeBase(repo, tip, commit));
    return common && common !== tip
      ? { number: Number(pull.number), ref: `${primary}/${pull.base.ref}`, tip }
      : undefined;
  };
  // The error is dropped unread, because one about a malformed header quotes the token.
  return unlessJustAsked(workspace, settings, ['pull-request', key], () => ask().catch(() => undefined));
}
