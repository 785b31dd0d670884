import { readPass } from '../cache/store.js';
import { AppFiles } from '../coverage/app-files.js';
import { shortOfBar } from '../coverage/bar.js';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { FailReason } from '../model/outcome.js';
import type { Coverage } from '../model/pass.js';
import { standingOf } from './standing.js';
import type { CoverageTask, PlannedCheck } from './task.js';

/** Why the bar is not met. Without `measured`, the coverage is that of the tests' pass for this content. */
export async function judgeBar(
  workspace: Workspace,
  view: View,
  { app, base, tests, sources, untested = [] }: CoverageTask,
  measured?: Coverage,
): Promise<FailReason | undefined> {
  const { id } = await view.fingerprint(app.inputs);
  const passes = measured ? [] : tests.map((test) => readPass(standingOf(workspace.repo, test, id).verdict));
  const pass = passes.findLast((one) => one?.ok);
  // An edited stub need not run the tests at all.
  if (!measured && !pass && tests.length > 0) return undefined;
  const coverage = measured ?? pass?.coverage ?? {};
  const short = await shortOfBar(workspace, new AppFiles(workspace, app, view.snapshot), coverage, base, sources);
  if (short?.kind !== 'coverage' || short.bar === 'changed-lines') return short;
  // Where a whole file has to be covered and none of it is, the test to add is of more use than its lines.
  const isWhole = (path: string): boolean => short.bar !== 'added-lines' || !base.snapshot.get(path);
  const missing = short.shortfalls.flatMap(
    ({ path, percent }) => (!percent?.lines && isWhole(path) && untested.find((one) => one.path === path)) || [],
  );
  return missing.length === short.shortfalls.length ? { kind: 'untested', sources: missing } : short;
}

/** For a check whose steps have passed. Runs nothing. */
export async function meetsBar(workspace: Workspace, view: View, { due }: PlannedCheck): Promise<boolean> {
  const bar = due.find((task) => task.kind === 'coverage');
  return !bar || !!bar.allowFail || !(await judgeBar(workspace, view, bar));
}
