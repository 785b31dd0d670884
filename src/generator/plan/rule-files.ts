import { digest } from '../../runtime/model/digest.js';
import { foldersAbove, inDir, ROOT } from '../../runtime/model/paths.js';
import { UserError } from '../../runtime/model/user-error.js';
import { groupBy } from '../detect/survey.js';
import { entryAt } from '../disk.js';
import { overwrite } from './file-actions.js';
import type { FileAction } from './plan.js';

/** A line to append to a file such as .gitignore or .gitattributes. */
export interface RuleLine {
  file: string;
  line: string;
}

// These files have no set encoding. As latin1, every byte of the user's comes back as it was.
const BYTES = 'latin1';
const BLOCK = /(\r?\n)?^# Added by create-snuff-bins \((\d+) ([0-9a-f]{8})\)\r?\n/gm;

function checksum(lines: string[]): string {
  return digest(lines.join('\n')).slice(0, 8);
}

/** Makes `path` match only itself in a gitignore-style pattern. */
export function literalPattern(path: string): string {
  return path
    .replace(/[\\*?[\]]/g, '\\$&')
    .replace(/ $/, '\\ ')
    .replace(/[\r\n]/g, '?');
}

/** The folder whose file of this name has the last word on `path`: the nearest that has one, or else the root. */
export function rulingFolder(root: string, path: string, name: string): string {
  return foldersAbove(path).find((folder) => entryAt(root, inDir(folder, name))?.kind === 'file') ?? ROOT;
}

function appendBlock(root: string, path: string, wanted: string[]): FileAction {
  const before = entryAt(root, path);
  if (before && before.kind !== 'file') {
    throw new UserError(`${path} is not a plain file, so it cannot take our rules. Make it one, then run this again`);
  }
  const text = before?.content.toString(BYTES) ?? '';
  const lines = wanted.map((line) => Buffer.from(line).toString(BYTES));
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const gap = text === '' ? '' : text.endsWith('\n') ? lineEnd : lineEnd.repeat(2);
  const block = [`# Added by create-snuff-bins (${lines.length} ${checksum(lines)})`, ...lines, ''].join(lineEnd);
  const why = wanted.length <= 4 ? `adds ${wanted.join(', ')}` : `adds ${wanted.length} lines`;
  return { ...overwrite(path, before, Buffer.from(text + gap + block, BYTES)), why };
}

export function appendRules(root: string, rules: RuleLine[]): FileAction[] {
  return [...groupBy(rules, ({ file }) => file)].map(([path, group]) =>
    appendBlock(root, path, [...new Set(group.map(({ line }) => line))]),
  );
}

/** Leaves out the lines that their file already has. */
export function missingRules(root: string, rules: RuleLine[]): RuleLine[] {
  return [...groupBy(rules, ({ file }) => file)].flatMap(([path, group]) => {
    const entry = entryAt(root, path);
    const present = new Set(entry?.kind === 'file' ? entry.content.toString().split(/\r?\n/) : []);
    return group.filter(({ line }) => !present.has(line));
  });
}

/** Takes out the blocks that we appended and nobody edited. Undefined when there is none. */
export function withdrawRules(root: string, path: string): FileAction | undefined {
  const before = entryAt(root, path);
  if (before?.kind !== 'file') return undefined;
  const original = before.content.toString(BYTES);
  let text = original;
  for (const { 0: header, 1: gap = '', 2: count, 3: sum, index } of [...text.matchAll(BLOCK)].reverse()) {
    const lines = text.slice(index + header.length).split(/(?<=\n)/, Number(count));
    if (checksum(lines.map((line) => line.replace(/\r?\n$/, ''))) !== sum) continue;
    const start = text[index - 1] === '\n' ? index : index + gap.length;
    text = text.slice(0, start) + text.slice(index + header.length + lines.join('').length);
  }
  if (text === original) return undefined;
  if (text === '') return { path, status: 'remove', before };
  return { ...overwrite(path, before, Buffer.from(text, BYTES)), why: 'takes out our lines' };
}
