import { posix } from 'node:path';
import { pathsInStrings } from './named-paths.js';

/** An import that starts with `key` stands for `target`, with the rest in place of its `*` or after it. */
export interface Alias {
  key: string;
  target: string;
}

const ALIAS_TABLES = 'alias|paths|moduleNameMapper|(?<=")imports';
const MEMBER_LISTS = 'workspaces|packages|(?:default-)?members|projects|defineWorkspace';
const LEFT_OUT = '[\\w-]{0,20}(?:[eE]xclude|[iI]gnore)[\\w-]{0,20}|omit';
/** Which files a shared tool is run on. An app is run on its own. */
const SUBJECTS = 'include|files|references|entry|entries|input';
const tableOf = (names: string): RegExp =>
  new RegExp(`\\b(?:(${ALIAS_TABLES})|${names})["']?\\s*[:=(]\\s*(?=[[{])`, 'g');
const OWN_TABLE = tableOf(`${MEMBER_LISTS}|${LEFT_OUT}`);
const SHARED_TABLE = tableOf(`${MEMBER_LISTS}|${LEFT_OUT}|${SUBJECTS}`);
/** Ambient types are read by every app, however they are listed. */
export const TYPES = /\.d\.ts\b|(?:^|[/"'])@?typ(?:e|ing)s\b/;
const ENTRY = /find\s*:\s*["'/](.+?)["'/]\s*,\s*replacement\s*:|(?:"([^"\n]+)"|'([^'\n]+)'|([\w$]+))\s*:/g;

/** Where the bracket at `start` closes. Those that never do are added to `unclosed`, so that each is sought once. */
function endOfTable(text: string, start: number, unclosed: Set<number>): number {
  if (unclosed.has(start)) return start;
  const brackets = /"[^"\n]*"|'[^'\n]*'|([[{])|([\]}])/g;
  brackets.lastIndex = start;
  const open: number[] = [];
  for (const { 1: opens, 2: closes, index } of text.matchAll(brackets)) {
    if (opens) open.push(index);
    if (closes && open.pop() === start) return index + 1;
  }
  for (const index of open) unclosed.add(index);
  return start;
}

/** Replaces the table after each match of `openings`. One that gets no replacement stays, and is searched for others. */
function replaceTables(
  text: string,
  openings: RegExp,
  replace: (table: string, opening: RegExpExecArray) => string | undefined,
): string {
  let rest = '';
  let from = 0;
  const unclosed = new Set<number>();
  for (const opening of text.matchAll(openings)) {
    if (opening.index < from) continue;
    const start = opening.index + opening[0].length;
    const end = endOfTable(text, start, unclosed);
    const replacement = replace(text.slice(start, end), opening);
    if (replacement === undefined) continue;
    rest += text.slice(from, start) + replacement;
    from = end;
  }
  return rest + text.slice(from);
}

/** Undefined for a table that is not made of plain names and paths. */
function aliasesIn(table: string, baseUrl: string): Alias[] | undefined {
  const entries = [...table.matchAll(ENTRY)];
  if (entries.length === 0 || entries.some(({ 4: word }) => word === 'find') || /["']\\\\/.test(table))
    return undefined;
  return entries.flatMap((entry, index) => {
    const value = table.slice(entry.index + entry[0].length, entries[index + 1]?.index);
    const key = `${entry.slice(1).find(Boolean)}`.replace(/^\^|[*($].*|\\/g, '');
    const targets = pathsInStrings(value.replace(/(["'])(?=\w[\w-]*\1)/g, '$1./'));
    return targets.map(({ text }) => ({ key, target: posix.join(baseUrl, text) }));
  });
}

/**
 * Takes the tables out of a file of settings. Lists of members and of files to leave out name nothing that is read,
 * and an alias counts only where it is imported.
 */
export function withoutTables(text: string, isShared: boolean): { rest: string; aliases: Alias[] } {
  const baseUrl = /"baseUrl"\s*:\s*"([^"]+)"/.exec(text)?.[1];
  const aliases: Alias[] = baseUrl ? [{ key: '', target: `${baseUrl}/*` }] : [];
  const rest = replaceTables(text, isShared ? SHARED_TABLE : OWN_TABLE, (table, [opening, isAliases]) => {
    const found = isAliases ? aliasesIn(table, baseUrl ?? '.') : [];
    if (!found) return undefined;
    aliases.push(...found);
    const listed = /^include|^files/.test(opening) ? (table.match(/"[^"\n]*"/g) ?? []) : [];
    return `[${listed.filter((path) => TYPES.test(path))}]`;
  });
  return { rest: rest.replace(/"baseUrl".*/, ''), aliases };
}

const ALIASES_IN_CODE = /\balias\s*[:=]\s*(?=\{)/g;
/** A quoted key, and a value with one path: bare, or as the last argument of a call. */
const PLAIN_ENTRY =
  /["']([@\w][\w./-]{0,99})["']\s*:[\w.\s(,]*["']([\w.-]+\/[\w./-]*)["'](?=,?\s*(?:[)}]|["'][^"'\n]+["']\s*:))/g;

/** The start of a string that is no key. It is as long as the longest key of a plain entry, and one more. */
const QUOTED_VALUE = /["'`](?=[^"'`\n]*["'`](?!\s*:))([@\w][\w./-]{0,100})/g;

/** The names in strings, and each name that one of them is a subpath of. */
function namesInValues(text: string): Set<string> {
  const withParents = (name: string): string[] =>
    name.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'));
  return new Set([...text.matchAll(QUOTED_VALUE)].flatMap(([, name = '']) => withParents(name)));
}

/** Takes the plain entries out of the tables of aliases in code that is not settings, such as a shared preset. */
export function withoutAliases(text: string): { rest: string; aliases: Alias[] } {
  const aliases: Alias[] = [];
  let named: Set<string> | undefined;
  const take = (entry: string, key: string, target: string): string => {
    // A setting such as `setupFiles` may load the name, though it is no import.
    named ??= namesInValues(text);
    if (named.has(key) || /\b(?:require|import)\b[^:]*$/.test(entry)) return entry;
    aliases.push({ key, target });
    return '';
  };
  const rest = replaceTables(text, ALIASES_IN_CODE, (table) => table.replace(PLAIN_ENTRY, take));
  return { rest, aliases };
}
