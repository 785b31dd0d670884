import { foldersAbove, isWithin, parentOf, relativeTo } from '../../runtime/model/paths.js';
import { pathsFrom } from '../../runtime/stacks/manifest-values.js';
import type { OwnCommand } from './own-commands.js';

/** What may stand before a program's name in a command that runs it. */
const LAUNCHER =
  /^(?:-.*|\$.*|\w+=.*|=|commands|run:?|entry:|cmd:|uvx?|poetry|pdm|hatch|pipx|python[\d.]*|coverage|exec|time)$/;
const TAKES_A_PATH = /^(?:-[cp]|--(?:[\w-]*(?:config|exclude|ignore|file|path|dir)|project|deselect|skip|cov|source))$/;

/** How the repo calls one tool on one app. */
export interface Invocation {
  source: string;
  /** Each option, with its value if it has one. Paths are relative to the app. */
  options: string[][];
  /** Files and folders, relative to the app. */
  targets: string[];
}

/** The words after `call`, such as `ruff check`, when that is what the command runs. */
export function argumentsOf({ words }: OwnCommand, call: string): string[] | undefined {
  const [program, ...verbs] = call.split(' ');
  const at = words.findIndex((word) => word.replace(/^.*\/|^\$\{\w+\}|@.*/g, '') === program);
  const launches = (word: string, index: number): boolean => LAUNCHER.test(word) || /^--/.test(words[index - 1] ?? '');
  // A lone dash before the name is an item of a YAML list.
  if (at < 0 || !words.slice(0, at).every(launches) || (words[at - 1] === '-' && words.length === at + 1)) return;
  const rest = words.slice(at + 1);
  if (!verbs.every((verb, index) => rest[index] === verb) || rest.includes('--version')) return;
  return rest.slice(verbs.length);
}

/** Every call that the repo makes on the app in `dir`. Calls whose paths are all elsewhere are left out. */
export function invocationsOf(call: string, commands: OwnCommand[], dir: string, paths: string[]): Invocation[] {
  const known = new Set(['.', ...paths, ...new Set(paths.map(parentOf))].flatMap((at) => [at, ...foldersAbove(at)]));
  return commands.flatMap((command) => {
    const words = argumentsOf(command, call);
    if (!words) return [];
    // A workflow may set a folder of its own for the command, so a path is tried from the app too.
    const inApp = (word: string): string | undefined =>
      [...pathsFrom(command.cwd, [word]), ...pathsFrom(dir, [word])]
        .map((path) => (isWithin(dir, path) ? '.' : isWithin(path, dir) ? relativeTo(dir, path) : ''))
        .find((path) => known.has(path));
    const options: string[][] = [];
    const named: (string | undefined)[] = [];
    for (const [index, word] of words.entries()) {
      const option = /^-[^=]+$/.test(words[index - 1] ?? '') ? options.at(-1) : undefined;
      if (word.startsWith('-')) options.push([word]);
      else if (option && (!inApp(word) || TAKES_A_PATH.test(option.join()))) option.push(inApp(word) ?? word);
      else named.push(/[$*{]/.test(word) ? '.' : inApp(word));
    }
    const targets = named.filter((path) => path !== undefined);
    if (named.length > 0 && targets.length === 0) return [];
    return [{ source: command.source, options: options.filter((option) => !/[${]/.test(option.join())), targets }];
  });
}
