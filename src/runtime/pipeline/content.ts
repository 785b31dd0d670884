import type { Workspace } from '../fingerprint/workspace.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import type { Base } from '../git/revisions.js';
import { MANIFEST_NAMES } from '../model/layout.js';
import type { Outcome } from '../model/outcome.js';
import { type Plan, planChecks } from '../plan/plan.js';

/** What is being committed or pushed. */
export interface Content {
  action: 'commit' | 'push';
  snapshot: LayeredSnapshot;
  /** The commit that a checkout of it would have as HEAD. */
  head: Base;
  changed: string[];
  /** For the coverage bar. */
  base?: Base;
}

/** False on a branch from before adoption. */
export function hasManifest({ snapshot }: Content): boolean {
  return MANIFEST_NAMES.some((name) => snapshot.get(name));
}

export interface ContentPlan {
  content: Content;
  /** The checks that it touches. Absent when its manifests differ from the disk's, so that only a checkout can tell. */
  plan?: Plan;
}

export async function planContent(workspace: Workspace, content: Content): Promise<ContentPlan> {
  const { snapshot, changed, base } = content;
  // A sparse checkout may leave the manifest itself off the disk.
  if (!workspace.project.manifest || !workspace.holdsFor(snapshot)) return { content };
  const view = workspace.viewOf(snapshot);
  return { content, plan: await planChecks(workspace, { phase: 'ci', changed, base, isDiff: true, view }) };
}

/** Git's output has no room for the checks that a commit has nothing to do with. */
export function isWorthARow(outcome: Outcome): boolean {
  return outcome.status !== 'skip' || !['not-selected', 'nothing-to-run'].includes(outcome.reason.kind);
}
