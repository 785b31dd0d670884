import type { Fate, OwnCall } from '../checks/fate.js';
import type { TurboSettings } from '../checks/turbo-settings.js';
import type { CoverageChoice } from '../detect/coverage-bar.js';
import type { PassedOver } from '../detect/find-apps.js';
import type { DiskEntry } from '../disk.js';
import type { Addition, Setup } from '../stacks/detector.js';
import type { Package } from '../stacks/published-packages.js';
import type { HookChange } from './git-hooks.js';

/** What happens to one file. Only `create`, `update` and `remove` touch the disk. */
export interface FileAction {
  path: string;
  status: 'create' | 'identical' | 'update' | 'conflict' | 'remove' | 'keep';
  why?: string;
  /** What the plan found there. */
  before?: DiskEntry;
  after?: Extract<DiskEntry, { kind: 'file' | 'link' }>;
  /** `before` is the user's work, and is copied aside first. */
  backUp?: boolean;
  /** For an edited script, what its template has changed since. */
  diff?: string;
}

export interface PlannedApp {
  dir: string;
  stacks: string[];
  /** Not yet in the manifest. */
  isNew: boolean;
  /** The folder of its seven scripts. */
  scripts: string;
  /** By stack. */
  setups: Map<string, Setup>;
  packages: Package[];
  coverage?: CoverageChoice;
  /** For a new app: what it takes over from turbo.json. */
  fromTurbo: TurboSettings;
}

/** Everything that a run would do. Showing it and carrying it out both read this, and nothing else. */
export interface Plan {
  /** Absolute. */
  root: string;
  apps: PlannedApp[];
  passedOver: PassedOver[];
  /** What becomes of each of the repo's own checks. */
  checks: Fate[];
  ownCalls: OwnCall[];
  /** The commands among them that an existing manifest does not know of. */
  newChecks: string[];
  files: FileAction[];
  hooks: HookChange[];
  additions: Addition[];
  notes: string[];
}

export function isChange({ status }: FileAction): boolean {
  return status === 'create' || status === 'update' || status === 'remove';
}
