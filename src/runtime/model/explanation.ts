/** One way in which a check's inputs differ from those of its last pass. It never holds a secret or a digest. */
export interface Difference {
  /** `files` stands for files that cannot be named, because git no longer has the commit of that pass. */
  kind: 'file' | 'files' | 'package' | 'settings' | 'platform' | 'tool' | 'variable' | 'ignored file' | 'dependency';
  name?: string;
  change: 'added' | 'changed' | 'removed';
  from?: string;
  to?: string;
  /** The dependency whose input it is. */
  via?: string;
}

export function changeOf(was: unknown, is: unknown): Difference['change'] {
  return was ? (is ? 'changed' : 'removed') : 'added';
}

export interface StepStatus {
  name: string;
  status: 'passed' | 'failed' | 'pending';
  at: Date | null;
}

/** An input that the scan found, with the file that names it. */
export interface Read {
  kind: 'path' | 'app' | 'variable' | 'program' | 'ignored file';
  name: string;
  /** Absent for an ignored file that is loaded because of where it is. */
  namedIn?: string;
}

/** Why a check would run, or would not. */
export interface Explanation {
  name: string;
  /** `new` has no earlier pass to compare with, and `uncached` has no sentinel. */
  state: 'passed' | 'pulled' | 'uncovered' | 'failed' | 'changed' | 'new' | 'uncached' | 'not-checked-out';
  /** When the present content passed or failed; for `changed`, when the check last passed. */
  at?: Date;
  differences: Difference[];
  steps: StepStatus[];
  /** These two are only for `why`. The second holds every file that counts, from the repo root. */
  reads?: Read[];
  inputs?: string[];
}
