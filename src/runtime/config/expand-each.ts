import { basename, posix, resolve } from 'node:path';
import picomatch from 'picomatch';
import { shellQuote } from '../model/shell-quote.js';
import { childrenOf, statOf } from '../state/disk.js';
import type { GateEntry } from './manifest-schema.js';

const PLACEHOLDER = /\{(dir|name)\}/g;

/** A link to a folder counts as a folder. A glob walker would add a tenth to what every repo commits. */
function foldersMatching(pattern: string, cwd: string): string[] {
  // `docs/**` takes in docs itself.
  const matches = picomatch([pattern, pattern.replace(/\/\*\*$/, '')]);
  const { base, glob } = picomatch.scan(pattern, { unescape: true });
  const isDeep = glob.includes('**');
  const walk = (folder: string, depth: number, isLink = false): string[] => {
    if (!statOf(resolve(cwd, folder))?.isDirectory()) return [];
    // Links can form a loop, which only `**` would go round for ever.
    const children = (isDeep ? !isLink : depth > 0) ? childrenOf(resolve(cwd, folder)) : [];
    const inner = children
      .filter((child) => !child.isFile() && child.name !== 'node_modules' && child.name !== '.git')
      .flatMap((child) => walk(posix.join(folder, child.name), depth - 1, child.isSymbolicLink()));
    return folder && (!glob || matches(folder)) ? [folder, ...inner] : inner;
  };
  return walk(base, glob ? glob.split('/').length : 0).sort();
}

/** Fills in a placeholder so that the value stays text inside whichever quotes surround it. */
function fillCommand(command: string, values: Record<string, string>): string {
  let quote = '';
  return command.replace(/\\.|['"]|\{(dir|name)\}/gs, (token, key?: string) => {
    const value = values[key ?? ''];
    if (value === undefined) {
      if (token === quote) quote = '';
      else if (!quote && token.length === 1) quote = token;
      return token;
    }
    const word = shellQuote(value);
    return word === value ? value : `${quote}${word}${quote}`;
  });
}

/** One entry for each folder that `each:` matches, from `dir`. */
export function expandEach(entry: GateEntry, dir: string): GateEntry[] {
  if (!entry.each) return [entry];
  return foldersMatching(entry.each.replace(/^\.\/|\/+$/g, ''), dir).map((match) => {
    const values: Record<string, string> = { dir: match, name: basename(match) };
    const fill = (text: string): string => text.replace(PLACEHOLDER, (_, key: string) => values[key] as string);
    const fillGlob = (glob: string): string =>
      glob.replace(PLACEHOLDER, (key) => fill(key).replace(/[*?{}\\]/g, '\\$&'));
    const command = (text?: string): string | undefined => text && fillCommand(text, values);
    return {
      ...entry,
      name: fill(entry.name),
      run: fillCommand(entry.run, values),
      fix: command(entry.fix),
      when: command(entry.when ?? entry.if),
      cwd: fill(entry.cwd ?? '{dir}'),
      paths: (entry.paths ?? ['{dir}/**']).map(fillGlob),
      needs: entry.needs?.map(fill),
    };
  });
}
