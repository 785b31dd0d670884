import type { Workspace } from '../../fingerprint/workspace.js';
import { readLastRun } from '../../history/last-run.js';
import { UserError } from '../../model/user-error.js';
import { checkIds, gateSelection } from '../../plan/gate-selection.js';
import { type Plan, planChecks } from '../../plan/plan.js';
import { type GateFilters, selectGates } from '../../plan/select-gates.js';
import { resolveNames, splitList } from '../targets.js';

export interface GateRequest extends GateFilters {
  changed?: boolean;
  rerunFailed?: boolean;
  /** Apps run even if their content has passed. */
  force?: boolean;
}

const SUBCOMMANDS = ['status', 'doctor', 'policy', 'loosened', 'graph', 'share'];

/** The ids that the request names. */
export function chooseGates(workspace: Workspace, request: GateRequest): Set<string> {
  let { among } = request;
  if (request.rerunFailed) {
    const last = readLastRun(workspace.repo);
    if (!last) throw new UserError('no run is saved yet. Run this once without --rerun-failed');
    const red = new Set(last.gates.flatMap((row) => (row.past.red ? row.name : [])));
    among = (id) => red.has(id);
  }
  const [only, skip] = [request.only, request.skip].map(
    (words) => words && resolveNames(workspace, words, 'gate', SUBCOMMANDS),
  );
  const tags = request.tags?.flatMap(splitList);
  return selectGates(workspace.project, checkIds(workspace), { only, skip, tags, among });
}

export function planGates(workspace: Workspace, request: GateRequest): Promise<Plan> {
  return planChecks(workspace, gateSelection(workspace, chooseGates(workspace, request), request));
}
