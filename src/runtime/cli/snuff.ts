import { gatesCommand, withGateExitCodes } from './gates/command.js';
import { initCommand } from './gates/init.js';
import { hookCommand } from './hooks/agent.js';
import { gateHookCommand } from './hooks/gates.js';
import { doctorCommand } from './inspect/doctor.js';
import { graphCommand } from './inspect/graph.js';
import { loosenedCommand } from './inspect/loosened.js';
import { whyCommand } from './inspect/why.js';
import type { Invocation } from './invocation.js';
import { policyVerbs } from './policy/command.js';
import { shareCommand } from './share.js';

type Command = (args: string[], invocation: Invocation) => Promise<number>;

/** By the first word. Anything else names gates. */
const COMMANDS = new Map<string, Command>([
  ['init', withGateExitCodes(initCommand)],
  ['doctor', withGateExitCodes(doctorCommand)],
  ['policy', policyVerbs],
  ['hook', hookCommand],
  ['why', whyCommand],
  ['graph', graphCommand],
  ['loosened', loosenedCommand],
  ['share', shareCommand],
]);

export async function snuff(args: string[], invocation: Invocation): Promise<number> {
  if (args.includes('--hook') && !COMMANDS.has(args[0] ?? '') && !args.includes('--help'))
    return gateHookCommand(args, invocation);
  const command = COMMANDS.get(args[0] ?? '');
  return command ? command(args.slice(1), invocation) : withGateExitCodes(gatesCommand)(args, invocation);
}
