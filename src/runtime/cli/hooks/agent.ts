import { checkEdit } from '../../hooks/agent/after-edit.js';
import { AGENTS, type Agent, agentIn } from '../../hooks/agent/agents.js';
import { Deadline, wiredSeconds } from '../../hooks/agent/deadline.js';
import { findCheckout, workingFolder } from '../../hooks/agent/find-checkout.js';
import { agentNamed, harnessOf } from '../../hooks/agent/harnesses.js';
import { readPayload } from '../../hooks/agent/payload.js';
import { holdSettings } from '../../hooks/agent/settings-change.js';
import { judgeStop } from '../../hooks/agent/stop.js';
import { stopTurn } from '../../hooks/agent/stop-turn.js';
import { wholeNumber } from '../../model/numbers.js';
import { suggest } from '../../model/suggest.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { fitted } from '../../report/hook-reason.js';
import { STDERR, STDOUT, writeLines } from '../../report/terminal.js';
import { allowReplay } from '../../state/trace.js';
import { parseFlags } from '../flags.js';
import { verdictCommand } from '../inspect/verdict.js';
import type { Invocation } from '../invocation.js';

const FLAGS = { agent: { type: 'string' }, config: { type: 'string' }, 'hook-timeout': { type: 'string' } } as const;

function printHelp(snuff: string): number {
  writeLines(STDOUT, [
    `Usage: ${snuff} hook <start | tool | settings | edit | stop | verdict> [flags]

An agent's harness calls all but verdict, with JSON on stdin; create-snuff-bins --agent NAME wires them.
Green prints nothing. The answer is JSON, and the exit code is 0.

  start, tool       note what a checkout holds before the turn, or a tool call, changes it
  settings          keep Claude Code's hooks on when a turn switches them off
  stop              check the turn's work and the branch, and send the agent back on red
  edit              run bin/changed on the edited files, as feedback
  verdict [--json]  say whether the last turn was green (exit 0), red (1), loosened (3) or unchecked (4)

  --agent NAME      ${AGENTS.join(', ')}; claude by default, and any for verdict
  --config FILE     TOML settings that override stop: in snuff.yaml
  --hook-timeout N  the seconds that the harness allows; by default read from its settings

Git calls hook pre-commit, pre-merge-commit and pre-push; create-snuff-bins --git-hooks wires those.

Example: echo '{}' | ${snuff} hook stop`,
  ]);
  return 0;
}

interface HookOptions {
  agent: Agent;
  config?: string;
  seconds?: number;
  /** A wrong call is answered like any other red, so that it cannot go unseen. */
  mistake?: unknown;
}

function readOptions(command: string, args: string[]): HookOptions {
  try {
    const { flags, positionals } = parseFlags(command, args, FLAGS);
    if (positionals.length > 0) throw new UserError(`unexpected argument "${positionals[0]}". See ${command} --help`);
    const seconds = wholeNumber('--hook-timeout', flags['hook-timeout']);
    return { agent: agentNamed(flags.agent ?? 'claude'), config: flags.config, seconds };
  } catch (mistake) {
    return { agent: agentIn(args), mistake };
  }
}

function printAnswer(answer: object | undefined): void {
  if (answer) writeLines(STDOUT, [JSON.stringify(answer)]);
}

/** `snuff hook`, but for `start` and `tool`. */
export async function hookCommand(words: string[], invocation: Invocation): Promise<number> {
  const [event = '', ...args] = words;
  const { snuff, root } = invocation;
  if (words.includes('--help') || words.includes('-h')) return printHelp(snuff);
  if (event === 'verdict') return verdictCommand(args, invocation);
  if (!['stop', 'edit', 'settings'].includes(event)) {
    // Exit 2 would send the agent back for ever.
    const advice = suggest(event, ['stop', 'edit', 'start', 'verdict', 'pre-commit', 'pre-push']);
    throw new UserError(event ? `unknown hook "${event}". ${advice}` : `name a hook. See ${snuff} hook --help`, 1);
  }
  const { agent, config, seconds, mistake } = readOptions(`${snuff} hook`, args);
  const payload = invocation.payload ?? (await readPayload());
  const harness = harnessOf(agent, payload);
  const folder = workingFolder(payload, root);
  const repo = findCheckout(folder, root);
  const homes = [process.env.CLAUDE_PROJECT_DIR, root, repo?.root];
  const call = { agent, payload, deadline: new Deadline(seconds ?? wiredSeconds(harness, homes, `hook ${event}`)) };

  if (event === 'settings') {
    // The settings are those of the folder that the session began in, wherever the agent now stands.
    const home = findCheckout(process.env.CLAUDE_PROJECT_DIR || folder, root);
    printAnswer(home && holdSettings(home, call));
    return 0;
  }
  if (event === 'edit') {
    const feedback = await call.deadline
      .bound(mistake ? Promise.reject(mistake) : checkEdit(call, folder, invocation))
      .catch((error) => fitted(`snuff could not check this edit: ${messageOf(error)}`));
    if (feedback) printAnswer(harness.feedback?.(feedback));
    return 0;
  }
  const { block, tell, isGreen } = await stopTurn(call, {
    ...invocation,
    repo,
    args,
    mistake,
    judge: (turn) => judgeStop(turn, config),
  });
  // Another checkout's files are not in the status that a replay goes by.
  if (isGreen && repo && repo.root === root)
    allowReplay(['last.json', 'hook.log', 'verdict.json'].map((name) => `${repo.stateDir}/${name}`));
  const told = tell && harness.tell?.(tell);
  if (block || told) printAnswer({ ...(block && harness.block(block)), ...told });
  if (tell && !told) writeLines(STDERR, [tell]);
  return 0;
}
