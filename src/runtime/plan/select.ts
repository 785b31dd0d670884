import type { Phase } from '../model/check.js';
import { MANIFEST_NAMES, REPO_CHECK_PATHS } from '../model/layout.js';
import { isWithin } from '../model/paths.js';
import type { App } from '../model/project.js';

export interface Occasion {
  phase: Phase;
  changed: string[];
  /** `--all` or `--force`. */
  everything: boolean;
  /** The changes are those of a commit, a push or `--since`, so having none selects nothing. */
  isDiff: boolean;
  /** Whether a changed path is among the app's inputs, leaving aside its dependencies. */
  touches(app: App): boolean;
}

function selectsEverything({ phase, changed, everything, isDiff }: Occasion): boolean {
  return everything || phase === 'dependencies' || (changed.length === 0 && !isDiff && phase !== 'changed');
}

/** The ids of the apps to consider. `apps` lists dependencies first. */
export function selectApps(apps: App[], occasion: Occasion): Set<string> {
  // An app's entry is one of its inputs, and its sentinel knows whether that entry changed.
  const entriesMayDiffer = occasion.phase === 'ci' && occasion.changed.some((path) => MANIFEST_NAMES.includes(path));
  const all = entriesMayDiffer || selectsEverything(occasion);
  const selected = new Set<string>();
  for (const app of apps) {
    if (all || app.needs.some((id) => selected.has(id)) || occasion.touches(app)) selected.add(app.id);
  }
  return selected;
}

export function hasRepoCheck(phase: Phase): boolean {
  return phase === 'ci' || phase === 'test' || phase === 'changed';
}

export function selectsRepoCheck(occasion: Occasion, hasSelectedApp: boolean): boolean {
  const ownPaths = [...REPO_CHECK_PATHS, 'bin/_root-tests', 'bin/_root-changed'];
  const isTouched = occasion.changed.some((path) => ownPaths.some((own) => isWithin(path, own)));
  return isTouched || selectsEverything(occasion) || (hasSelectedApp && occasion.phase !== 'changed');
}
