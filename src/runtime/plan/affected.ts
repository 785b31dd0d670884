import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Project } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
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

/** The ids of the apps, and of the gates that they need, that have one of the paths among their inputs, near or far. */
export function affectedBy(workspace: Workspace, view: View, paths: string[]): Set<string> {
  if (paths.length === 0) return new Set();
  const touched = new Map<Scope, boolean>();
  const isTouched = (scope: Scope): boolean => {
    const answer = touched.get(scope) ?? paths.some((path) => inScope(scope, path));
    touched.set(scope, answer);
    return answer;
  };
  const ids = [...new Set([...workspace.apps.keys(), ...neededByApps(workspace.project)])];
  return withDependents(
    ids.map((id) => ({ id, needs: workspace.inputsOf(id).upstream })),
    ids.filter((id) => view.scopesOf(workspace.inputsOf(id)).some(isTouched)),
  );
}
