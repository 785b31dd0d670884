/** Comments, strings and escapes, in the languages that have `#` comments and in the others. */
const HASH_LITERAL =
  /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|<<[~-]['"]?(\w+)[\s\S]*?\n[ \t]*\2$|(["'])(?:\\[\s\S]|(?!\3)[^\\\n])*\3|\\./gm;
const SLASH_LITERAL = /\/\/.*|\/\*[\s\S]*?\*\/|`(?:\\[\s\S]|[^\\`])*`|(["'])(?:\\[\s\S]|(?!\1)[^\\\n])*\1|\\./g;
/** Stands for a line inside a string, whose own indentation says nothing. */
const IN_STRING = '\0';
const ENDS_OPEN = /(?:[-+*/%&|=,.?\\]|=>|\band|\bor)$/;
const STARTS_JOINED = /^[-+*/%&|.?:]/;
/** An import, a re-export or a type, however many lines it takes. */
const DECLARATION =
  /^(?:(?:export |default |declare )*(?:import\b(?!\s*[(.])|(?:type|interface|typealias) [\w{])|export [*{]|declare |from \S+ import\b|(?:(?:const|let|var) [^=]+= *)?require(?:_relative)?[ (]_\)?;?$)/;
/** A line that does nothing itself: a keyword between blocks, the head of a class, or a name with its type. */
const INERT_LINE =
  /^(?:[\W_]*(?:else|end|try|finally|begin|ensure|pass|[rub]_)?[\W_]*$|(?:export |default |abstract )*class \w|module [A-Z]|if (?:\w+\.)?TYPE_CHECKING:|(?!default|else|try|finally)(?:\w+ )*\w+\??: [^=(]+$)/;
/** Beyond this the patterns above can overflow the stack. */
const MOST_CHARACTERS = 1_000_000;

interface Line {
  code: string;
  indent: number;
}

/** The lines without their comments, and with their strings emptied. */
function linesOf(text: string, path: string): Line[] {
  const bare = text.replace(/\.(?:py|rb)$/.test(path) ? HASH_LITERAL : SLASH_LITERAL, (literal) =>
    /^[#/]/.test(literal)
      ? literal.replace(/.+/g, '')
      : `_${literal.replace(/[^\n]+/g, '').replaceAll('\n', `\n${IN_STRING}`)}`,
  );
  return bare.split('\n').map((line) => ({ code: line.trim(), indent: line.search(/\S/) }));
}

function openedBy({ code }: Line): number {
  return code.split(/[([{]/).length - code.split(/[)\]}]/).length;
}

/** A runner may place an assignment at its value, which in `const {…} = value` is on the last line. */
function firstOf(lines: Line[], at: number): number {
  const { code, indent } = lines[at] as Line;
  if (/^[\]}] *=/.test(code))
    return Math.max(
      0,
      lines.findLastIndex((line, index) => index < at && line.indent === indent),
    );
  return lines[at - 1]?.code.endsWith('=') ? firstOf(lines, at - 1) : at;
}

function lastOf(lines: Line[], at: number): number {
  const start = lines[at] as Line;
  let last = at;
  for (let next = at + 1, depth = openedBy(start); next < lines.length && depth >= 0; next++) {
    const line = lines[next] as Line;
    if (!line.code) continue;
    const isJoined = ENDS_OPEN.test((lines[last] as Line).code) || STARTS_JOINED.test(line.code);
    // Indentation sets a limit, since a bracket in a regular expression need not close.
    const carriesOn = depth > 0 ? line.indent >= start.indent : isJoined && line.indent > start.indent;
    if (!carriesOn && !line.code.startsWith(IN_STRING)) break;
    depth += openedBy(line);
    last = next;
  }
  return last;
}

/**
 * The given lines, and the other lines with code of the statements that they are in. Coverage.py, Istanbul and Ruby
 * report one line for each statement, however long it is.
 */
export function wholeStatements(text: string, path: string, reported: number[]): number[] {
  if (text.length > MOST_CHARACTERS) return reported;
  const lines = linesOf(text, path);
  const all = new Set(reported);
  for (const number of reported.filter((one) => lines[one - 1]?.code)) {
    const last = lastOf(lines, number - 1);
    for (let at = firstOf(lines, number - 1); at <= last; at++) {
      if (/[^\s)\]},;]/.test((lines[at] as Line).code)) all.add(at + 1);
    }
  }
  return [...all].sort((a, b) => a - b);
}

/** Each line's code, and whether it starts a statement that runs. An argument, an element or a tag is part of one. */
export function statementStarts(text: string, path: string): { code: string; isStart: boolean }[] {
  if (text.length > MOST_CHARACTERS) return text.split('\n').map((code) => ({ code, isStart: /\w/.test(code) }));
  const lines = linesOf(text, path);
  let previous = '';
  let declaredTo = -1;
  return lines.map((line, at) => {
    const { code } = line;
    if (at > declaredTo && DECLARATION.test(code)) declaredTo = lastOf(lines, at);
    const isPart = /(?:[([,]| \+|&&| \|\||\?\?)$/.test(previous) || STARTS_JOINED.test(code) || code.startsWith('<');
    // A runner reports a function in such a part, and a destructuring assignment on its last line.
    const holdsStatement = /=>(?! *[{(]$)|^[\]}] *=/.test(code) && !path.endsWith('.rb');
    previous = code || previous;
    const runs = at > declaredTo && /[\p{L}\p{N}]/u.test(code) && !INERT_LINE.test(code);
    return { code, isStart: runs && (!isPart || holdsStatement) };
  });
}

/** The text of these lines, and of the statements in which they have code. */
export function statementsAround(text: string, path: string, numbers: Set<number>): string {
  const lines = text.length > MOST_CHARACTERS ? [] : linesOf(text, path);
  const all = new Set(numbers);
  for (const [at, { code }] of lines.entries()) {
    const span = code ? Array.from({ length: lastOf(lines, at) - at + 1 }, (_, offset) => at + offset + 1) : [];
    if (span.some((number) => numbers.has(number) && lines[number - 1]?.code))
      for (const number of span) all.add(number);
  }
  return text
    .split('\n')
    .filter((_, index) => all.has(index + 1))
    .join('\n');
}
