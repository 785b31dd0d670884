import { resolve } from 'node:path';
import { openWorkspace, type Workspace } from '../../fingerprint/workspace.js';
import { readBranches } from '../../git/base-branch.js';
import { localTips, remoteTips, withForkPoints } from '../../git/base-commits.js';
import { type Repo, requireRepo } from '../../git/repo.js';
import { headOf, stagedSnapshot } from '../../git/revisions.js';
import { snapshotToCheck } from '../../hooks/git/unstaged-manifest.js';
import { type Content, hasManifest, planContent } from '../../pipeline/content.js';
import { Baseline } from '../../plan/baseline.js';
import { statOf, tryRead } from '../../state/disk.js';
import { endTrace } from '../../state/trace.js';
import type { Invocation } from '../invocation.js';
import { runAndReport } from '../run-and-report.js';

export const COMMIT_HOOKS = ['pre-commit', 'pre-merge-commit'];

/** Checks what is being committed or pushed, shows the result, and returns the exit code. */
export async function judgeContent(workspace: Workspace, content: Content, { snuff }: Invocation): Promise<number> {
  if (!hasManifest(content)) return 0;
  return runAndReport(workspace, await planContent(workspace, content), { command: `git ${content.action}`, snuff });
}

/** The commits that are being merged. Before `pre-merge-commit`, git names them only in its environment. */
function incomingCommits({ gitDir }: Repo): string[] {
  const named = Object.keys(process.env).flatMap((name) => /^GITHEAD_([\da-f]{40,})$/.exec(name)?.[1] ?? []);
  const squashed = /^commit ([\da-f]{40,})$/m.exec(tryRead(`${gitDir}/SQUASH_MSG`) ?? '')?.[1] ?? [];
  return [named, squashed, tryRead(`${gitDir}/MERGE_HEAD`)?.match(/\w+/g) ?? []].flat();
}

/** The local base branch counts too: what it has is committed already, and a push answers for that. */
function baselineOf(workspace: Workspace, incoming: string[]): Baseline {
  const { repo, tree, project } = workspace;
  return new Baseline(workspace, async () => {
    if (!tree.commit) return [];
    const branches = await readBranches(repo, tree, project.stop);
    const tips = [...remoteTips(branches, project.stop), ...localTips(branches, tree.branch, project.stop)];
    return withForkPoints(repo, tips, [tree.commit, ...incoming]);
  });
}

export async function commitHook(name: string, invocation: Invocation): Promise<number> {
  // The answer depends on the index that git names, and that is new each time.
  endTrace();
  const repo = requireRepo(invocation.root ?? process.cwd());
  const workspace = await openWorkspace(repo, { ...invocation, mayBeBroken: true });
  const { GIT_INDEX_FILE: indexFile } = process.env;
  const snapshot = await stagedSnapshot(repo, workspace.tree, indexFile && resolve(repo.root, indexFile));
  const head = headOf(workspace.tree);
  // The sources that a merge brings in were held to the bar when they were committed.
  const isMerge = name === 'pre-merge-commit' || statOf(`${repo.gitDir}/MERGE_HEAD`);
  const incoming = incomingCommits(repo);
  const changed = snapshot.differences(head.snapshot);
  return judgeContent(
    workspace,
    {
      action: 'commit',
      snapshot: snapshotToCheck(workspace.tree, snapshot, changed),
      head,
      changed,
      base: isMerge ? undefined : head,
      baseline: baselineOf(workspace, incoming),
      mayHoldMerge: incoming.length > 0,
    },
    invocation,
  );
}
