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

/** Each with its usage, which decides the flags that it takes, an example, and the most words that may follow it. */
const VERBS: [
  name: string,
  run: (call: VerbCall) => Promise<VerbResult>,
  usage: string,
  example: string,
  words?: number,
][] = [
  ['init', init, CHOICES, '--action-gate push=ci,human-signoff'],
  ['onboard', onboard, `${CHOICES} [--auto-install-git]`, '--auto-install-git'],
  ['ok', ok, `[SUMMARY] [--summary TEXT] [--branch NAME] [--force] ${CONTENT}`, '"Read the diff"', Infinity],
  ['status', status, CONTENT, '--staged'],
  ['can', can, `ACTION [--mode enforced|observe] ${CONTENT}`, 'push', 1],
  ['next', next, CONTENT, '--rev HEAD'],
  [
    'run-gate',
    runGate,
    `GATE [--status pass|fail] [--exec COMMAND] [--summary TEXT] [--source NAME] ${CONTENT}`,
    'tests-pass --exec "npm test"',
    1,
  ],
  [
    'run-gates',
    runGates,
    `GATE=pass|fail ... [--summary TEXT] [--source NAME] ${CONTENT}`,
    'tests-pass=pass lint-pass=fail',
    Infinity,
  ],
  ['advance-phase', advancePhase, '[--to PHASE]', '--to review'],
  [
    'hooks',
    hooks,
    'enable|disable|status [git|gh|gog] [--mode enforced|observe] [--shim-dir PATH] [--force]',
    'enable gh',
    2,
  ],
  ['doctor', doctor, '', '--json'],
  ['reset', reset, '[--full] [--force]', '--full'],
];

const PURPOSES: Record<string, string> = {
  init: 'Write the policy, and enable the git shim',
  onboard: 'Write the policy. Enable the git shim only with --auto-install-git',
  ok: 'Show the content to a person at a terminal, and record their sign-off',
  status: 'Show each action as allowed or denied',
  can: 'Decide one action, and log that',
  next: 'List each unmet gate, and the command that meets it',
  'run-gate': 'Run a gate or a command, and record its result',
  'run-gates': 'Record several results from elsewhere',
  'advance-phase': 'Move to the next phase, or to the one named',
  hooks: 'Guard git, gh or gog with a shim',
  doctor: 'Check the policy, the shims and the pre-push hook',
  reset: 'Delete the receipts, and with --full the policy too',
};

function helpLines(command: string, verb?: (typeof VERBS)[number]): string[] {
  if (verb) {
    const [name, , usage, example] = verb;
    const call = [command, name, usage, '[--json]'].filter(Boolean).join(' ');
    return [`Usage: ${call}\n\n${PURPOSES[name]}.\n\nExample: ${command} ${name} ${example}`];
  }
  return [
    `Usage: ${command} <command> [flags]\n`,
    'Let an agent push, merge, comment or send only after checks pass and a person agrees to the content.\n',
    ...VERBS.map(([name]) => `  ${name.padEnd(15)}${PURPOSES[name]}`),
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
  const verb = VERBS.find(([known]) => known === name);
  if (flags.help || (!name && !flags.json)) {
    writeLines(STDOUT, helpLines(`${snuff} policy`, verb));
    return 0;
  }
  if (!verb) throw new UserError(`policy has no command "${name ?? ''}". See ${snuff} policy --help`);
  const [, run, usage, , most = 0] = verb;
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
