import { parse as parseToml, TomlError } from 'smol-toml';
import { type Document, LineCounter, parseDocument, visit } from 'yaml';
import { messageOf, UserError } from '../model/user-error.js';
import { parseJson, syntaxError } from './parse-json.js';

export interface YamlSource {
  document: Document;
  data: unknown;
  /** `path:line:column` of an offset in the text. */
  place(offset: number): string;
}

/** The offset of the first one. The library's own error for it names no line. */
function globReadAsAlias(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Alias(_, alias) {
      if (/[*./]/.test(alias.source) && !alias.resolve(document)) offset ??= alias.range?.[0];
    },
  });
  return offset;
}

export function parseYaml(path: string, text: string): YamlSource {
  const lineCounter = new LineCounter();
  const place = (offset: number): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${path}:${line}:${col}`;
  };
  try {
    const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' });
    const [error] = document.errors;
    if (error) throw syntaxError(place(error.pos[0]), error.message);
    const alias = /\*[*./]/.test(text) ? globReadAsAlias(document) : undefined;
    if (alias !== undefined) throw syntaxError(place(alias), 'YAML reads "*" as an alias, so a glob needs quotes');
    return { document, data: document.toJS({ maxAliasCount: 10_000 }), place };
  } catch (error) {
    throw error instanceof UserError ? error : syntaxError(path, messageOf(error));
  }
}

export function parseTomlText(path: string, text: string): object {
  try {
    // An integer that a number cannot hold becomes its digits, since parsed data is also stored and hashed as JSON.
    const data = parseToml(text, { integersAsBigInt: 'asNeeded' });
    return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? `${value}` : value)));
  } catch (error) {
    const place = error instanceof TomlError ? `${path}:${error.line}:${error.column}` : path;
    throw syntaxError(place, messageOf(error).split('\n', 1).join(''));
  }
}

/** JSON, YAML or TOML, by the extension. */
export function parseData(path: string, text: string): unknown {
  if (/\.ya?ml$/.test(path)) return parseYaml(path, text).data;
  return path.endsWith('.toml') ? parseTomlText(path, text) : parseJson(path, text);
}
