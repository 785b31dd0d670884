import { resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { type Check, DEFAULT_TIMEOUT_SECONDS, type Inputs, type Phase, type Step } from '../model/check.js';
import { POLICY_DIR, REPO_CHECK_ID } from '../model/layout.js';
import { positiveVariable } from '../model/numbers.js';
import { ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';

const CI_STEPS = ['format', 'lint', 'build', 'test'];

export function timeoutOf(own?: number): number {
  return own ?? positiveVariable('SNUFF_TIMEOUT') ?? DEFAULT_TIMEOUT_SECONDS;
}

export function appStep(root: string, app: App, name: string, args: string[] = []): Step {
  return {
    name,
    argv: [`${root}/${app.scripts}/${name}`, ...args],
    cwd: resolve(root, app.dir),
    timeoutSeconds: timeoutOf(app.timeout),
    tidies: /^(format|lint)$/.test(name) && args.length === 0 && app.coverage !== 'off' ? app.inputs.own : undefined,
    measuresCoverage: name === 'test' && app.coverage !== 'off',
  };
}

export function appCheck(app: App, steps: Step[], inputs?: Inputs): Check {
  return { id: app.id, kind: 'app', inputs, needs: [], after: app.needs, locks: app.lock ? [app.lock] : [], steps };
}

/** The four steps, under the app's sentinel. */
export function ciCheck(root: string, app: App): Check {
  return appCheck(
    app,
    CI_STEPS.map((name) => appStep(root, app, name)),
    app.inputs,
  );
}

/** What the root runs for an app's `ci`: the four steps, or the app's own stub once someone has edited it. */
export function rootCiCheck(root: string, app: App, stubArgs: string[] = []): Check {
  if (!app.editedStubs.includes('ci')) return ciCheck(root, app);
  // The stub may do more than the four steps, so their pass must not stand in for its own.
  const inputs = { ...app.inputs, settings: `${app.inputs.settings} stub` };
  const step = appStep(root, app, 'ci', stubArgs);
  return appCheck(app, [{ ...step, timeoutSeconds: step.timeoutSeconds * CI_STEPS.length }], inputs);
}

/** The checks whose passes a failure of the app's steps outranks. */
export function sentinelsOf(root: string, app: App): Check[] {
  return [ciCheck(root, app), ...(app.editedStubs.includes('ci') ? [rootCiCheck(root, app)] : [])];
}

export const WHOLE_TREE: Inputs = {
  own: [{ path: ROOT, without: [POLICY_DIR] }],
  shared: [],
  upstream: [],
  settings: '',
  dir: ROOT,
  files: ['bin/_root-tests', 'tests/run'],
  variables: [],
  tools: [],
};

/** `bin/_root-tests`, or `bin/_root-changed`. It has no steps when the script would find nothing to run. */
export function repoCheck({ repo, project, view }: Workspace, phase: Phase, snapshot = view.snapshot): Check {
  const id = phase === 'changed' ? '_root-changed' : REPO_CHECK_ID;
  const candidates = [snapshot.get('tests/run'), ...snapshot.entries({ path: 'checks', shallow: true })];
  const hasWork =
    project.repoCheck?.edited ||
    (phase === 'changed' && project.repoCheck?.changedEdited) ||
    candidates.some((entry) => entry && entry.mode !== '100644');
  const step = { name: id, argv: [`${repo.root}/bin/${id}`], cwd: repo.root, timeoutSeconds: timeoutOf() };
  const inputs = phase === 'ci' && hasWork ? WHOLE_TREE : undefined;
  return { id, kind: 'repo', inputs, needs: [], after: [], locks: [], steps: hasWork ? [step] : [] };
}
