import type { Meaning } from './classify.js';
import type { OwnCheck, OwnCommand, TaskCall } from './own-check.js';

interface Place {
  /** How to run it by itself, in `cwd`. */
  text: string;
  cwd: string;
  env: Record<string, string>;
}

/** A call of a program that is no task runner. */
export interface Leaf extends Place {
  command: OwnCommand;
  meaning: Meaning;
  check?: OwnCheck;
}

/** A task, a call of several, or a piece of shell that cannot be taken apart. */
export interface Group extends Place {
  calls: Call[];
  task?: TaskCall;
  /** Its calls are in a loop, a condition or a pipeline, and give no verdict alone. */
  isWhole?: boolean;
  /** `text` is not fit to run. */
  isListOnly?: boolean;
}

/** What a command comes down to, as a tree. */
export type Call = Leaf | Group;

export function leavesOf(call: Call): Leaf[] {
  return 'calls' in call ? call.calls.flatMap(leavesOf) : [call];
}

export function checksIn(call: Call): OwnCheck[] {
  return leavesOf(call).flatMap(({ check }) => check ?? []);
}
