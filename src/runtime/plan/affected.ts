import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { getOrMake } from '../model/get-or-make.js';
import { OWN_PATHS, REPO_CHECK_PATHS } from '../model/layout.js';
import { ROOT, withinAny } from '../model/paths.js';
import type { Project } from '../model/project.js';
import type { Side } from '../model/reach.js';
import { gitignoreTest, inScope, type PathTest } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { isForDependents } from '../reach/for-dependents.js';
import { type Needy, withDependents, withNeeds } from './select.js';

/** Apps need only their gates here: a dependency has to be built for an app, but not checked. */
export function checksNeeded({ apps, gates }: Project, ids: Iterable<string>): Set<string> {
  const nodes = [...apps.map(({ id, gates }) => ({ id, needs: gates })), ...gates.map(gateNode)];
  return withNeeds(nodes, ids);
}

export function gateNode({ name, needs }: { name: string; needs: string[] }): Needy {
  return { id: name, needs };
}

/** The ids of the gates that an app needs, and of all that those need. */
export function neededByApps(project: Project): Set<string> {
  return checksNeeded(
    project,
    project.apps.flatMap((app) => app.gates),
  );
}

/** What some changed paths do to the apps, and to the gates that those need. Both hold ids. */
interface Effects {
  /** Those that have one of the paths among their inputs, near or far. */
  affected: Set<string>;
  /** Those of them with a dependency that has changed. */
  withChangedNeed: Set<string>;
}

/** Whether the path is in no app, and is neither inert, nor ours, nor the repo check's. */
export function strayTest({ apps, inert }: Project): PathTest {
  const isPlaced = withinAny([...apps.map(({ dir }) => dir), ...OWN_PATHS, ...REPO_CHECK_PATHS]);
  const isInert = gitignoreTest(inert);
  return (path) => !isPlaced(path) && !isInert(path);
}

export async function effectsOf(workspace: Workspace, view: View, paths: string[]): Promise<Effects> {
  if (paths.length === 0) return { affected: new Set(), withChangedNeed: new Set() };
  await view.scan();
  const { apps, project, inputsOf } = workspace;
  const touching = new Map<Scope, string[]>();
  const pathsIn = (scope: Scope): string[] =>
    getOrMake(touching, scope, () => paths.filter((path) => inScope(scope, path)));
  // What named a file no longer leads there once it is gone, so anything may have.
  const isGone = (path: string): boolean => !view.snapshot.get(path);
  const isInApp = withinAny(project.apps.flatMap(({ dir }) => (dir === ROOT ? [] : dir)));
  const hasLostSharedFile = paths.some((path) => isGone(path) && !isInApp(path) && !path.endsWith('.md'));
  const isTouched = (id: string, side: Side): boolean => {
    const [app, inputs] = [apps.get(id), inputsOf(id)];
    const counts = (scope: Scope, path: string): boolean =>
      side === 'own' || !app || !inputs.own.includes(scope) || isForDependents(app, path) || isGone(path);
    return view.scopesOf(inputs, side).some((scope) => pathsIn(scope).some((path) => counts(scope, path)));
  };
  const ids = [...new Set([...apps.keys(), ...neededByApps(project)])];
  const touched = ids.filter((id) => isTouched(id, 'own'));
  const changedNeeds = withDependents(
    ids.map((id) => ({ id, needs: view.dependenciesOf(inputsOf(id), 'dependents') })),
    touched.filter((id) => isTouched(id, 'dependents')),
  );
  const withChangedNeed = ids.filter((id) => view.dependenciesOf(inputsOf(id)).some((need) => changedNeeds.has(need)));
  const affected = new Set([...touched, ...withChangedNeed, ...(hasLostSharedFile ? apps.keys() : [])]);
  return { affected, withChangedNeed: new Set(withChangedNeed) };
}

export async function affectedBy(workspace: Workspace, view: View, paths: string[]): Promise<Set<string>> {
  return (await effectsOf(workspace, view, paths)).affected;
}
