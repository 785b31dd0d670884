import { parseYaml, type YamlSource } from './parse-data.js';

const BLOCK = /^( *(?:- +)?(\w+): +)([|>]).*\n(?: *\n)*( +).*(?:\n(?:\4.*| *$))*/;
const VALUE = /^( *(?:- +)?(\w+): +| *- +)((?:"(?:\\.|[^"\\\n])*"|'.*?'|.)+?)(?=(?: #.*)?$)/;
const LINES = new RegExp(`${BLOCK.source}|${VALUE.source}`, 'gm');
const COMMAND_KEY = /^(run|fix|when|if)$/;
const TEXT_KEY = /^(run|fix|when|if|name|cwd|each|warn)$/;
const QUOTED = /^(?:"(?:\\.|[^"\\])*"?|'(?:''|[^'])*'?)$/;
/** YAML would refuse these, or take part of them for a tag, a list, a map or a comment. */
const MISREAD = /^(?:[!@`%"']|\[+ |\{(?:dir\}|name\}| )|\*(?![\w-]+$))|: |:$| #/;
const JSON_COMMENT = /("(?:\\.|[^"\\])*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const GLOB_IN_LIST = /'[^']*'|"[^"]*"|(?:\{[^{}]*\}|[^\s,])+/g;

function quotedIf(value: string, misread: RegExp): string {
  return misread.test(value) && !QUOTED.test(value) ? JSON.stringify(value) : value;
}

function quotedGlob(glob: string): string {
  return quotedIf(glob, /^(?:!|\*(?![\w-]+$))|[{[]/);
}

/** A comment line must not swallow the command that is folded, or continued, after it. */
function blockCommand(block: string, lead: string, style: string, indent: string): string {
  if (style === '|')
    return block.replace(/\\\n(?: *(?:#.*)?\n)+/g, (gap) => gap.replace(/\n.*(?=\n)/g, `\n${indent}\\`));
  const lines = block.split('\n').slice(1);
  const words = lines.map((line) => line.trim()).filter((line) => /^[^#]/.test(line));
  return lead + JSON.stringify(words.join(' ')) + '\n'.repeat(lines.length);
}

/** The same lines, with quotes put round the commands and globs that need them. */
function withQuotes(text: string): string {
  return text.replace(LINES, (match, blockLead, blockKey, style, indent, lead, key = '', given = '') => {
    if (style) return COMMAND_KEY.test(blockKey) ? blockCommand(match, blockLead, style, indent) : match;
    const value: string = given.trimEnd();
    if (TEXT_KEY.test(key)) return value.startsWith('#') ? match : lead + quotedIf(value, MISREAD);
    const list = key === 'paths' && /^\[(.*)\]$/.exec(value)?.[1];
    if (list) return `${lead}[${list.replace(GLOB_IN_LIST, quotedGlob)}]`;
    return (key === 'paths' || !key) && /^(?:[!*]|\{dir\})/.test(value) ? lead + quotedGlob(value) : match;
  });
}

function withoutComments(json: string): string {
  return json.replace(JSON_COMMENT, (match, text) => text ?? match.replace(/./g, ' '));
}

/**
 * Reads a manifest as its author meant it. To YAML, `run: ! grep TODO` is the command `grep TODO` with a tag, which
 * would turn the gate's verdict round, and `paths: [*.md]` is an alias.
 */
export function parseLoosely(path: string, saved: string): YamlSource {
  const text = saved.replace(/\r\n?/g, '\n');
  if (path.endsWith('.json')) return parseYaml(path, withoutComments(text));
  const quoted = withQuotes(text);
  try {
    return parseYaml(path, quoted);
  } catch (error) {
    // A value that goes on over several lines cannot be quoted line by line.
    if (quoted === text) throw error;
    try {
      return parseYaml(path, text);
    } catch {
      throw error;
    }
  }
}
