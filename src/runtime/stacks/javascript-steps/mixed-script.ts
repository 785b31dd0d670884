import { shellQuote } from '../../model/shell-quote.js';
import { changesTheShell, splitCommands, splitList } from '../../tools/javascript/shell-words.js';
import type { ToolCall } from '../../tools/javascript/tool.js';
import { drivesBrowser } from './browser-tests.js';
import type { PackageApp } from './package.js';

const RUNS_TESTS = /\b(?:vitest|jest|mocha|ava|tape?|uvu|jasmine|node|tsx|test|unit)\b/;
const IN_BACKGROUND = /\s&(?:\s|$)/;

interface ShellCommand {
  words: string[];
  text: string;
  script?: string;
  from?: string;
  call?: ToolCall;
}

/**
 * The commands of a script with `;`, pipes or variables that runs both browser tests and others, so that the others can
 * run alone. Undefined for any other script.
 */
export function splitAtBrowser(
  script: string,
  from: string,
  app: PackageApp,
  commandsIn: (words: string[]) => ShellCommand[],
): ShellCommand[] | undefined {
  const setUp: string[] = [];
  const commands = (splitList(script) ?? []).flatMap((text) => {
    if (changesTheShell(text.split(/\s+/))) {
      setUp.push(text);
      return [];
    }
    const [words] = splitCommands(text) ?? [];
    if (words && setUp.length === 0) return commandsIn(words);
    const command = { words: ['sh', '-c', shellQuote([...setUp, text].join(' && '))], text, from };
    // What runs in the background is a server for the browser.
    return IN_BACKGROUND.test(text) && !drivesBrowser(command, app) ? [] : [command];
  });
  const others = commands.filter((command) => !drivesBrowser(command, app));
  return others.length < commands.length && others.some(({ text }) => RUNS_TESTS.test(text)) ? commands : undefined;
}
