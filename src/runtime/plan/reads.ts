import { namedTools } from '../fingerprint/direct-inputs.js';
import { setVariables } from '../fingerprint/variables.js';
import type { View } from '../fingerprint/view.js';
import type { Inputs } from '../model/check.js';
import type { Read } from '../model/explanation.js';
import { isWithin, ROOT, relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { Side } from '../model/reach.js';
import { isForDependents } from '../reach/for-dependents.js';

/** What the scan has added to an app's inputs. A file of the app is given relative to it, and any other from `/`. */
export function readsOf(view: View, { dir, inputs }: App): Read[] {
  const { paths = [], apps = [], variables = [], programs = [], ignored = [] } = view.reachOf(inputs) ?? {};
  const local = view.localInputsOf(inputs).sources;
  const tools = namedTools(view, inputs, 'own').map(({ name }) => name);
  const read = (kind: Read['kind'], name: string, by: string): Read => ({
    kind,
    name,
    namedIn: !by ? undefined : isWithin(by, dir) ? relativeTo(dir, by) : `/${by}`,
  });
  return [
    ...paths.flatMap(([scope, by]) =>
      view.snapshot.digest(scope) ? read('path', scope.path === ROOT ? '/' : `/${scope.path}`, by) : [],
    ),
    ...apps.flatMap(([id, by]) => (inputs.upstream.includes(id) ? [] : read('app', id, by))),
    ...variables.flatMap(([name, by]) => setVariables([name]).map((set) => read('variable', set, by))),
    ...programs.flatMap(([name, by]) => (tools.includes(name) ? read('program', name, by) : [])),
    ...local.map((name) => read('ignored file', `/${name}`, ignored.find(([{ entry }]) => entry === name)?.[1] ?? '')),
  ];
}

/** Every file that counts in a check's fingerprint, its dependencies' too. */
export function inputFilesOf(view: View, apps: Map<string, App>, inputs: Inputs): string[] {
  const filesOf = (one: Inputs): string[] => {
    const side: Side = one === inputs ? 'own' : 'dependents';
    const app = side === 'dependents' && one.scanned !== undefined ? apps.get(one.scanned) : undefined;
    const listed = view.scopesOf(one, side).flatMap((scope) => {
      const paths = view.snapshot.entries(scope).map(({ path }) => path);
      return app && one.own.includes(scope) ? paths.filter((path) => isForDependents(app, path)) : paths;
    });
    return [...listed, ...view.foundFor(one, side).unseen, ...view.localInputsOf(one, side).files];
  };
  return [...new Set([...view.closureOf(inputs)].flatMap(filesOf))].sort();
}
