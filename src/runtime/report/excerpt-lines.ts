import { stripVTControlCharacters } from 'node:util';
import type { LogRange } from '../model/outcome.js';
import { readBytes } from '../state/disk.js';

/** Bounds the work of every pattern, the user's too. */
const READ_WIDTH = 2000;
/** Bounds the memory that a flood of output can take. */
const LINES_AT_EACH_END = 3000;
const CONTEXT_LINES = 20;

/** Keeps both ends, since a place often follows a long message. */
export function clip(line: string, width: number): string {
  const short = line.length > width ? `${line.slice(0, width * 0.7)}…${line.slice(1 - width * 0.3)}` : line;
  return short.replace(/[\p{Cc}\p{Cs}\p{Bidi_C}\u2028\u2029\ufeff]/gu, (unseen) => (unseen === '\t' ? ' ' : ''));
}

/** What a terminal would be left showing: a progress bar redraws its line after a carriage return. */
function visible(raw: string): string {
  const drawn = raw.split('\r').map((part) => {
    const short = part.length > 5 * READ_WIDTH ? part.slice(0, 3 * READ_WIDTH) + part.slice(-READ_WIDTH) : part;
    return clip(stripVTControlCharacters(short), READ_WIDTH).trimEnd();
  });
  return drawn.findLast(Boolean) ?? '';
}

/** Of a very long log: both ends, and the first lines between them that are `wanted`, each with those after it. */
function bounded(bytes: Buffer, wanted: RegExp[]): string[] {
  let tailStart = bytes.length;
  for (let left = LINES_AT_EACH_END; left > 0 && tailStart > 0; left--)
    tailStart = bytes.lastIndexOf(10, tailStart - 1);
  const lines: string[] = [];
  for (let [start, end, context] = [0, 0, LINES_AT_EACH_END]; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(10, start);
    if (end < 0) end = bytes.length;
    const line = bytes.toString('utf8', start, end);
    const looksOut = context < CONTEXT_LINES && lines.length < 2 * LINES_AT_EACH_END;
    if (looksOut && wanted.some((pattern) => pattern.test(line.slice(0, READ_WIDTH)))) context = CONTEXT_LINES;
    if (context-- > 0 || start > tailStart) lines.push(line);
  }
  return lines;
}

/** The step's lines as plain text, without the blank ones. A log that has gone has none. */
export function readLines(log: LogRange, wanted: RegExp[]): string[] {
  try {
    return bounded(readBytes(log.path).subarray(log.start), wanted).map(visible).filter(Boolean);
  } catch {
    return [];
  }
}

/** Some linters name a file once, above rows that give only `line:column`. Each row gets the name, so that it opens. */
export function withHeadingsInline(lines: string[]): string[] {
  const row = /^ +(?=\d+:\d+ )/;
  let heading = '';
  return lines.flatMap((line, index) => {
    if (row.test(line)) return heading ? `${heading}:${line.trim().replace(/ +/g, ' ')}` : line;
    if (!/^\S.{0,300}\.\w+$/.test(line) || !row.test(lines[index + 1] ?? '')) return line;
    heading = line;
    return [];
  });
}

/** npm follows the cause of an error, such as a stale lockfile, with a hundred lines on the command's options. */
export function withoutNpmUsage(lines: string[]): string[] {
  const from = lines.findIndex((line) => /^npm \S+ Usage:$/.test(line));
  const to = lines.findLastIndex((line) => /^npm \S+ Run "npm help /.test(line));
  return from >= 0 && to > from ? lines.toSpliced(from, to + 1 - from) : lines;
}
