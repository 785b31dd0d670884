import { requireRepo } from '../git/repo.js';
import { UserError } from '../model/user-error.js';
import { policyCommand } from '../policy/home.js';
import { printable, STDOUT, writeLines } from '../report/terminal.js';
import { openWorkspace, type Workspace } from '../sentinel/workspace.js';
import { endTrace } from '../state/trace.js';
import { parseFlags } from './flags.js';
import type { Invocation } from './invocation.js';
import { guard } from './policy-guard.js';
import { advancePhase, can, next, status } from './policy-query.js';
import { ok, runGate, runGates } from './policy-record.js';
import { doctor, hooks, init, onboard, reset } from './policy-setup.js';
import { type Answer, POLICY_FLAGS, type VerbCall } from './policy-verb.js';

const CHOICES =
  '[--goal TEXT] [--action-gate ACTION=GATES] [--profile pi-mono] [--phases PRESET] [--phase-gate PHASE=GATES] [--force]';
const CONTENT = '[--rev COMMIT | --staged]';

/** Each with its usage, which decides the flags that it takes, and the most words that may follow it. */
const VERBS: [name: string, run: (call: VerbCall) => Promise<Answer>, usage: string, words?: number][] = [
  ['init', init, CHOICES],
  ['onboard', onboard, `${CHOICES} [--auto-install-git]`],
  ['ok', ok, `[SUMMARY] [--summary TEXT] ${CONTENT}`, Infinity],
  ['status', status, CONTENT],
  ['can', can, `ACTION [--mode enforced|observe] ${CONTENT}`, 1],
  ['next', next, CONTENT],
  ['run-gate', runGate, `GATE [--status pass|fail] [--exec COMMAND] [--summary TEXT] [--source NAME] ${CONTENT}`, 1],
  ['run-gates', runGates, `GATE=pass|fail ... [--summary TEXT] [--source NAME] ${CONTENT}`, Infinity],
  ['advance-phase', advancePhase, '[--to PHASE]'],
  ['hooks', hooks, 'enable|disable|status [git|gh|gog] [--mode enforced|observe] [--shim-dir PATH] [--force]', 2],
  ['doctor', doctor, ''],
  ['reset', reset, '[--full] [--force]'],
];

/** `snuff policy VERB`. */
export async function policyVerbs(args: string[], invocation: Invocation): Promise<number> {
  // Every decision and receipt is logged, so no answer may come from a replay.
  endTrace();
  if (args[0] === 'guard') return guard(args.slice(1), invocation);
  const { snuff } = invocation;
  const { flags, positionals: words } = parseFlags(`${snuff} policy`, args, POLICY_FLAGS);
  const [name, ...positionals] = words;
  const verb = VERBS.find(([known]) => known === name);
  if (flags.help || (!name && !flags.json)) {
    writeLines(STDOUT, [
      'Let an agent push, merge, comment or send only after checks pass and a person agrees to the content.',
      ...(verb ? [verb] : VERBS).map(([known, , usage]) => `  ${snuff} policy ${known} ${usage}`.trimEnd()),
      `Every verb takes --json. Example: ${snuff} policy init, and after the work ${snuff} policy ok`,
    ]);
    return 0;
  }
  if (!verb) throw new UserError(`policy has no verb "${name ?? ''}". See ${snuff} policy --help`);
  const [, run, usage, most = 0] = verb;
  const stray = Object.keys(flags).find((flag) => !`${usage} --json`.split(/[ [\]]/).includes(`--${flag}`));
  const extra = stray ? `--${stray}` : positionals[most];
  if (extra !== undefined) throw new UserError(`${name} does not take "${extra}". See ${snuff} policy ${name} --help`);

  const repo = requireRepo(invocation.root ?? process.cwd());
  let workspace: Promise<Workspace> | undefined;
  const open = (): Promise<Workspace> =>
    (workspace ??= openWorkspace(repo, { ...invocation, mayBeBroken: name !== 'init' && name !== 'onboard' }));
  const answer = await run({ flags, positionals, repo, open, snuff, command: policyCommand(repo) });
  writeLines(STDOUT, flags.json ? [JSON.stringify({ ok: answer.ok, ...answer.facts })] : answer.lines.map(printable));
  return answer.ok ? 0 : 1;
}
