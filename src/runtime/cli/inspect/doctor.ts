import { locate } from '../../config/locate.js';
import { agentProblems } from '../../doctor/agents.js';
import { diagnoseChecks } from '../../doctor/checks.js';
import { hookProblems } from '../../doctor/git-hooks.js';
import { scriptProblems, staleScripts } from '../../doctor/scripts.js';
import { UserError } from '../../model/user-error.js';
import { printable, STDOUT, writeLines } from '../../report/terminal.js';
import { parseFlags, QUERY_FLAGS } from '../flags.js';
import { openGates } from '../gates/open.js';
import { printHelp } from '../help.js';
import type { Invocation } from '../invocation.js';
import { repoName } from '../show-run.js';

/** `snuff doctor`. */
export async function doctorCommand(args: string[], invocation: Invocation): Promise<number> {
  const { snuff } = invocation;
  const { flags, positionals } = parseFlags(`${snuff} doctor`, args, QUERY_FLAGS);
  if (flags.help) return printHelp('doctor', snuff);
  if (positionals.length > 0) throw new UserError(`doctor takes no "${positionals[0]}". See ${snuff} doctor --help`);
  const workspace = await openGates(locate(invocation.root ?? '.'), invocation);
  const problems = [
    ...diagnoseChecks(workspace),
    ...(await hookProblems(workspace, snuff)),
    ...agentProblems(workspace.repo),
    ...scriptProblems(workspace),
    ...(await staleScripts(workspace, invocation.root)),
  ];
  const findings = problems.map(([subject, kind, problem, hint]) => ({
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
