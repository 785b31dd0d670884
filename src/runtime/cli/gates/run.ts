import { PhaseRun } from '../../apps/phase-run.js';
import { checkIds, type GateRequest, planGates } from '../../apps/plan-gates.js';
import type { Workspace } from '../../fingerprint/workspace.js';
import { readLastRun } from '../../history/last-run.js';
import type { FinishedRun } from '../../history/record-run.js';
import { UserError } from '../../model/user-error.js';
import { selectGates } from '../../plan/select-gates.js';
import { noteGates } from '../../policy/ci-gate.js';
import { gateProgress } from '../../report/gate-progress.js';
import { silentProgress } from '../../report/progress.js';
import type { ReportOptions } from '../report-run.js';
import { findApp } from '../targets.js';

export function splitList(word: string): string[] {
  const parts = word.split(',').flatMap((part) => part.trim() || []);
  // An empty variable in a script must be an unknown name, not a choice of everything.
  return parts.length > 0 ? parts : [word];
}

/** The ids that the request names. A word is a name, or else a list of them with commas. */
export function chooseGates(workspace: Workspace, request: GateRequest): Set<string> {
  const ids = checkIds(workspace);
  const resolve = (words?: string[]): string[] | undefined =>
    words
      ?.flatMap((word) => (ids.includes(word) ? word : splitList(word)))
      .map((word) => (ids.includes(word) || !word ? word : (findApp(workspace, word) ?? word)));
  let { among } = request;
  if (request.rerunFailed) {
    const last = readLastRun(workspace.repo);
    if (!last) throw new UserError('no run is saved yet. Run this once without --rerun-failed');
    const red = new Set(last.gates.flatMap((row) => (row.past.red ? row.name : [])));
    among = (id) => red.has(id);
  }
  const [only, skip, tags] = [resolve(request.only), resolve(request.skip), request.tags?.flatMap(splitList)];
  return selectGates(workspace.project, ids, { only, skip, tags, among });
}

export async function runGates(
  workspace: Workspace,
  request: GateRequest,
  options: ReportOptions,
): Promise<FinishedRun> {
  const before = workspace.tree;
  const plan = await planGates(workspace, chooseGates(workspace, request), request);
  const ids = plan.items.map(({ check }) => check.id);
  const progress = options.json || options.quiet ? silentProgress : gateProgress(ids);
  const run = await new PhaseRun(workspace, plan, { ...options, freshGates: true, progress }).run();
  await noteGates(workspace, run, before.disk);
  return { ...run, before };
}
