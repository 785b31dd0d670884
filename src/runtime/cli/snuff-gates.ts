import { UserError } from '../model/user-error.js';
import { openWorkspace } from '../sentinel/workspace.js';
import { parseFlags, RUN_FLAGS } from './flags.js';
import type { Invocation } from './invocation.js';
import { locate } from './locate.js';
import { reportOptions, reportRun } from './report-run.js';
import { progressFor } from './run-plan.js';
import { runGates } from './snuff-run.js';
import { printLast, printLog } from './snuff-saved.js';

const GATE_FLAGS = {
  ...RUN_FLAGS,
  only: { type: 'string', multiple: true },
  skip: { type: 'string', multiple: true },
  tag: { type: 'string', multiple: true },
  changed: { type: 'boolean' },
  'rerun-failed': { type: 'boolean' },
  require: { type: 'boolean' },
  last: { type: 'boolean' },
  show: { type: 'string' },
} as const;

/** `snuff` with no subcommand. */
export async function gatesCommand(args: string[], invocation: Invocation): Promise<number> {
  const { snuff } = invocation;
  const { flags, positionals } = parseFlags(snuff, args, GATE_FLAGS);
  const options = reportOptions(flags, { command: snuff, snuff, compact: true });
  const request = {
    only: [...positionals, ...(flags.only ?? [])],
    skip: flags.skip,
    tags: flags.tag,
    changed: flags.changed,
    rerunFailed: flags['rerun-failed'],
  };

  const { repo, manifest } = locate(invocation.root ?? process.cwd());
  if (flags.show !== undefined) return printLog(repo, flags.show, options);
  if (!manifest) throw new UserError(`no snuff.yaml here. Run ${snuff} init to write one`, flags.require ? 2 : 1);
  if (flags.last) return printLast(repo, options);
  const workspace = await openWorkspace(repo, { ...invocation, manifest });
  return reportRun(workspace, await runGates(workspace, request, options, () => progressFor(options)), options);
}
