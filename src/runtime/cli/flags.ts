import { type ParseArgsConfig, parseArgs } from 'node:util';
import { UserError } from '../model/user-error.js';

type FlagTable = NonNullable<ParseArgsConfig['options']>;

type ValueOf<F> = F extends { type: 'boolean' } ? boolean : F extends { multiple: true } ? string[] : string;

export interface Parsed<T extends FlagTable> {
  flags: { [Name in keyof T]?: ValueOf<T[Name]> };
  positionals: string[];
}

/** The flags of a command that only answers a question. */
export const QUERY_FLAGS = {
  help: { type: 'boolean', short: 'h' },
  json: { type: 'boolean' },
} as const;

/** The flags that mean the same on every command that runs checks. */
export const RUN_FLAGS = {
  ...QUERY_FLAGS,
  quiet: { type: 'boolean', short: 'q' },
  verbose: { type: 'boolean', short: 'v' },
  gha: { type: 'boolean' },
  lines: { type: 'string' },
  fix: { type: 'boolean' },
  'fail-fast': { type: 'boolean' },
  jobs: { type: 'string', short: 'j' },
} as const;

/** `command` is how the user calls it, for the error. */
export function parseFlags<T extends FlagTable>(command: string, args: string[], options: T): Parsed<T> {
  // Node loads its parser on first use, and the commonest calls have no arguments.
  if (args.length === 0) return { flags: {}, positionals: [] };
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { flags: values as Parsed<T>['flags'], positionals };
  } catch (error) {
    const [problem = ''] = (error as Error).message.split(/\.\s|\n/);
    const plain = problem.replace(/option/i, 'flag').replace(" <value>' argument missing", "' needs a value");
    throw new UserError(`${plain.replace('Unknown', 'unknown')}. See ${command} --help`);
  }
}
