import { posix } from 'node:path';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { unquote } from './shell-words.js';

/** Which files a tool is given, as the patterns of a `case` in sh, where `*` also matches `/`. */
export interface FileScope {
  keep: string[];
  skip: string[];
}

export const CODE_PATTERNS = ['*.[jt]s', '*.[cm][jt]s', '*.[jt]sx'];
export const FIXTURE_PATTERNS = ['fixtures/*', '*/fixtures/*', '*__fixtures__/*'];

function expandBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(',').flatMap((choice) => expandBraces(before + choice + after));
}

function patternsOf(glob: string): string[] | undefined {
  if (!/^[\w.@*/-]+$/.test(glob) || /^(?:\/|\.\.)/.test(glob)) return undefined;
  if (glob === '.') return ['*'];
  if (!glob.includes('*')) return [glob, `${glob}/*`];
  const [, folder, name] = /^([^*]*)\*\*(?:\/(\*[^*/]*))?$/.exec(glob) ?? [];
  return folder === undefined ? undefined : [folder + (name ?? '*')];
}

/** `isExact` is false when a `case` cannot say the same as an operand, which is then left out. */
export function scopeOf(operands: string[]): FileScope & { isExact: boolean } {
  const scope = { keep: [] as string[], skip: [] as string[], isExact: true };
  for (const operand of operands.length > 0 ? operands.map(unquote) : ['.']) {
    for (const glob of expandBraces(operand.replace(/^!/, ''))) {
      const patterns = patternsOf(posix.join(glob, '.'));
      scope[operand.startsWith('!') ? 'skip' : 'keep'].push(...(patterns ?? []));
      scope.isExact &&= patterns !== undefined;
    }
  }
  return scope;
}

export function folderPattern(folder: string): string {
  return `${shellQuote(folder)}/*`;
}

/** A pipeline that hands `command` the files in scope, among the step's arguments or in the whole app. */
export function onFiles({ keep, skip }: FileScope, command: string, wrapper = ''): string {
  const quoted = (patterns: string[]): string => `'${patterns.join('|').replaceAll("'", "'\\''")}'`;
  return `files ${quoted(keep)} ${quoted(skip)} "$@" |\n  ${wrapper}xargs -0 -r ${command}`;
}
