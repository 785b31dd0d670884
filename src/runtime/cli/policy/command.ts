import { openWorkspace, type Workspace } from '../../fingerprint/workspace.js';
import { requireRepo } from '../../git/repo.js';
import { UserError } from '../../model/user-error.js';
import { policyCommand } from '../../policy/home.js';
import { printable, STDOUT, writeLines } from '../../report/terminal.js';
import { endTrace } from '../../state/trace.js';
import { parseFlags } from '../flags.js';
import type { Invocation } from '../invocation.js';
import { guard } from './guard.js';
import { advancePhase, can, next, status } from './query.js';
import { ok, runGate, runGates } from './record.js';
import { doctor, hooks, init, onboard, reset } from './setup.js';
import { POLICY_FLAGS, type VerbCall, type VerbResult } from './verb.js';

const CHOICES =
  '[--goal TEXT] [--action-gate ACTION=GATES] [--profile pi-mono] [--phases PRESET] [--phase-gate PHASE=GATES] [--force]';
const CONTENT = '[--rev COMMIT | --staged]';

interface Verb {
  name: string;
  run(call: VerbCall): Promise<VerbResult>;
  purpose: string;
  /** It also decides which flags the verb takes. */
  usage: string;
  example: string;
  /** How many words may follow it. */
  words?: number;
}

const VERBS: Verb[] = [
  {
    name: 'init',
    run: init,
    purpose: 'Write the policy, and enable the git shim',
    usage: CHOICES,
    example: '--action-gate push=ci,human-signoff',
  },
  {
    name: 'onboard',
    run: onboard,
    purpose: 'Write the policy. Enable the git shim only with --auto-install-git',
    usage: `${CHOICES} [--auto-install-git]`,
    example: '--auto-install-git',
  },
  {
    name: 'ok',
    run: ok,
    purpose: 'Show the content to a person at a terminal, and record their sign-off',
    usage: `[SUMMARY] [--summary TEXT] [--branch NAME] [--force] ${CONTENT}`,
    example: '"Read the diff"',
    words: Infinity,
  },
  {
    name: 'status',
    run: status,
    purpose: 'Show each action as allowed or denied',
    usage: CONTENT,
    example: '--staged',
  },
  {
    name: 'can',
    run: can,
    purpose: 'Decide one action, and log that',
    usage: `ACTION [--mode enforced|observe] ${CONTENT}`,
    example: 'push',
    words: 1,
  },
  {
    name: 'next',
    run: next,
    purpose: 'List each unmet gate, and the command that meets it',
    usage: CONTENT,
    example: '--rev HEAD',
  },
  {
    name: 'run-gate',
    run: runGate,
    purpose: 'Run a gate or a command, and record its result',
    usage: `GATE [--status pass|fail] [--exec COMMAND] [--summary TEXT] [--source NAME] ${CONTENT}`,
    example: 'tests-pass --exec "npm test"',
    words: 1,
  },
  {
    name: 'run-gates',
    run: runGates,
    purpose: 'Record several results from elsewhere',
    usage: `GATE=pass|fail ... [--summary TEXT] [--source NAME] ${CONTENT}`,
    example: 'tests-pass=pass lint-pass=fail',
    words: Infinity,
  },
  {
    name: 'advance-phase',
    run: advancePhase,
    purpose: 'Move to the next phase, or to the one named',
    usage: '[--to PHASE]',
    example: '--to review',
  },
  {
    name: 'hooks',
    run: hooks,
    purpose: 'Guard git, gh or gog with a shim',
    usage: 'enable|disable|status [git|gh|gog] [--mode enforced|observe] [--shim-dir PATH] [--force]',
    example: 'enable gh',
    words: 2,
  },
  {
    name: 'doctor',
    run: doctor,
    purpose: 'Check the policy, the shims and the pre-push hook',
    usage: '',
    example: '--json',
  },
  {
    name: 'reset',
    run: reset,
    purpose: 'Delete the receipts, and with --full the policy too',
    usage: '[--full] [--force]',
    example: '--full',
  },
];

function helpLines(command: string, verb?: Verb): string[] {
  if (verb) {
    const { name, purpose, usage, example } = verb;
    const call = [command, name, usage, '[--json]'].filter(Boolean).join(' ');
    return [`Usage: ${call}\n\n${purpose}.\n\nExample: ${command} ${name} ${example}`];
  }
  return [
    `Usage: ${command} <command> [flags]\n`,
    'Let an agent push, merge, comment or send only after checks pass and a person agrees to the content.\n',
    ...VERBS.map(({ name, purpose }) => `  ${name.padEnd(15)}${purpose}`),
    `\nEach takes --help and --json.\n\nExample: ${command} init, and after the work ${command} ok`,
  ];
}

/** `snuff policy VERB`. */
export async function policyVerbs(args: string[], invocation: Invocation): Promise<number> {
  // Every decision and receipt is logged, so no answer may come from a replay.
  endTrace();
  if (args[0] === 'guard') return guard(args.slice(1), invocation);
  const { snuff } = invocation;
  const { flags, positionals: words } = parseFlags(`${snuff} policy`, args, POLICY_FLAGS);
  const [name, ...positionals] = words;
  const verb = VERBS.find((known) => known.name === name);
  if (flags.help || (!name && !flags.json)) {
    writeLines(STDOUT, helpLines(`${snuff} policy`, verb));
    return 0;
  }
  if (!verb) throw new UserError(`policy has no command "${name ?? ''}". See ${snuff} policy --help`);
  const { run, usage, words: most = 0 } = verb;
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
