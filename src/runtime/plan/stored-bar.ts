import { lookUp, readPass } from '../cache/store.js';
import { AppFiles } from '../coverage/app-files.js';
import { applyBar } from '../coverage/bar.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Base } from '../git/revisions.js';
import { skipped } from '../model/outcome.js';
import type { Planned } from './plan.js';

/** For a check whose steps have passed: whether the coverage stored with that pass meets the bar. Runs nothing. */
export async function meetsBar(
  workspace: Workspace,
  { check, app }: Planned,
  base: Base,
  view = workspace.view,
): Promise<boolean> {
  // An edited stub leaves the coverage with the pass of the four steps, if it runs them at all.
  const steps = app && lookUp(workspace.repo, app.id, (await view.fingerprint(app.inputs)).id);
  if (!app || !steps?.ok) return true;
  const performed = { outcome: skipped(check, { kind: 'unchanged' }), coverage: readPass(steps)?.coverage };
  return (await applyBar(workspace, new AppFiles(workspace, app, view.snapshot), performed, base)).status !== 'fail';
}
