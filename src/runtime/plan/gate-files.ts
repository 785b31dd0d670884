import type { Workspace } from '../fingerprint/workspace.js';
import { forkPoint, readBranches } from '../git/base-branch.js';
import { usualTips } from '../git/base-commits.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { fromRaw, type RawPath } from '../git/raw-path.js';
import { type Repo, repoAt } from '../git/repo.js';
import { isAbsent, readWorkingTree, type WorkingTree } from '../git/working-tree.js';
import { digest } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { LIB_DIR, RUNTIME_DIR } from '../model/layout.js';
import { withinAny } from '../model/paths.js';
import type { Gate } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { UserError } from '../model/user-error.js';
import { usualBaseline } from './baseline.js';
import type { Selection } from './selection.js';

/** Gives the repo that a gate comes from, and its files. */
export function checkoutFinder(workspace: Workspace): (gate: Gate) => Promise<{ repo: Repo; tree: WorkingTree }> {
  const trees = new Map<string, Promise<WorkingTree>>();
  return async ({ foreignRoot: root }) => {
    if (!root) return workspace;
    const repo = { ...repoAt(root), stateDir: `${workspace.repo.stateDir}/nested/${digest(root)}` };
    return { repo, tree: await getOrMake(trees, root, () => readWorkingTree(repo)) };
  };
}

/** The base branch's content: at its tips, and where this branch left them. */
async function baseSnapshots(workspace: Workspace, { baseline: given, isDiff }: Selection): Promise<LayeredSnapshot[]> {
  const { repo, tree, project } = workspace;
  if (!given && isDiff) return [];
  if (!given && tree.incoming.size === 0) {
    // The usual case has a memo, so that an idle run starts no further git.
    const tips = usualTips(await readBranches(repo, tree, project.stop), tree.branch, project.stop);
    const [tip, ...others] = new Set(tips.map(({ commit }) => commit));
    const fork = tip && others.length === 0 && (await forkPoint(repo, tree, tip));
    if (fork) return [fork.snapshot];
  }
  const baseline = given ?? usualBaseline(workspace);
  return Promise.all((await baseline.commits()).map(({ commit }) => baseline.snapshotAt(commit)));
}

/** The paths that have changed, as the command means it. */
async function changedPaths(workspace: Workspace, selection: Selection): Promise<string[]> {
  const { changed, isDiff, phase, view = workspace.view } = selection;
  if (phase === 'changed') return changed;
  const { snapshot } = view;
  // With no diff to go by, the branch's commits count too: one of them may have gone round the hook.
  const bases = await baseSnapshots(workspace, selection);
  const [first, ...others] = bases.map((base) => new Set(snapshot.differences(base)));
  if (!first) return changed;
  // A file that is as the base branch has it came with a merge, or was changed there since.
  const isOwn = (path: string): boolean => first.has(path) && others.every((paths) => paths.has(path));
  return (isDiff ? changed : [...first]).filter(isOwn);
}

/** What `{files}` stands for in each gate that has it, by name. Paths are from the root of the gate's repo. */
export async function gateFiles(workspace: Workspace, selection: Selection): Promise<Map<string, RawPath[]>> {
  const { view = workspace.view, force } = selection;
  const checkoutOf = checkoutFinder(workspace);
  let ownChanges: string[] | undefined;
  const filesOf = async (gate: Gate): Promise<RawPath[]> => {
    const { repo, tree } = await checkoutOf(gate);
    if (!repo.gitDir) throw new UserError(`${gate.name}: {files} needs git. Run git init, or name the files in run:`);
    const paths = gate.paths as Scope;
    ownChanges ??= force ? [] : await changedPaths(workspace, selection);
    const changed = new Set((gate.foreignRoot ? tree.changed : ownChanges).filter((path) => inScope(paths, path)));
    if (changed.size === 0 && !force) return [];
    const isForeign = withinAny([RUNTIME_DIR, LIB_DIR, ...[...tree.nested.keys()].map(fromRaw)]);
    // The scratch checkout has what a sparse one leaves out.
    const isThere = (path: string): boolean => !isForeign(path) && (!!selection.view || !isAbsent(tree, path));
    return (gate.foreignRoot ? tree.disk : view.snapshot).blobs(paths).flatMap(([raw, blob]) => {
      const path = fromRaw(raw);
      return (force || changed.has(path)) && blob.startsWith('100') && isThere(path) ? raw : [];
    });
  };
  const files = new Map<string, RawPath[]>();
  for (const gate of workspace.project.gates) if (gate.withFiles) files.set(gate.name, await filesOf(gate));
  return files;
}
