import type { StepMemory } from '../runtime/model/traits.js';
import type { PackageApp } from '../runtime/stacks/javascript-steps/package.js';
import type { Command } from '../runtime/stacks/javascript-steps/script-commands.js';
import type { StepPlan } from '../runtime/stacks/javascript-steps/step-plan.js';

/** One call of a step. Paths and folders are relative to the app. */
export interface Request {
  app: PackageApp;
  plan: StepPlan;
  /** With none, the step covers the whole app. */
  paths: string[];
  /** The files that are new or edited. Only a step with a gradual command asks for them. */
  changed?: string[];
  /** What followed `--`, as words of sh. */
  flags: string[];
  /** Nested apps and worktrees. */
  leftOut: string[];
  /** False for a file that git still lists but that is gone, and for a link. */
  isFile(path: string): boolean;
  /** The folder in which a measured command writes `lcov.info`, as a word of sh. */
  report?: string;
  isCi?: boolean;
  /** The start of `NODE_OPTIONS`, when the runtime observes the step. */
  preload?: string;
  memory?: StepMemory;
}

/** A command to run, in its final words. With `eachFile`, it runs once for each of them. */
export interface Run {
  command: Command;
  words: string[];
  eachFile?: string[];
  /** For tsc: only errors in these files count. */
  onlyErrorsIn?: string[];
  /** It is a linter whose findings count only on changed lines. */
  onlyNew?: boolean;
  /**
   * Set when it writes sources, which it then does to copies of `files`, or of the whole app if there are none.
   * `check` is a form of it that writes nothing, and passes only when there is nothing to write.
   */
  rewrite?: { files: string[]; check?: string[] };
  /** The programs that it may start by name, and that are to work on copies whenever they write. */
  guards?: string[];
}

/** A string is a line to print. */
export type Action = Run | string;
