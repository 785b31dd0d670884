import type { View } from '../fingerprint/view.js';
import type { Base } from '../git/revisions.js';
import type { Check, Phase } from '../model/check.js';
import type { SkipReason } from '../model/outcome.js';
import type { App, Install } from '../model/project.js';
import type { StepName } from '../model/traits.js';
import type { Baseline } from './baseline.js';
import type { PlannedCheck, Untested } from './task.js';

export interface Step {
  name: StepName;
  /** From the repo root. Without them the step covers the whole app. */
  paths?: string[];
}

/** What a command asks of one app. */
export interface AppWork {
  steps: Step[];
  /** The sources to hold to the coverage bar, if not all that differ from the base. */
  sources?: string[];
  untested?: Untested[];
  /** When the tests named in `steps` leave a source short of the bar, the whole suite gets a turn. */
  mayWiden?: boolean;
}

/** What a command wants checked. Every command makes one, and the plan is worked out from it alone. */
export interface Selection {
  phase: Phase;
  /** The paths that select apps. */
  changed: string[];
  /** The changes are those of a commit, a push or `--since`, and only what they touch is considered. */
  isDiff?: boolean;
  /** With `isDiff`, an untouched app still runs if its content is known to fail. */
  recheck?: boolean;
  /** Sources that differ from this are held to the coverage threshold. Without it there is none. */
  base?: Base;
  /** The failures that it has do not make the run red. */
  baseline?: Baseline;
  /** The content to judge, if it is not what is on disk. */
  view?: View;
  /** Ids of apps, gates or the repo check. These and the gates' needs are selected, and nothing else. */
  only?: string[];
  /** The checks that get a row; by default all. */
  rows?: Set<string>;
  /** An app's own script was called, so its stub is running already. */
  fromApp?: boolean;
  all?: boolean;
  force?: boolean;
  /** Gates run even if their content has passed, and just once. */
  freshGates?: boolean;
  /** Handed to the test tool. Such a run is not the app's usual one, so nothing is recorded. */
  toolFlags?: string[];
  /** Checks that the manifest does not declare. They run last, one after another. */
  extra?: Check[];
  /** Installs that belong to no app, and that every gate needs. */
  installs?: Install[];
  /** Narrows the work in a selected app. By default it is the phase's steps on the whole app. */
  workIn?(app: App, selection: Selection, hasChangedNeed: boolean): AppWork | Promise<AppWork>;
  /** A reason of the command's own to skip a check. */
  excuse?(planned: PlannedCheck): Promise<SkipReason | undefined> | SkipReason | undefined;
}
