import { text } from 'node:stream/consumers';
import { openWorkspace, type Workspace } from '../../fingerprint/workspace.js';
import { baseNames, readBranches } from '../../git/base-branch.js';
import { remoteTips, withForkPoints } from '../../git/base-commits.js';
import { type PushedCommit, pushedCommits } from '../../git/pushed-refs.js';
import { requireRepo } from '../../git/repo.js';
import { baseAt } from '../../git/revisions.js';
import { OWN_HOOK_VARIABLE } from '../../hooks/git/install.js';
import { uploadLfsObjects } from '../../hooks/git/lfs.js';
import type { Content } from '../../pipeline/content.js';
import { Baseline } from '../../plan/baseline.js';
import { allowsPush } from '../../policy/enforce.js';
import { isTerminal, printable, STDERR, STDOUT, writeLines } from '../../report/terminal.js';
import type { Invocation } from '../invocation.js';
import { judgeContent } from './commit.js';

/** A push to a base branch answers for all that it changes there, even by going back to an older commit. */
function baselineOf(workspace: Workspace, remote: string, { ref, commit, replaces }: PushedCommit): Baseline {
  const { repo, tree, project } = workspace;
  const branch = ref === 'HEAD' ? `${tree.branch}` : ref.replace('refs/heads/', '');
  return new Baseline(workspace, async () => {
    const branches = await readBranches(repo, tree, project.stop);
    const tips = remoteTips(branches, project.stop);
    const name = `${remote}/${branch}`;
    const isBase = baseNames(project.stop).includes(branch) || tips.some((tip) => tip.name === name);
    if (!isBase) return withForkPoints(repo, tips, [commit]);
    // The remote may be a URL, with a token in it.
    return replaces ? [{ name: branches.remotes.has(remote) ? name : branch, commit: replaces }] : [];
  });
}

async function contentOf(workspace: Workspace, remote: string, pushed: PushedCommit): Promise<Content> {
  const { repo, tree } = workspace;
  const { commit, replaces, forkPoint } = pushed;
  const [head, fork] = [await baseAt(repo, tree, commit), await baseAt(repo, tree, forkPoint ?? null)];
  const replaced = replaces && replaces !== forkPoint ? [await baseAt(repo, tree, replaces)] : [];
  const changed = new Set([fork, ...replaced].flatMap(({ snapshot }) => head.snapshot.differences(snapshot)));
  return {
    action: 'push',
    snapshot: head.snapshot,
    head,
    changed: [...changed],
    // A first push has no commit to measure new code against, and its old code was never held to the bar.
    base: forkPoint ? fork : undefined,
    baseline: baselineOf(workspace, remote, pushed),
    mayHoldMerge: true,
  };
}

const HEAD_ONLY = 'HEAD HEAD HEAD 0';

/** `snuff hook pre-push REMOTE URL`, with git's lines on stdin. */
export async function pushHook(args: string[], invocation: Invocation): Promise<number> {
  const [remote = ''] = args;
  const isOwnHook = Boolean(process.env[OWN_HOOK_VARIABLE]);
  delete process.env[OWN_HOOK_VARIABLE];
  const repo = requireRepo(invocation.root ?? process.cwd());
  const workspace = await openWorkspace(repo, { ...invocation, mayBeBroken: true });
  const given = isTerminal(0) ? '' : await text(process.stdin);
  // A hook manager may not pass the lines on, and a command before ours in the hook may have read them.
  const lines = given || HEAD_ONLY;
  const pushed = await pushedCommits(repo, remote, lines);
  let exitCode = 0;
  for (const one of pushed) {
    const content = await contentOf(workspace, remote, one);
    if (content.changed.length === 0) continue;
    if (!given && remote) writeLines(STDERR, ['git push: stdin names no ref, so HEAD is checked']);
    if (pushed.length > 1) writeLines(STDOUT, [printable(one.ref)]);
    exitCode = Math.max(exitCode, await judgeContent(workspace, content, invocation));
    if (exitCode > 1) break;
  }
  if (exitCode) return exitCode;
  // After the checks, whose passes are what meets the gate `ci`.
  if (!(await allowsPush(workspace, lines))) return 1;
  // We have used up the lines that a later `git lfs pre-push` in the same hook would need.
  if (given && remote && !isOwnHook) await uploadLfsObjects(repo, args, given);
  return 0;
}
