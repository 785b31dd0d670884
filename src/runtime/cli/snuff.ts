import type { Invocation } from './invocation.js';
import { gatesCommand } from './snuff-gates.js';

type Command = (args: string[], invocation: Invocation) => Promise<number>;

/** By the first word. Anything else names gates. */
const COMMANDS = new Map<string, Command>([]);

export async function snuff(args: string[], invocation: Invocation): Promise<number> {
  const command = COMMANDS.get(args[0] ?? '');
  return command ? command(args.slice(1), invocation) : gatesCommand(args, invocation);
}
