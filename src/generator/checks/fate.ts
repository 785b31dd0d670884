import type { GateEntry } from '../../runtime/config/manifest-schema.js';
import type { StepName } from '../../runtime/model/traits.js';

export type PlannedGate = Partial<GateEntry> & Pick<GateEntry, 'name' | 'run'>;

/** One of the repo's own commands. */
interface Found {
  source: string;
  /** As it would be typed at the repo root. */
  command: string;
}

/** With a `gate`, that one is manual. */
export type Unchecked = Found & { becomes: 'nothing'; why: string; gate?: string };

export const DEPLOYS = 'it publishes or deploys';
export const IS_A_VARIANT = 'runs already, with other options';
export const NOT_IN_CI = 'CI does not run it';
export const NOT_AN_APP = 'its folder is not an app';

/** What becomes of it. */
export type Fate =
  | (Found & { becomes: 'step'; step: StepName; apps: string[] })
  | (Found & { becomes: 'gate'; gate: string })
  | Unchecked;

/** A command of the repo's that a step stands for, and that can be run as it is to compare with that step. */
export interface OwnCall {
  step: StepName;
  apps: string[];
  run: string;
  cwd: string;
  env: Record<string, string>;
}

/** All that becomes of the repo's own checks. */
export interface Adoption {
  fates: Fate[];
  ownCalls: OwnCall[];
  /** The gates that the manifest lacks, each with the reason for it. */
  gates: { entry: PlannedGate; why: string }[];
  /** The commands to add to `notChecked:`. */
  notChecked: { command: string; why: string }[];
  /** By app: the new gates that generate what its steps read. */
  needs: Map<string, string[]>;
}
