import type { Workspace } from '../../fingerprint/workspace.js';
import type { LayeredSnapshot } from '../../git/layered-snapshot.js';
import type { Base } from '../../git/revisions.js';
import { MANIFEST_NAMES } from '../../model/layout.js';
import { type Plan, planPhase } from '../../plan/plan.js';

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

/** The checks that the content touches. Undefined when its manifests differ from the disk's, so only a checkout can tell. */
export async function planContent(workspace: Workspace, content: Content): Promise<Plan | undefined> {
  const { snapshot, changed, base } = content;
  if (!workspace.holdsFor(snapshot)) return undefined;
  return planPhase(workspace, { phase: 'ci', changed, base, isDiff: true, view: workspace.viewOf(snapshot) });
}
