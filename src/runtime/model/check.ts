import { positiveVariable } from './numbers.js';
import type { Scope } from './snapshot.js';

export const PHASES = ['ci', 'changed', 'format', 'lint', 'build', 'test', 'dependencies'] as const;
export type Phase = (typeof PHASES)[number];

export const DEFAULT_TIMEOUT_SECONDS = 600;

/** In seconds: a check's own setting, then `SNUFF_TIMEOUT`, then its manifest's `defaults:`. */
export function timeoutOf({ timeout, defaultTimeout }: { timeout?: number; defaultTimeout?: number } = {}): number {
  return timeout ?? positiveVariable('SNUFF_TIMEOUT') ?? defaultTimeout ?? DEFAULT_TIMEOUT_SECONDS;
}

/** Well under what any system allows a command line, even after a script makes each path absolute. */
const MOST_ARGUMENT_BYTES = 48_000;

export function fitsCommandLine(paths: string[]): boolean {
  return paths.reduce((bytes, path) => bytes + Buffer.byteLength(path) + 1, 0) <= MOST_ARGUMENT_BYTES;
}

/** One process to run. */
export interface Command {
  /** The step, such as `lint` or `install`; `run` for a gate. */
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
  fix?: Command;
  /** Ends it early. */
  signal?: AbortSignal;
}

/** Everything that can change a check's result. */
export interface Inputs {
  /** The files that the check is about. */
  own: Scope[];
  /** Files that it reads beside them, such as configuration in the folders above. */
  shared: Scope[];
  /** Ids of the apps and gates whose inputs are its inputs too. */
  upstream: string[];
  /** Ids of the apps that it depends on and that depend on it. They count as the apps that it reaches do. */
  peers?: string[];
  /** The id of the check, where its text is scanned for more inputs. */
  scanned?: string;
  /** For a gate: the scan takes in its own files too, and not only its scripts. */
  isOwnScanned?: boolean;
  /** Dependencies outside the repo: folders or files, relative to the root or absolute. */
  outside?: string[];
  /** A digest of its own entry in the manifest. */
  settings: string;
  /** Where it runs: decides which ignored `.env*` files apply, and which tool a shim picks. */
  dir: string;
  /** Files that count even when git ignores them. Relative to the root, or absolute. */
  files: string[];
  /** Declared, so each counts whatever its name. */
  variables: string[];
  /** Those that its tools read. A name that ends in `*` is a prefix. */
  toolVariables?: string[];
  /** Files in the home folder that its tools read. */
  userSettings?: string[];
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

/** One row of the matrix, and a group of tasks. Apps, gates, the repo check and Make targets are all checks. */
export interface Check {
  id: string;
  kind: 'app' | 'gate' | 'repo' | 'target';
  /** Absent when they are not known; such a check has no sentinel and always runs. */
  inputs?: Inputs;
  /** The commands of its tasks, in the order that they are numbered and reported in. */
  steps: Command[];
  /** A failure is shown, but fails neither the run nor what needs this check. */
  allowFail?: boolean;
  /** A regular expression; the lines of a passing check's output that match it are counted. */
  warn?: string;
  excerpt?: ExcerptRules;
}
