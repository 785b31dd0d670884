import { parseArgs } from 'node:util';

/** Tables here are names with spaces between them. */
export function isListed(table: string, word: string | undefined): boolean {
  return table.split(' ').includes(word as string);
}

interface Scanned {
  positionals: string[];
  names: string[];
  has(names: string): boolean;
  values(names: string): string[];
}

/** Another program's arguments. `valued` lists its options that take a value, without their dashes. */
export function scan(args: string[], valued: string): Scanned {
  const options = Object.fromEntries(valued.split(' ').map((name) => [name, { type: 'string' as const }]));
  const { positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === 'option');
  const values = (names: string): string[] =>
    given.flatMap(({ name, value }) => (isListed(names, name) ? (value ?? '') : []));
  return { positionals, names: given.map(({ name }) => name), values, has: (names) => values(names).length > 0 };
}

/** Whether a flag is surely on, in a command whose other flags we do not know: `--body --help` is a message. */
export function hasSwitch(args: string[], names: string): boolean {
  const at = args.findLastIndex((arg) => isListed(names, arg.split('=')[0]));
  return isListed(names, args[at]) && !/^-(?!-json$|.*=)/.test(args[at - 1] ?? '') && !args.slice(0, at).includes('--');
}

/** The words of an alias. */
export function splitWords(text: string): string[] {
  const words = text.match(/(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\s'"\\])+/gs) ?? [];
  return words.map((word) => word.replace(/\\(.)|['"]/gs, '$1'));
}
