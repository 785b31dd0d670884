import { UserError } from '../model/user-error.js';
import type { Invocation } from './invocation.js';

type Command = (args: string[], invocation: Invocation) => Promise<number>;

/** By the first word. Anything else names gates. */
const COMMANDS = new Map<string, Command>([]);

export async function snuff(args: string[], invocation: Invocation): Promise<number> {
  const command = COMMANDS.get(args[0] ?? '');
  if (command) return command(args.slice(1), invocation);
  throw new UserError(`${invocation.snuff} has no command "${args[0] ?? ''}"`);
}
