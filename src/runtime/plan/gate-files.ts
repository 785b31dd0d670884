import type { Workspace } from '../fingerprint/workspace.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { fromRaw, type RawPath } from '../git/raw-path.js';
import { isAbsent } from '../git/working-tree.js';
import { LIB_DIR, RUNTIME_DIR } from '../model/layout.js';
import { withinAny } from '../model/paths.js';
import type { Gate } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { UserError } from '../model/user-error.js';
import { type Baseline, usualBaseline } from './baseline.js';
import { checkoutFinder } from './changed-gates.js';
import type { Selection } from './selection.js';

/** The base branch's tips, then the commits where this branch left them. */
async function snapshotsOf(baseline: Baseline | undefined): Promise<LayeredSnapshot[]> {
  const commits = (await baseline?.commits()) ?? [];
  return Promise.all(commits.map(({ commit }) => (baseline as Baseline).snapshotAt(commit)));
}

/** The paths that have changed, as the command means it. */
async function changedPaths(workspace: Workspace, selection: Selection): Promise<string[]> {
  const { changed, isDiff, phase, view = workspace.view } = selection;
  if (phase === 'changed') return changed;
  const { snapshot } = view;
  // With no diff to go by, the branch's commits count too: one of them may have gone round the hook.
  const bases = await snapshotsOf(selection.baseline ?? (isDiff ? undefined : usualBaseline(workspace)));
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
