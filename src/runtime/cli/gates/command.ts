import { locate } from '../../config/locate.js';
import { UserError } from '../../model/user-error.js';
import { parseFlags, RUN_FLAGS } from '../flags.js';
import { printHelp } from '../help.js';
import type { Invocation } from '../invocation.js';
import { reportOptions, rewriteAdviceUnderCi, runAndReport } from '../run-and-report.js';
import { runAll } from './all-repos.js';
import { checkConfig, printGates } from './list.js';
import { NoGates, openGates } from './open.js';
import { chooseGates, type GateRequest, planGates } from './run.js';
import { printLast, printLog } from './saved.js';

export const CHOICE_FLAGS = {
  ...RUN_FLAGS,
  only: { type: 'string', multiple: true },
  skip: { type: 'string', multiple: true },
  tag: { type: 'string', multiple: true },
  changed: { type: 'boolean' },
} as const;

const GATE_FLAGS = {
  ...CHOICE_FLAGS,
  'rerun-failed': { type: 'boolean' },
  force: { type: 'boolean' },
  require: { type: 'boolean' },
  all: { type: 'string' },
  list: { type: 'boolean' },
  last: { type: 'boolean' },
  show: { type: 'string' },
  'check-config': { type: 'boolean' },
} as const;

const MODES = ['all', 'list', 'last', 'show', 'check-config'] as const;
const NOT_WITH_ALL = ['only', 'skip', 'rerun-failed', 'gha'] as const;

/** `snuff` with no subcommand. */
export async function gatesCommand(args: string[], invocation: Invocation): Promise<number> {
  const { snuff } = invocation;
  const { flags: given, positionals } = parseFlags(snuff, args, GATE_FLAGS);
  const flags = positionals.length > 0 ? { ...given, only: [...positionals, ...(given.only ?? [])] } : given;
  if (flags.help) return printHelp('gates', snuff);
  const [mode, clash] = [...MODES, ...(flags.all ? NOT_WITH_ALL : [])].filter((name) => flags[name] !== undefined);
  if (clash) throw new UserError(`--${mode} does not go with --${clash}. Drop one`);
  const options = reportOptions(flags, { command: snuff, snuff, compact: true });
  const request: GateRequest = { ...flags, tags: flags.tag, rerunFailed: flags['rerun-failed'] };

  if (flags.all !== undefined) return runAll(flags.all, request, options);
  const place = locate(invocation.root ?? '.');
  if (flags.show !== undefined) return printLog(place.repo, flags.show, options);
  if (flags.last && place.manifest) return printLast(place.repo, options);
  const workspace = await openGates(place, invocation);
  if (flags.list) return printGates(workspace, chooseGates(workspace, request), options);
  if (flags['check-config']) return checkConfig(workspace, options);
  const rewriteAdvice = rewriteAdviceUnderCi(options);
  return runAndReport(workspace, await planGates(workspace, request), { ...options, rewriteAdvice });
}

/** Under `--require`, exit 2 must mean "no gates" and nothing else, so every other error of these commands is 1. */
export function withGateExitCodes<Rest>(command: (args: string[], rest: Rest) => Promise<number>): typeof command {
  return (args, rest) =>
    command(args, rest).catch((error: Error) => {
      const code = error instanceof NoGates && args.includes('--require') ? 2 : 1;
      throw Object.assign(new UserError(error.message, code), { stack: error.stack });
    });
}
