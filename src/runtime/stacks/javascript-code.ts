const COMMENT_OR_STRING = /^#!.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'`])(?:\\[\s\S]|(?!\1)[^\\])*\1?/g;
/** A line that starts with an operator, or with `from` or `extends`, carries on the statement above it. */
const STATEMENT_END = /;|(?<![=|&,<?:])\n(?![ \t]*(?:[|&?:=>]|from\b|extends\b))/;
const DECLARATION =
  /^(?:""$|import\b(?!\s*[(.])|export\s*(?:type\s*)?[*{]|(?:export\s+)?(?:default\s+)?(?:type|interface|declare)\s+[\w$])/;
/** Beyond this the patterns above can overflow the stack, and the file is taken to be code. */
const MOST_CHARACTERS = 1_000_000;

/** The text outside all brackets, with comments dropped and strings emptied. */
function outline(text: string): string {
  let depth = 0;
  return text
    .replace(COMMENT_OR_STRING, (_, quote) => (quote ? '""' : ''))
    .replace(/[{([]|[})\]]|[^{}()[\]]+/g, (piece) => {
      if ('{(['.includes(piece)) return depth++ === 0 ? piece : '';
      if ('})]'.includes(piece)) depth--;
      return depth > 0 ? '' : piece;
    });
}

/** False when a module holds only comments, imports, re-exports and types. */
export function hasCode(text: string): boolean {
  if (text.length > MOST_CHARACTERS) return true;
  return outline(text)
    .split(STATEMENT_END)
    .some((statement) => statement.trim() !== '' && !DECLARATION.test(statement.trim()));
}
