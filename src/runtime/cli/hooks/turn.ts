import { agentIn } from '../../hooks/agent/agents.js';
import { findCheckout, workingFolder } from '../../hooks/agent/find-checkout.js';
import { readPayload } from '../../hooks/agent/payload.js';
import { commandOf, noteToolCall } from '../../hooks/agent/tool-call.js';
import { beginTurn } from '../../hooks/agent/turn-note.js';
import { STDOUT, writeLines } from '../../report/terminal.js';
import type { Invocation } from '../invocation.js';

/** `snuff hook start` and `snuff hook tool`. The agent waits for each, so they load neither manifest nor engine. */
export async function turnHook([event, ...args]: string[], { root, headStart }: Invocation): Promise<number> {
  const caller = { agent: agentIn(args), payload: await readPayload() };
  const folder = workingFolder(caller.payload, root);
  const repo = findCheckout(folder, root);
  if (!repo) return 0;
  await (event === 'start' ? beginTurn(repo, caller, undefined, headStart) : noteToolCall(repo, caller, folder));
  const command = commandOf(caller.payload);
  const refusal = command.includes('push') && (await import('../commands.js')).refusalOf(repo, command, caller.agent);
  if (refusal) writeLines(STDOUT, [JSON.stringify(refusal)]);
  return 0;
}
