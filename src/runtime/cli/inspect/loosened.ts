import { openWorkspace } from '../../fingerprint/workspace.js';
import { requireRepo } from '../../git/repo.js';
import { baseSince, headOf } from '../../git/revisions.js';
import { UserError } from '../../model/user-error.js';
import { findLoosened } from '../../policy/loosened/find-loosened.js';
import { looseningLine } from '../../policy/loosened/loosening.js';
import { annotation } from '../../report/github.js';
import { printable, STDOUT, writeLines } from '../../report/terminal.js';
import { parseFlags, QUERY_FLAGS } from '../flags.js';
import { printHelp } from '../help.js';
import type { Invocation } from '../invocation.js';

const FLAGS = { ...QUERY_FLAGS, since: { type: 'string' }, gha: { type: 'boolean' } } as const;

/** `snuff loosened`. */
export async function loosenedCommand(args: string[], invocation: Invocation): Promise<number> {
  const { snuff, root } = invocation;
  const { flags, positionals } = parseFlags(`${snuff} loosened`, args, FLAGS);
  if (flags.help) return printHelp('loosened', snuff);
  if (positionals[0]) throw new UserError(`loosened takes no "${positionals[0]}". Name a commit with --since`);
  const workspace = await openWorkspace(requireRepo(root ?? process.cwd()), { ...invocation, mayBeBroken: true });
  const { repo, tree } = workspace;
  const base = flags.since === undefined ? headOf(tree) : await baseSince(repo, tree, flags.since);
  const loosened = await findLoosened(workspace, base.snapshot, tree.disk);
  const ok = loosened.length === 0;
  const lines = loosened.map((one) =>
    flags.gha
      ? annotation('warning', { title: 'Loosened check', file: one.path, line: one.line?.toString() }, one.message)
      : printable(looseningLine(one)),
  );
  writeLines(STDOUT, flags.json ? [JSON.stringify({ ok, loosened })] : lines);
  return ok ? 0 : 1;
}
