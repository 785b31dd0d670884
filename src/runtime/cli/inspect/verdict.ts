import { requireRepo } from '../../git/repo.js';
import { agentNamed } from '../../hooks/agent/harnesses.js';
import { EXIT_CODES, lastVerdict } from '../../hooks/agent/verdict.js';
import { UserError } from '../../model/user-error.js';
import { looseningLine } from '../../policy/loosened/loosening.js';
import { printable, STDOUT, writeLines } from '../../report/terminal.js';
import { parseFlags, QUERY_FLAGS } from '../flags.js';
import type { Invocation } from '../invocation.js';

/** `snuff hook verdict`. */
export async function verdictCommand(args: string[], { snuff, root }: Invocation): Promise<number> {
  const { flags, positionals } = parseFlags(`${snuff} hook`, args, { ...QUERY_FLAGS, agent: { type: 'string' } });
  if (positionals[0]) throw new UserError(`verdict takes no "${positionals[0]}". See ${snuff} hook --help`);
  const agent = flags.agent === undefined ? undefined : agentNamed(flags.agent);
  const { content, ...facts } = await lastVerdict(requireRepo(root ?? process.cwd()), agent);
  const { verdict, summary, loosened } = facts;
  const lines = [summary ? `${verdict}: ${summary}` : verdict, ...loosened.map((one) => `  ${looseningLine(one)}`)];
  writeLines(STDOUT, flags.json ? [JSON.stringify({ ok: verdict === 'green', ...facts })] : lines.map(printable));
  return EXIT_CODES[verdict];
}
