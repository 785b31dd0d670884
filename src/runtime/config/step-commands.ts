import { LIB_DIR } from '../model/layout.js';

/** A comment, a separator, or a word with its quotes. */
const TOKEN = /#.*|&&|\|\||[\n;]|(?:'[^']*'|"[^"]*"|\\[^\n]|[^\s;'"\\])+/g;
const SEPARATOR = /^(?:&&|\|\||[\n;])$/;
/** Words that stand before a command and do not change what it does. */
const PREFIX = /^(?:if|then|else|fi|!|with_flags|new_findings|\w+=.*)$/;
/** Commands that run no tool. */
const SET_UP = new Set([
  'use',
  'need',
  'leave_out',
  'has_files',
  'python_workspace',
  'go_packages',
  'need_gems',
  'has_rust_tests',
  'echo',
  'export',
  'unset',
  'grep',
  '[',
]);

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');
}

function dropWhile(words: string[], pattern: RegExp): string[] {
  const start = words.findIndex((word) => !pattern.test(word));
  return start < 0 ? [] : words.slice(start);
}

function toolCall(words: string[]): string[] {
  const command = dropWhile(words, PREFIX);
  return /^(?:each_(?:changed_)?file|in_changed_files)$/.test(command[0] ?? '')
    ? dropWhile(command.slice(1), /^!|\*/)
    : command;
}

/**
 * The words of each call of a tool in a step script as we write them, with `$@` where it is given the step's paths.
 * Undefined for a script from before the library.
 */
export function stepCommands(script: string): string[][] | undefined {
  const [, body] = script.split(`/${LIB_DIR}/step.sh"\n`);
  if (body === undefined) return undefined;
  const commands: string[][] = [[]];
  for (const [token] of body.replaceAll('\\\n', ' ').matchAll(TOKEN)) {
    if (SEPARATOR.test(token)) commands.push([]);
    else if (!token.startsWith('#')) commands.at(-1)?.push(unquote(token));
  }
  return commands.map(toolCall).filter(([program]) => program !== undefined && !SET_UP.has(program));
}
