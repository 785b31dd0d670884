import type { Package } from '../../../runtime/stacks/javascript-steps/package.js';
import { runsMembers, scriptCallsOf, wireitTask } from '../../../runtime/stacks/javascript-steps/script-calls.js';
import { programOf, splitList, unquote } from '../../../runtime/tools/javascript/shell-words.js';
import type { DetectedApp } from './app.js';

const PRINTS = /^(?:echo|true|mkdir)$/;
const REMOVES = /^(?:shx )?(?:rm|rimraf|premove|del-cli) /;

/** The text of each command that a script runs, through its hooks and the scripts that it calls. */
export function commandsUnder(name: string, pkg: Package, seen = new Set<string>()): string[] {
  if (seen.has(name) || !(name in pkg.scripts)) return [];
  seen.add(name);
  const text = String(wireitTask(pkg, name).command ?? pkg.scripts[name]);
  const own = (splitList(text) ?? [text]).flatMap((command) => {
    const called = scriptCallsOf(command.split(/\s+/), pkg)?.names;
    return called?.flatMap((script) => commandsUnder(script, pkg, seen)) ?? command;
  });
  return [...commandsUnder(`pre${name}`, pkg, seen), ...own, ...commandsUnder(`post${name}`, pkg, seen)];
}

/** Whether a script does nothing but call these programs, print, and remove what a build left in the app. */
export function onlyCalls(name: string, programs: string[], app: DetectedApp): boolean {
  const isOutput = (word: string): boolean =>
    word.startsWith('-') || (/^(?:\.\/)?(?:dist|build|lib|out|coverage|types)\/?$/.test(word) && !app.holds(word));
  const isHarmless = (command: string): boolean => {
    const words = command.split(/\s+/).map(unquote);
    if (/[|`]|\$\(/.test(command.replace(/"[^"$`]*"|'[^']*'/g, ''))) return false;
    if (REMOVES.test(command)) return command.replace(REMOVES, '').split(/\s+/).every(isOutput);
    return PRINTS.test(programOf(words)) || runsMembers(command, app) || words.some((word) => programs.includes(word));
  };
  return !app.harmIn(name, app) && commandsUnder(name, app).every(isHarmless);
}
