import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { ExcerptRules } from '../model/check.js';
import type { LogRange } from '../model/outcome.js';

const DEFAULT_LINES = 15;
const MAX_WIDTH = 300;

function readLines(log: LogRange): string[] {
  try {
    return readFileSync(log.path).toString('utf8', log.start).split('\n');
  } catch {
    return [];
  }
}

/** The lines of a failed step's output that a reader would act on. */
export function excerptOf(log: LogRange, rules: ExcerptRules): string[] {
  const limit = rules.lines ?? DEFAULT_LINES;
  const ignore = (rules.ignore ?? []).map((source) => new RegExp(source));
  const match = (rules.match ?? []).map((source) => new RegExp(source));
  const lines = readLines(log)
    .map((line) =>
      stripVTControlCharacters(line.slice(0, MAX_WIDTH))
        .replace(/\p{Cc}/gu, ' ')
        .trimEnd(),
    )
    .filter((line) => line && !ignore.some((rule) => rule.test(line)))
    .filter((line) => match.length === 0 || match.some((rule) => rule.test(line)));
  const first = match.length > 0 ? 0 : lines.findIndex((line) => /\b(error|fail|failed)\b/i.test(line));
  const start = Math.max(0, Math.min(first < 0 ? lines.length : first, lines.length - limit));
  return lines.slice(start, start + limit).map((line) => line.replaceAll(`${log.root}/`, ''));
}
