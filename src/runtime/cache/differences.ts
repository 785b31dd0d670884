import { isConfigAbove } from '../fingerprint/config-above.js';
import { isIgnoreFile } from '../fingerprint/ignore-rules.js';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { snapshotOfRevision } from '../git/revisions.js';
import type { Inputs } from '../model/check.js';
import { changeOf, type Difference } from '../model/explanation.js';
import type { Pass } from '../model/pass.js';
import { inScope } from '../model/scope.js';
import type { Snapshot } from '../model/snapshot.js';
import { packageDifferences } from './package-differences.js';
import { anyRecordOf } from './store.js';

/** Whether it is an ignore file that has changed only in lines that do not count for the check. */
async function ignoresAlike(view: View, inputs: Inputs, then: Snapshot, path: string): Promise<boolean> {
  const [before, now, reach] = [then.get(path), view.snapshot.get(path), view.reachOf(inputs)];
  if (!before || !now || !reach || ![before, now].every(isIgnoreFile)) return false;
  const [was, is] = await Promise.all(
    [before, now].map((one) => view.config.ignoreRules.linesFor(one, inputs.dir, reach)),
  );
  return was === is;
}

async function fileDifferences({ repo, view }: Workspace, inputs: Inputs, pass: Pass): Promise<Difference[]> {
  const then = pass.revision && (await snapshotOfRevision(repo, view.tree, pass.revision));
  if (!then) return [];
  const scopes = view.scopesOf(inputs);
  const found: Difference[] = [];
  for (const name of view.snapshot.differences(then)) {
    const holders = scopes.filter((scope) => inScope(scope, name));
    if (holders.length === 0) continue;
    const isAbove = holders.every(isConfigAbove);
    if (isAbove && (await ignoresAlike(view, inputs, then, name))) continue;
    const packages = isAbove ? await packageDifferences(view, inputs, then, name) : undefined;
    found.push(...(packages ?? [{ kind: 'file', name, change: changeOf(then.get(name), view.snapshot.get(name)) }]));
  }
  return found;
}

/**
 * How a check's inputs differ from those of an earlier pass. With `seen`, the ids of the dependencies that have been
 * looked into, it goes on to what differs in them.
 */
export async function differencesFrom(
  workspace: Workspace,
  inputs: Inputs,
  pass: Pass,
  seen?: Set<string>,
): Promise<Difference[]> {
  const before = pass.fingerprint.parts;
  const { parts } = await workspace.view.fingerprint(inputs);
  const hasOtherFiles = before.files !== parts.files || before.shared !== parts.shared;
  const found = hasOtherFiles ? await fileDifferences(workspace, inputs, pass) : [];
  if (hasOtherFiles && found.length === 0) found.push({ kind: 'files', change: 'changed' });
  if (before.settings !== parts.settings) found.push({ kind: 'settings', change: 'changed' });
  if (before.platform !== parts.platform) {
    found.push({ kind: 'platform', change: 'changed', from: before.platform, to: parts.platform });
  }
  const tables = { tool: 'tools', variable: 'variables', 'ignored file': 'ignored', dependency: 'upstream' } as const;
  for (const kind of Object.keys(tables) as (keyof typeof tables)[]) {
    const [was, is] = [before[tables[kind]], parts[tables[kind]]];
    for (const name of Object.keys({ ...was, ...is })) {
      const [from, to] = [was[name], is[name]];
      if (from === to) continue;
      // The other tables hold digests, from which a short secret could be guessed; so does a tool known by its bytes.
      const areVersions = kind === 'tool' && ![from, to].some((text) => /^(\D+ )?[\da-f]{16}x?$/.test(`${text}`));
      found.push({ kind, name, change: changeOf(from, to), ...(areVersions && { from, to }) });
      if (kind !== 'dependency' || !from || !to || !seen || seen.has(name)) continue;
      seen.add(name);
      const theirs = anyRecordOf(workspace.repo, name, from);
      for (const inner of theirs ? await differencesFrom(workspace, workspace.inputsOf(name), theirs, seen) : [])
        found.push({ via: name, ...inner });
    }
  }
  return found;
}
