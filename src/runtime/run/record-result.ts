import { forgetKey, record } from '../cache/record.js';
import { cacheKey } from '../cache/store.js';
import { withoutStrayNotes } from '../fingerprint/stray-notes.js';
import type { View } from '../fingerprint/view.js';
import { revisionOf } from '../git/revisions.js';
import type { Inputs } from '../model/check.js';
import { hasPassed } from '../model/outcome.js';
import type { Pass } from '../model/pass.js';
import { inScope } from '../model/scope.js';
import { inputsOf, type Task } from '../plan/task.js';
import type { Attempt, RunState } from './run-state.js';

async function contentOf(view: View, inputs: Inputs): Promise<Pick<Pass, 'fingerprint' | 'knownAs' | 'revision'>> {
  const fingerprint = await view.fingerprint(inputs);
  const asNeed = await Promise.all([view.fingerprint(inputs, 'dependents'), view.shallowFingerprint(inputs)]);
  const scopes = view.scopesOf(inputs);
  const revision = revisionOf(view.tree, view.snapshot, (path) => scopes.some((scope) => inScope(scope, path)));
  return { fingerprint, knownAs: asNeed.map(({ id }) => id), revision };
}

/** Stores a pass, or the mark of a failure. */
export async function recordResult(
  { workspace }: RunState,
  task: Task,
  { view, fingerprint, key, result }: Pick<Attempt, 'view' | 'fingerprint' | 'key' | 'result'>,
): Promise<void> {
  const inputs = inputsOf(task) as Inputs;
  const { coverage, measured, judged = task.kind === 'command' ? task.files : undefined } = result;
  const pass = { check: task.check.id, key, ok: hasPassed(result), at: Date.now(), coverage, measured, judged };
  const isUsualRun = key === cacheKey(fingerprint.id, task.name);
  record(workspace.repo, { ...pass, ...(await contentOf(view, inputs)) }, isUsualRun ? task.name : undefined);

  const tidy = task.app && withoutStrayNotes(workspace, view);
  const without = tidy && (await contentOf(tidy, inputs));
  if (!without || without.fingerprint.id === fingerprint.id) return;
  const otherKey = key.replace(fingerprint.id, without.fingerprint.id);
  // A failure may be the note's own fault, so it leaves no mark there. It still takes back a pass.
  if (pass.ok) record(workspace.repo, { ...pass, ...without, key: otherKey });
  else forgetKey(workspace.repo, pass.check, otherKey);
}
