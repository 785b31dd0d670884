import type { Hunk } from '../git/file-content.js';
import { statementStarts } from './statements.js';

/** A fix may replace this many statements with others that look nothing like them. */
const MOST_REPLACED = 3;

/** Punctuation, quotes and spacing are left out, since a formatter changes those. */
function wordsOf(code = ''): string[] {
  return code.match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** Things to be taken, each as often as it was put in. */
class Bag {
  private readonly counts = new Map<string, number>();

  constructor(items: string[]) {
    for (const item of items) this.counts.set(item, this.count(item) + 1);
  }

  count(item: string): number {
    return this.counts.get(item) ?? 0;
  }

  take(item: string): boolean {
    const count = this.count(item);
    if (count > 0) this.counts.set(item, count - 1);
    return count > 0;
  }
}

/**
 * The lines of `after` that start a new statement. The other lines of a hunk were edited in place, reformatted or
 * moved: most of their words are among those that the hunk removes, or the same line was removed elsewhere.
 */
export function addedCode(before: string, after: string, path: string, hunks: Hunk[]): Set<number> {
  const [old, now] = [statementStarts(before, path), statementStarts(after, path)];
  const oldWords = (line: number): string[] => wordsOf(old[line - 1]?.code);
  const moved = new Bag(hunks.flatMap(({ removed }) => removed.map((line) => oldWords(line).join(' '))));
  const found = new Set<number>();
  for (const { removed, added } of hunks) {
    const starts = added.filter((line) => now[line - 1]?.isStart);
    const replaced = removed.filter((line) => old[line - 1]?.isStart);
    if (starts.length <= Math.min(replaced.length, MOST_REPLACED)) continue;
    const pool = new Bag(removed.flatMap(oldWords));
    const likeness = (words: string[]): number => words.filter((word) => pool.count(word) > 0).length / words.length;
    // The closest match takes its words first, so that a new line beside an edited one cannot pass for it.
    const candidates = starts
      .map((line) => ({ line, words: wordsOf(now[line - 1]?.code) }))
      .sort((a, b) => likeness(b.words) - likeness(a.words));
    for (const { line, words } of candidates) {
      if (likeness(words) >= 0.5) for (const word of words) pool.take(word);
      else if (!moved.take(words.join(' '))) found.add(line);
    }
  }
  return found;
}

/** The share of the longer text's lines that the other has too. */
export function similarity(one: string, other: string): number {
  const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => wordsOf(line).join(' ') || []);
  const [first, second] = [linesOf(one), linesOf(other)];
  const bag = new Bag(first);
  return second.filter((line) => bag.take(line)).length / Math.max(first.length, second.length, 1);
}
