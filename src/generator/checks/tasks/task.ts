import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { Launched } from '../launchers.js';
import type { TaskCall } from '../own-check.js';
import type { Word } from '../shell-words.js';

/** A package script, a Make target or the like, as one call of its runner would run it. */
export interface Task {
  call: TaskCall;
  /** The command that runs this task alone, in `call.dir`. */
  command: string;
  /** Each runs in a shell of its own. */
  bodies: string[];
  /** Where they run, if not in `call.dir`. */
  cwd?: string;
  env?: Record<string, string>;
  /** For a script file: `$1` and so on. */
  args?: Word[];
  file?: string;
  /** It may do more than `bodies` show. */
  isPartial?: boolean;
}

/**
 * What a call of a task runner stands for: its tasks, or the program that it starts in their place. Undefined when the
 * call is not this runner's, or names a task that cannot be found.
 */
export type Runner = (program: string, call: Launched, files: RepoFiles) => Task[] | Launched | undefined;

/** Splits a runner's words into options, each with its value, and the rest. With `ends`, the first other word ends them. */
export function splitOptions(
  words: Word[],
  valued: RegExp,
  ends = false,
): { options: [string, string][]; rest: Word[] } {
  const options: [string, string][] = [];
  const rest: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const { value } = words[at] as Word;
    if (value === '--' || (ends && !value.startsWith('-'))) return { options, rest: [...rest, ...words.slice(at)] };
    const [name = '', given] = value.split(/=(.*)/s);
    if (!value.startsWith('-')) rest.push(words[at] as Word);
    else options.push([name, given ?? (valued.test(name) ? (words[++at]?.value ?? '') : '')]);
  }
  return { options, rest };
}

export function valuesOf(options: [string, string][], name: RegExp): string[] {
  return options.flatMap(([option, value]) => (name.test(option) ? value : []));
}

/** All of them, or undefined when any is missing. */
export function allFound(tasks: (Task | undefined)[]): Task[] | undefined {
  return tasks.every((task) => task !== undefined) ? tasks : undefined;
}
