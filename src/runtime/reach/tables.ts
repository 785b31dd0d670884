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

/** Where the bracket at `start` closes. */
function endOfTable(text: string, start: number): number {
  const brackets = /"[^"\n]*"|'[^'\n]*'|([[{])|([\]}])/g;
  brackets.lastIndex = start;
  let depth = 0;
  for (const { 1: opens, 2: closes, index } of text.matchAll(brackets)) {
    if (opens) depth++;
    if (closes && --depth === 0) return index + 1;
  }
  return start;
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
  let rest = '';
  let from = 0;
  for (const { 0: opening, 1: isAliases, index } of text.matchAll(isShared ? SHARED_TABLE : OWN_TABLE)) {
    if (index < from) continue;
    const [start, end] = [index + opening.length, endOfTable(text, index + opening.length)];
    const found = isAliases ? aliasesIn(text.slice(start, end), baseUrl ?? '.') : [];
    if (!found) continue;
    aliases.push(...found);
    const listed = /^include|^files/.test(opening) ? (text.slice(start, end).match(/"[^"\n]*"/g) ?? []) : [];
    rest += `${text.slice(from, start)}[${listed.filter((path) => TYPES.test(path))}]`;
    from = end;
  }
  return { rest: (rest + text.slice(from)).replace(/"baseUrl".*/, ''), aliases };
}

const ALIASES_IN_CODE = /\balias\s*[:=]\s*(?=\{)/g;
/** A quoted key, and a value with one path: bare, or as the last argument of a call. */
const PLAIN_ENTRY =
  /["']([@\w][\w./-]*)["']\s*:[\w.\s(,]*["']([\w.-]+\/[\w./-]*)["'](?=,?\s*(?:[)}]|["'][^"'\n]+["']\s*:))/g;

/** Takes the plain entries out of the tables of aliases in code that is not settings, such as a shared preset. */
export function withoutAliases(text: string): { rest: string; aliases: Alias[] } {
  const aliases: Alias[] = [];
  const take = (entry: string, key: string, target: string): string => {
    // A setting such as `setupFiles` may load the name, though it is no import.
    const isNamedElsewhere = new RegExp(`["'\`]${key.replaceAll('.', '\\.')}(?:/[^"'\`\\n]*)?["'\`](?!\\s*:)`).test(
      text,
    );
    if (isNamedElsewhere || /\b(?:require|import)\b[^:]*$/.test(entry)) return entry;
    aliases.push({ key, target });
    return '';
  };
  let rest = '';
  let from = 0;
  for (const { 0: opening, index } of text.matchAll(ALIASES_IN_CODE)) {
    if (index < from) continue;
    const [start, end] = [index + opening.length, endOfTable(text, index + opening.length)];
    rest += text.slice(from, start) + text.slice(start, end).replace(PLAIN_ENTRY, take);
    from = end;
  }
  return { rest: rest + text.slice(from), aliases };
}
