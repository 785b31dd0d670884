import type { Scope } from './snapshot.js';

export const PHASES = ['ci', 'changed', 'format', 'lint', 'build', 'test', 'dependencies'] as const;
export type Phase = (typeof PHASES)[number];

export const DEFAULT_TIMEOUT_SECONDS = 600;

export interface Step {
  name: string;
  argv: string[];
  /** Absolute. */
  cwd: string;
  /** Added to the runner's environment. */
  env?: Record<string, string>;
  timeoutSeconds: number;
  /** Extra attempts after a failure. */
  retries?: number;
  /** Run after a failure, before one more attempt. */
  fix?: Step;
  /** The step is given `SNUFF_COVERAGE`, and what it writes there is kept with the pass. */
  measuresCoverage?: boolean;
  /** The step may reformat files in these scopes that nobody edited, which must not make them count as changed. */
  tidies?: Scope[];
}

/** Everything that can change a check's result. */
export interface Inputs {
  /** The files that the check is about. */
  own: Scope[];
  /** Files that it reads beside them, such as configuration in the folders above. */
  shared: Scope[];
  /** Ids of the apps whose inputs are its inputs too. */
  upstream: string[];
  /** A digest of its own entry in the manifest. */
  settings: string;
  /** Where it runs: decides which ignored `.env*` files apply, and which tool a shim picks. */
  dir: string;
  /** Files that count even when git ignores them. Relative to the root, or absolute. */
  files: string[];
  variables: string[];
  tools: Tool[];
}

export interface Tool {
  name: string;
  /** The arguments that make it print its version; `--version` by default. */
  versionArgs?: string[];
  /** Named by the user, so it may be a script that picks a version in ways we cannot see. */
  declared?: boolean;
}

/** How a failure's log is cut down for the screen. */
export interface ExcerptRules {
  match?: string[];
  ignore?: string[];
  lines?: number;
}

/** One row of the matrix. Apps, gates, the repo check and Make targets are all checks. */
export interface Check {
  id: string;
  kind: 'app' | 'gate' | 'repo' | 'target';
  /** Absent when they are not known; such a check has no sentinel and always runs. */
  inputs?: Inputs;
  /** Checks that must not have failed. */
  needs: string[];
  /** Checks that must have ended, however they ended. */
  after: string[];
  /** Names that have one holder at a time, across worktrees. */
  locks: string[];
  steps: Step[];
  /** A failure is shown, but fails neither the run nor what needs this check. */
  allowFail?: boolean;
  /** A regular expression; the lines of a passing check's output that match it are counted. */
  warn?: string;
  excerpt?: ExcerptRules;
}
