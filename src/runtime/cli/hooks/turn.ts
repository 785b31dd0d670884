import { findCheckout, workingFolder } from '../../hooks/agent/find-checkout.js';
import { agentIn, HARNESSES } from '../../hooks/agent/harnesses.js';
import { readPayload } from '../../hooks/agent/payload.js';
import { beforeTool } from '../../hooks/agent/tool-call.js';
import { beginTurn } from '../../hooks/agent/turn-note.js';
import { STDOUT, writeLines } from '../../report/terminal.js';
import type { Invocation } from '../invocation.js';

/** `snuff hook start` and `snuff hook tool`. The agent waits for each, so they load neither manifest nor engine. */
export async function turnHook([event, ...args]: string[], { root, headStart }: Invocation): Promise<number> {
  const caller = { agent: agentIn(args), payload: await readPayload() };
  const folder = workingFolder(caller.payload, root);
  const repo = findCheckout(folder, root);
  if (repo && event === 'start') await beginTurn(repo, caller, false, headStart);
  const refusal = repo && event === 'tool' && (await beforeTool(repo, caller, folder));
  if (refusal) writeLines(STDOUT, [JSON.stringify(HARNESSES[caller.agent].deny(refusal))]);
  return 0;
}
