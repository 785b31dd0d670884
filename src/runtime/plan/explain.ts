import { differencesFrom } from '../cache/differences.js';
import { LATEST, lookUp, readPass } from '../cache/store.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Explanation } from '../model/explanation.js';
import type { Planned, Request } from './plan.js';
import { meetsBar } from './stored-bar.js';

/** Call it before the check runs, which replaces its latest pass. `deep` looks into changed dependencies too. */
export async function explain(
  workspace: Workspace,
  { base, view = workspace.view }: Request,
  item: Planned,
  deep = false,
): Promise<Explanation> {
  const { check, settled } = item;
  const isLeftOut = settled?.status === 'skip' && settled.reason.kind === 'not-checked-out';
  const inputs = isLeftOut ? undefined : check.inputs;
  const verdict = inputs && lookUp(workspace.repo, check.id, (await view.fingerprint(inputs)).id);
  const answer = (state: Explanation['state'], at = verdict?.at): Explanation => ({
    name: check.id,
    state,
    at: at === undefined ? at : new Date(at),
    differences: [],
  });
  if (!inputs) return answer(isLeftOut ? 'not-checked-out' : 'uncached');
  if (verdict?.ok) {
    if (!settled && base && !(await meetsBar(workspace, item, base, view))) return answer('uncovered');
    return answer(readPass(verdict)?.pulled ? 'pulled' : 'passed');
  }
  const latest = lookUp(workspace.repo, check.id, LATEST);
  const pass = latest && readPass(latest);
  if (!pass) return answer(verdict ? 'failed' : 'new');
  const differences = await differencesFrom(workspace, view, inputs, pass, deep ? new Set() : undefined);
  // With no difference, this content's record has been pruned or damaged.
  if (!verdict && differences.length === 0) return answer('new');
  return { ...(verdict ? answer('failed') : answer('changed', pass.at)), differences };
}
