import { differencesFrom } from '../cache/differences.js';
import { latestPass, lookUp, readPass } from '../cache/store.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Explanation } from '../model/explanation.js';
import { meetsBar } from './meets-bar.js';
import { checkStatus, stepStatuses } from './standing.js';
import type { PlannedCheck } from './task.js';

/** Call it before the check runs, which replaces its latest pass. `deep` looks into changed dependencies too. */
export async function explain(workspace: Workspace, planned: PlannedCheck, deep = false): Promise<Explanation> {
  const { repo, view } = workspace;
  const { check, skip, standings } = planned;
  const steps = stepStatuses(planned);
  const { status, at } = checkStatus(planned);
  const bare = { name: check.id, at: at ?? undefined, differences: [], steps };
  if (skip?.kind === 'not-checked-out') return { ...bare, state: 'not-checked-out' };
  if (!check.inputs || !standings) return { ...bare, state: 'uncached' };
  if (status === 'passed') {
    if (!(await meetsBar(workspace, view, planned))) return { ...bare, state: 'uncovered' };
    const isPulled = [...standings.values()].some(({ verdict }) => readPass(verdict)?.pulled);
    return { ...bare, state: isPulled ? 'pulled' : 'passed' };
  }
  // The last step without a pass is the one that says when the whole check last had one.
  const latest = latestPass(repo, check.id, `${steps.findLast((step) => step.status !== 'passed')?.name}`);
  const pass = latest && readPass(lookUp(repo, check.id, latest.key));
  const differences = pass ? await differencesFrom(workspace, check.inputs, pass, deep ? new Set() : undefined) : [];
  if (status === 'failed') return { ...bare, state: 'failed', differences };
  // With no difference, this content's record has been pruned or damaged.
  if (!latest || differences.length === 0) return { ...bare, state: 'new' };
  return { ...bare, state: 'changed', at: new Date(latest.at), differences };
}
