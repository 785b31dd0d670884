import { extname } from 'node:path';

/** A comment that speaks to a tool is code. In doubt a comment counts as one. */
const DIRECTIVE =
  /^\s*(?:\/\/[/!]|\/\*!)|[@#]\w|lint|biome|prettier|istanbul|[cv]8 |no(?:qa|sec|cov)|pragma|rubocop|shellcheck|\+build|frozen_string|webpack|ignore|disable|\b(?:typed?|go|fmt|(?:en)?coding|mypy|pyright|ruff|isort|output|swift[\w-]*|sourceMappingURL)[:=]/i;

const END = '$(?![^])';
const quoted = (quote: string, stops = ''): string => `${quote}(?:\\\\[^]|[^${quote}\\\\${stops}])*${quote}?`;
const TRIPLE_QUOTED = `("""|''')[^]*?(?:\\2|${END})`;
const BLOCK = String.raw`/\*(?:(?!\*/)[^])*(?:\*/|${END})`;
const SLASHES = `//.*|${BLOCK}`;
const LINE_QUOTED = [quoted('"', '\\n'), quoted("'", '\\n')];
// Where a nested template, a here-document or a block scalar ends is not worked out: the rest of the file counts as text.
const TEMPLATE = /`(?:\\[\s\S]|\$\{[^`{}]*\}|(?!\$\{)[^`\\])*(?:`|[\s\S]*)/.source;
const TO_THE_END = String.raw`(?:<<[-~]?\s?['"\\]?\w|%[qQwWiI]?[({[]|[|>][-+\d]*\s*?$)[^]*`;

/** Extensions, then the pattern of a comment, then those of text in which nothing is a comment. */
const SYNTAXES: [RegExp, string, ...string[]][] = [
  [/^\.([cm]?[jt]sx?|jsonc|scss|less)$/, SLASHES, TEMPLATE, ...LINE_QUOTED],
  [/^\.go$/, SLASHES, '`[^`]*`?', ...LINE_QUOTED],
  [/^\.(rs|swift|java|kts?|cs|c|cc|cpp|h|hpp)$/, SLASHES, TRIPLE_QUOTED, String.raw`'\\?.'`, quoted('"')],
  [/^\.css$/, BLOCK, ...LINE_QUOTED],
  [/^\.(pyi?|toml)$/, '#.*', TRIPLE_QUOTED, ...LINE_QUOTED],
  [/^\.(rb|sh|bash|ya?ml)$/, '#.*', TO_THE_END, quoted('"'), quoted("'")],
];

/**
 * Whether two texts differ only in blank lines and in lines that hold nothing but an inert comment. False for a kind
 * of file whose comments we do not know.
 */
export function differOnlyInComments(path: string, before: string, after: string): boolean {
  const [, comment, ...texts] = SYNTAXES.find(([extensions]) => extensions.test(extname(path))) ?? [];
  if (!comment) return false;
  // A line that is continued with a backslash ends differently once a comment or a blank line follows it.
  const tokens = new RegExp(
    [`^([ \\t]*(?:${comment})?[ \\t]*\\n)`, ...texts, comment, '\\\\\\n.*\\n?'].join('|'),
    'gm',
  );
  const code = (text: string): string => {
    // A directive is about the very next line, so that one stays too.
    let directiveEnd = -1;
    return `${text}\n`.replaceAll('\r\n', '\n').replace(tokens, (token, line: string | undefined, ...rest) => {
      const at = rest.at(-2);
      if (!line || line.startsWith('#!')) return token;
      if (!DIRECTIVE.test(line)) return at === directiveEnd ? token : '';
      directiveEnd = at + line.length;
      return token;
    });
  };
  return code(before) === code(after);
}
