import { graphCommand } from './graph.js';
import { hookCommand } from './hook.js';
import type { Invocation } from './invocation.js';
import { policyVerbs } from './policy.js';
import { shareCommand } from './share.js';
import { doctorCommand } from './snuff-doctor.js';
import { gatesCommand, withGateExitCodes } from './snuff-gates.js';
import { gateHookCommand } from './snuff-hook.js';
import { initCommand } from './snuff-init.js';
import { whyCommand } from './why.js';

type Command = (args: string[], invocation: Invocation) => Promise<number>;

/** By the first word. Anything else names gates. */
const COMMANDS = new Map<string, Command>([
  ['init', withGateExitCodes(initCommand)],
  ['doctor', withGateExitCodes(doctorCommand)],
  ['policy', policyVerbs],
  ['hook', hookCommand],
  ['why', whyCommand],
  ['graph', graphCommand],
  ['share', shareCommand],
]);

export async function snuff(args: string[], invocation: Invocation): Promise<number> {
  if (args.includes('--hook') && !COMMANDS.has(args[0] ?? '') && !args.includes('--help'))
    return gateHookCommand(args, invocation);
  const command = COMMANDS.get(args[0] ?? '');
  return command ? command(args.slice(1), invocation) : withGateExitCodes(gatesCommand)(args, invocation);
}
