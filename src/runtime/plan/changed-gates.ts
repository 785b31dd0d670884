import type { Workspace } from '../fingerprint/workspace.js';
import { textOf } from '../git/file-content.js';
import type { Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { SkipReason } from '../model/outcome.js';
import type { Gate } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { Snapshot } from '../model/snapshot.js';
import { checkoutFinder } from './gate-files.js';
import { differOnlyInComments } from './inert-comments.js';

const MOST_CHARACTERS = 500_000;

/** Whether each of the files on disk differs from its entry in `before` only in inert comments. */
export async function onlyCommentsChanged(
  repo: Repo,
  tree: WorkingTree,
  before: Snapshot,
  paths: string[],
): Promise<boolean> {
  for (const path of paths) {
    const [old, now] = [before.get(path), tree.disk.get(path)];
    if (!old || old.mode !== now?.mode || !old.mode.startsWith('100')) return false;
    // Git may not have the old content: that of a submodule's file, or of one that was never committed.
    const texts = await Promise.all([old, now].map((entry) => textOf(repo, tree, entry))).catch(() => []);
    const [was, is] = texts.filter((text) => text.length < MOST_CHARACTERS);
    if (is === undefined || !differOnlyInComments(path, was as string, is)) return false;
  }
  return true;
}

/** For `--changed`: why a gate need not run, if it need not. A gate from another repo is judged by that repo's HEAD. */
export function changeJudge(workspace: Workspace): (gate: Gate) => Promise<SkipReason | undefined> {
  const checkoutOf = checkoutFinder(workspace);
  return async (gate) => {
    const { paths, commentOnly } = gate;
    if (!paths) return undefined;
    const { repo, tree } = await checkoutOf(gate);
    if (!repo.gitDir) return undefined;
    const touched = tree.changed.filter((path) => inScope(paths, path));
    if (touched.length === 0) return { kind: 'no-changes' };
    const commentsOnly = commentOnly && (await onlyCommentsChanged(repo, tree, tree.head, touched));
    return commentsOnly ? { kind: 'no-changes', commentsOnly } : undefined;
  };
}
