import type { Branches } from '../../git/base-branch.js';
import { askGit } from '../../git/git.js';
import { trackingRef } from '../../git/remotes.js';
import { digestOf } from '../../model/digest.js';
import { POLICY_DIR } from '../../model/layout.js';
import { isWithin } from '../../model/paths.js';
import { shellQuote } from '../../model/shell-quote.js';
import { policyDenies } from '../../policy/decide.js';
import { fileList, fitted } from '../../report/hook-reason.js';
import { tryRead } from '../../state/disk.js';
import { endTrace } from '../../state/trace.js';
import type { Finding } from './block-rule.js';
import { logEvent } from './hook-state.js';
import { staleBase } from './pull-request.js';
import type { Settings } from './settings.js';
import { contentOf, type Turn } from './turn.js';
import { isOwnWhole, isPersonsTime } from './turn-work.js';

function finding(summary: string, about: unknown, ...lines: string[]): Finding {
  return { summary, identity: digestOf([summary, about]), reason: fitted(`snuff: ${lines.join('\n')}`) };
}

/** Codex's sandbox keeps `.git` read-only. Only its transcript says whether the session has one. */
function isSandboxed({ call: { agent, payload } }: Turn): boolean {
  const transcript = agent === 'codex' ? tryRead(`${payload.transcript_path}`) : undefined;
  return /^(read-only|workspace-write)$/.test(
    `${transcript?.match(/(?<="sandbox_policy":\{"type":")[\w-]+/g)?.at(-1)}`,
  );
}

/** Whether a push would publish a commit from before the turn. An amend or a rebase keeps the author's date. */
async function holdsOthersCommits({ workspace, work }: Turn, { upstream }: Branches): Promise<boolean> {
  if (!work || !upstream?.ahead) return false;
  const { note } = work;
  const range = `${trackingRef(upstream.remote, upstream.branch)}..HEAD`;
  const log = await askGit(workspace.repo.root, ['log', '--format=%H %at', range, '--']);
  return [...`${log}`.matchAll(/(\w+) (\d+)/g)].some(
    ([, id, time]) => id === note.start.commit || isPersonsTime(note, Number(time) * 1000),
  );
}

/** The first of uncommitted, unpushed and needs-rebase that the agent may do something about. */
export async function judgeBranch(turn: Turn, branches: Branches, settings: Settings): Promise<Finding | undefined> {
  const { workspace, work } = turn;
  const { repo, tree } = workspace;
  const { branch, commit } = tree;
  const { upstream } = branches;
  const mayAsk = async (gate: string, action: string, names: (string | undefined)[]): Promise<boolean> => {
    const shared = names.find((name) => name && settings.protected_branches.includes(name));
    const why = shared
      ? 'protected_branch'
      : isSandboxed(turn)
        ? 'sandbox'
        : (await policyDenies(repo, action)) && 'policy_denies';
    // Receipts are read where the trace does not see it.
    if (!shared) endTrace();
    if (why) logEvent(repo, 'skipped', { gate, why, branch: shared ?? branch });
    return !why;
  };

  const dirty = tree.changed.filter((path) => !isWithin(path, POLICY_DIR) && (!work || isOwnWhole(work, path)));
  if (settings.gate_uncommitted_changes && dirty.length > 0 && (await mayAsk('uncommitted', 'commit', [branch]))) {
    const ask = `there are uncommitted changes in ${repo.root}. Commit your work; if a change is not yours, leave it and say so.`;
    return finding('uncommitted changes', contentOf(workspace), ask, ...fileList(dirty));
  }
  if (await holdsOthersCommits(turn, branches)) return undefined;
  if (
    settings.gate_unpushed_commits &&
    upstream?.ahead &&
    (await mayAsk('unpushed', 'push', [branch, upstream.branch]))
  ) {
    const { remote, ahead, branch: theirs } = upstream;
    const command = `git push ${shellQuote(remote)} ${shellQuote(`HEAD:${theirs}`)}`;
    return finding(
      'unpushed commits',
      commit,
      `${branch} has unpushed commits: it is ${ahead} ahead of ${remote}/${theirs}. Run: ${command}`,
    );
  }
  const asks = settings.gate_pr_rebase && !settings.protected_branches.includes(`${branch}`);
  const stale = asks && (await staleBase(workspace, branches, settings));
  if (!stale || !(await mayAsk('rebase', 'push', []))) return undefined;
  const commands = `git rebase ${shellQuote(stale.ref)}, check the result, then git push --force-with-lease`;
  return finding(
    'needs a rebase',
    stale,
    `pull request #${stale.number} is behind its base, ${stale.ref}. Run: ${commands}`,
  );
}
