import { readManifest } from '../../runtime/config/read-manifest.js';
import { UserError } from '../../runtime/model/user-error.js';

const BLOCK = /^ *(?:- +)?\w+: +[|>].*\r?\n(?: *\r?\n)*( +).*(?:\r?\n(?:\1.*| *$))*/;
const VALUE = /^( *(?:- +)?(\w+): +| *- +)((?:"(?:\\.|[^"\\\n])*"|'.*?'|.)+?)(?= *(?: #.*)?$)/;
const LINES = new RegExp(`${BLOCK.source}|${VALUE.source}`, 'gm');
const TEXT_KEY = /^(run|fix|when|if|name|cwd|each|warn)$/;
const QUOTED = /^(?:"(?:\\.|[^"\\])*"?|'(?:''|[^'])*'?)$/;
/** YAML would refuse these, or take part of them for a tag, a list, a map or a comment. */
const MISREAD_TEXT = /^(?:[!@`%"']|\[+ |\{(?:dir\}|name\}| )|\*(?![\w-]+$))|: |:$| #/;
const MISREAD_GLOB = /^(?:!|\*(?![\w-]+$))|[{[]/;
const GLOB_IN_LIST = /'[^']*'|"[^"]*"|(?:\{[^{}]*\}|[^\s,])+/g;

function quotedIf(value: string, misread: RegExp): string {
  return misread.test(value) && !QUOTED.test(value) ? JSON.stringify(value) : value;
}

function withQuotes(text: string): string {
  return text.replace(LINES, (match, blockIndent?: string, lead = '', key = '', value = '') => {
    if (blockIndent) return match;
    if (TEXT_KEY.test(key)) return value.startsWith('#') ? match : lead + quotedIf(value, MISREAD_TEXT);
    const list = key === 'paths' && /^\[(.*)\]$/.exec(value)?.[1];
    if (list) return `${lead}[${list.replace(GLOB_IN_LIST, (glob) => quotedIf(glob, MISREAD_GLOB))}]`;
    const isGlob = (key === 'paths' || !key) && /^(?:[!*]|\{dir\})/.test(value);
    return isGlob ? lead + quotedIf(value, MISREAD_GLOB) : match;
  });
}

function isReadable(name: string, text: string): boolean {
  try {
    readManifest(name, text);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

/**
 * The migration of a manifest from 0.1.0, which took `run: ! grep TODO` and `paths: [*.md]` without quotes. Any other
 * text comes back as it is.
 */
export function quoteValues(name: string, text: string): string {
  const plain = (some: string): string => some.replace(/^\uFEFF/, '');
  if (name.endsWith('.json') || isReadable(name, plain(text))) return text;
  const quoted = withQuotes(text);
  return isReadable(name, plain(quoted)) ? quoted : text;
}
