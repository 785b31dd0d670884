import type { Workspace } from '../../fingerprint/workspace.js';
import { type Branches, baseBranchOf, baseNames, forkPoint, USUAL_BASE_BRANCH } from '../../git/base-branch.js';
import { type BaseCommit, usualTips } from '../../git/base-commits.js';
import { fetchBranch, trackingRef } from '../../git/remotes.js';
import { type Base, headOf, resolveCommit } from '../../git/revisions.js';
import { digest } from '../../model/digest.js';
import { UserError } from '../../model/user-error.js';
import { readMemo, writeMemo } from '../../state/memo.js';
import { endTrace, traceExpiry } from '../../state/trace.js';
import type { Settings } from './settings.js';

/** How long a question to the network that led to nothing is not asked again. */
const QUIET_MS = 300_000;

interface Comparison {
  /** Absent when there is no base, so that everything has to be checked. */
  ref?: string;
  /** What the coverage bar measures from. */
  base: Base;
  /** The branches whose failures are not this one's. */
  tips: BaseCommit[];
}

/** Asks, unless the same `key` came to nothing a moment ago. It keeps the network out of an unchanged stop. */
export async function unlessJustAsked<T>(
  { repo }: Workspace,
  settings: Settings,
  [topic, key]: [string, string],
  ask: () => Promise<T>,
): Promise<T | undefined> {
  const last = readMemo<{ key: string; at: number }>(repo.stateDir, topic);
  if (!settings.alwaysFetch && last?.key === key && Math.abs(Date.now() - last.at) < QUIET_MS) {
    traceExpiry(last.at + QUIET_MS);
    return undefined;
  }
  endTrace();
  const answer = await ask();
  writeMemo(repo.stateDir, topic, { key: answer ? '' : key, at: Date.now() });
  return answer;
}

async function namedTip(
  { repo }: Workspace,
  { remotes }: Branches,
  ref: string,
  alwaysFetch: boolean,
): Promise<string> {
  const name = ref.replace(/^refs\/remotes\//, '');
  const [remote] = [...remotes.keys()].filter((it) => name.startsWith(`${it}/`)).sort((a, b) => b.length - a.length);
  let tip = await resolveCommit(repo, ref);
  if (remote && (alwaysFetch || !tip) && (await fetchBranch(repo, remote, name.slice(remote.length + 1)))) {
    tip = await resolveCommit(repo, ref);
  }
  if (!tip) throw new UserError(`POST_TURN_BASE_REF: no commit is named "${ref}". Fetch it, or name another`);
  return tip;
}

async function defaultTip(
  workspace: Workspace,
  branches: Branches,
  settings: Settings,
): Promise<(string | undefined)[]> {
  const { repo } = workspace;
  const { primary, remotes } = branches;
  if (!primary) return [];
  const { name: known, tip } = baseBranchOf(branches, settings) ?? {};
  // A repo whose default branch has another name than the usual one has no use for a fetch of `main`.
  const isMissing =
    !known || (known !== settings.base_branch_default && settings.base_branch_default !== USUAL_BASE_BRANCH);
  const wanted = isMissing ? settings.base_branch_default : known;
  const key = `${remotes.get(primary)} ${wanted}`;
  const fetch = () => fetchBranch(repo, primary, wanted);
  if (
    (isMissing || settings.alwaysFetch) &&
    (await unlessJustAsked(workspace, settings, ['fetch', digest(key)], fetch))
  ) {
    return [`${primary}/${wanted}`, await resolveCommit(repo, trackingRef(primary, wanted))];
  }
  return known ? [`${primary}/${known}`, tip] : [];
}

/** Where this branch left the base branch. */
export async function compare(workspace: Workspace, branches: Branches, settings: Settings): Promise<Comparison> {
  const { tree } = workspace;
  const { baseRef } = settings;
  const [ref, remoteTip] = baseRef
    ? [baseRef, await namedTip(workspace, branches, baseRef, settings.alwaysFetch)]
    : await defaultTip(workspace, branches, settings);
  // A local branch may hold commits that nothing has checked, so it serves the coverage bar but selects nothing.
  const tip = remoteTip ?? baseNames(settings).flatMap((name) => branches.commits[`refs/heads/${name}`] ?? [])[0];
  const base = tip && (await forkPoint(workspace.repo, tree, tip));
  const chosen = ref && remoteTip && !ref.endsWith('/HEAD') ? [{ name: ref, commit: remoteTip }] : [];
  const tips = baseRef ? chosen : [...chosen, ...usualTips(branches, tree.branch, settings)];
  return base ? { ref: remoteTip && ref, base, tips } : { base: headOf(tree), tips };
}
