import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import type { Base } from '../git/revisions.js';
import { MANIFEST_NAMES } from '../model/layout.js';
import type { Outcome } from '../model/outcome.js';
import type { Baseline } from '../plan/baseline.js';
import { type Plan, planChecks } from '../plan/plan.js';
import type { Selection } from '../plan/selection.js';

/** What is being committed or pushed. */
export interface Content {
  action: 'commit' | 'push';
  snapshot: LayeredSnapshot;
  /** The commit that a checkout of it would have as HEAD. */
  head: Base;
  changed: string[];
  /** For the coverage bar. */
  base?: Base;
  /** The checks that have its inputs are not this content's to answer for. */
  baseline?: Baseline;
  /** Its changes since `base` may include the base branch's, as after a merge. */
  mayHoldMerge?: boolean;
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

/** `base`, with the files that `snapshot` has from the base branch, which are not held to the coverage threshold again. */
async function withIncoming(base: Base, snapshot: LayeredSnapshot, baseline: Baseline): Promise<Base> {
  const others = await Promise.all((await baseline.commits()).map(({ commit }) => baseline.snapshotAt(commit)));
  const incoming = snapshot
    .rawDifferences(base.snapshot)
    .filter((path) => snapshot.blobOf(path) && others.some((other) => other.blobOf(path) === snapshot.blobOf(path)));
  return {
    ...base,
    snapshot: base.snapshot.with(new Map(incoming.map((path) => [path, snapshot.blobOf(path) ?? null]))),
  };
}

/** What the content asks of a checkout in which `view` shows it. */
export async function selectionOf({ changed, base, baseline, mayHoldMerge }: Content, view: View): Promise<Selection> {
  return {
    phase: 'ci',
    changed,
    isDiff: true,
    base: base && baseline && mayHoldMerge ? await withIncoming(base, view.snapshot, baseline) : base,
    baseline,
    excuse: (planned) => baseline?.excuse(planned, view),
  };
}

export async function planContent(workspace: Workspace, content: Content): Promise<ContentPlan> {
  const { snapshot } = content;
  // A sparse checkout may leave the manifest itself off the disk.
  if (!workspace.project.manifest || !workspace.holdsFor(snapshot)) return { content };
  const view = workspace.viewOf(snapshot);
  return { content, plan: await planChecks(workspace, { ...(await selectionOf(content, view)), view }) };
}

/** Git's output has no room for the checks that a commit has nothing to do with. */
export function isWorthARow(outcome: Outcome): boolean {
  return outcome.status !== 'skip' || !['not-selected', 'nothing-to-run', 'no-changes'].includes(outcome.reason.kind);
}
