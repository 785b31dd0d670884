const QUOTES = ['"', "'", '`'];
/** A comment that fills its line, unless it names a type or a file for the compiler. */
const COMMENT = /[ \t]*(?:\/\/(?!go:)|# |\/?\*+ )(?!.*(?:@import|<reference|import\(|#include))/y;
/** Enough to hold the call that a string on a line of its own is an argument of. */
const CONTEXT = 100;
/** A longer line is minified code or data. */
const LONGEST_LINE = 2000;

/**
 * The lines of code that hold a string, each with what comes just before it. Searching for three characters is many
 * times faster than any pattern, and leaves little for the patterns to read.
 */
export function quotedLines(text: string): string {
  const next = QUOTES.map(() => -1);
  let kept = '';
  let end = 0;
  for (;;) {
    let quote = text.length;
    for (const [index, sign] of QUOTES.entries()) {
      if ((next[index] as number) < end) {
        const found = text.indexOf(sign, end);
        next[index] = found < 0 ? text.length : found;
      }
      quote = Math.min(quote, next[index] as number);
    }
    if (quote === text.length) return kept;
    const start = text.lastIndexOf('\n', quote) + 1;
    const from = Math.max(end, start - CONTEXT);
    end = text.indexOf('\n', quote) + 1 || text.length + 1;
    COMMENT.lastIndex = start;
    kept += COMMENT.test(text)
      ? text.slice(from, start)
      : `${text.slice(from, Math.min(end - 1, quote + LONGEST_LINE))}\n`;
  }
}
