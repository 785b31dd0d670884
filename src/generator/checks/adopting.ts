import type { AppMap } from '../detect/app-map.js';
import type { Survey } from '../detect/survey.js';
import type { PlannedApp } from '../plan/plan.js';
import type { StoredManifest } from '../plan/stored-manifest.js';

/** What is known of a repo when its checks are adopted. */
export interface Adopting {
  apps: PlannedApp[];
  map: AppMap;
  survey: Survey;
  stored: StoredManifest | undefined;
  /** The folders of projects that are not apps. */
  setAside: string[];
}
