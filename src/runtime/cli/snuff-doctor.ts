import { scriptAilments, staleScripts } from '../apps/diagnose.js';
import { diagnoseChecks } from '../gates/diagnose.js';
import { locate } from '../gates/locate.js';
import { hookAilments } from '../hooks/git/diagnose.js';
import { UserError } from '../model/user-error.js';
import { printable, STDOUT, writeLines } from '../report/terminal.js';
import { parseFlags, QUERY_FLAGS } from './flags.js';
import type { Invocation } from './invocation.js';
import { openGates } from './open-gates.js';
import { repoName } from './show-run.js';
import { printHelp } from './snuff-help.js';

/** `snuff doctor`. */
export async function doctorCommand(args: string[], invocation: Invocation): Promise<number> {
  const { snuff } = invocation;
  const { flags, positionals } = parseFlags(`${snuff} doctor`, args, QUERY_FLAGS);
  if (flags.help) return printHelp('doctor', snuff);
  if (positionals.length > 0) throw new UserError(`doctor takes no "${positionals[0]}". See ${snuff} doctor --help`);
  const workspace = await openGates(locate(invocation.root ?? '.'), invocation);
  const ailments = [
    ...diagnoseChecks(workspace),
    ...(await hookAilments(workspace, snuff)),
    ...scriptAilments(workspace),
    ...(await staleScripts(workspace, invocation.root)),
  ];
  const findings = ailments.map(([subject, kind, problem, hint]) => ({
    id: `doctor:${repoName(workspace.repo)}/${subject}/${kind}`,
    scope: 'doctor',
    severity: 'warn',
    title: `${subject}: ${problem}`,
    hint,
  }));
  const ok = findings.length === 0;
  const lines = findings.map(({ title, hint }) => printable(`⚠ ${title}. ${hint}`));
  writeLines(STDOUT, flags.json ? [JSON.stringify({ ok, findings })] : lines);
  return ok ? 0 : 1;
}
