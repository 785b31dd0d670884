import { stripComments } from 'jsonc-parser';
import { isPair, type Scalar, visit } from 'yaml';
import { UserError } from '../model/user-error.js';
import { parseYaml, type YamlSource } from './parse-data.js';

const COMMAND_KEY = /^(run|fix|when|if)$/;
const CLOSED_QUOTES = /^(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|[^"'\\])*$/s;

/** A comment line must not swallow the command that is folded, or continued, after it. */
function withoutCommentLines({ type, value, range }: Scalar, text: string): unknown {
  if (type === 'BLOCK_LITERAL') return `${value}`.replace(/\\\n(?: *(?:#.*)?\n)+/g, '\\\n');
  if (type !== 'BLOCK_FOLDED' || !range) return value;
  const [, ...lines] = text.slice(range[0], range[1]).split('\n');
  return lines
    .map((line) => line.trim())
    .filter((line) => /^[^#]/.test(line))
    .join(' ');
}

/** What YAML takes out of a value in silence. `run: ! grep TODO` without its `!` has the opposite verdict. */
function misreading({ tag, type, value, comment }: Scalar, isCommand: boolean): string | undefined {
  if (tag?.startsWith('!')) return 'YAML reads "!" as a tag';
  const isCutShort = isCommand && type === 'PLAIN' && comment && !CLOSED_QUOTES.test(`${value}`);
  return isCutShort ? 'YAML reads " #" as a comment' : undefined;
}

/** Parses a manifest. Beyond what YAML and JSON allow, it may have comments in JSON and in a command's block. */
export function parseLoosely(path: string, saved: string): YamlSource {
  const text = saved.replace(/\r\n?/g, '\n');
  const source = parseYaml(path, path.endsWith('.json') ? stripComments(text, ' ') : text);
  visit(source.document, {
    Scalar(_, node, parents) {
      const pair = parents.at(-1);
      const isCommand = isPair(pair) && COMMAND_KEY.test(`${pair.key}`);
      const problem = misreading(node, isCommand);
      if (problem)
        throw new UserError(`${source.place(node.range?.[0] ?? 0)}: ${problem}. Put the whole value in quotes`);
      if (isCommand) node.value = withoutCommentLines(node, text);
    },
  });
  return { ...source, data: source.document.toJS({ maxAliasCount: -1 }) };
}
