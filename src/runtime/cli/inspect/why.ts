import { headOf } from '../../git/revisions.js';
import type { Explanation } from '../../model/explanation.js';
import { explain } from '../../plan/explain.js';
import { planChecks } from '../../plan/plan.js';
import { inputFilesOf, readsOf } from '../../plan/reads.js';
import { STDOUT, writeLines } from '../../report/terminal.js';
import { whyLines } from '../../report/why.js';
import { parseFlags, QUERY_FLAGS } from '../flags.js';
import { printHelp } from '../help.js';
import type { Invocation } from '../invocation.js';
import { openProject } from '../open-project.js';
import { resolveTargets } from '../targets.js';

export async function whyCommand(args: string[], invocation: Invocation): Promise<number> {
  const { flags, positionals } = parseFlags(`${invocation.snuff} why`, args, {
    ...QUERY_FLAGS,
    inputs: { type: 'boolean' },
  });
  if (flags.help) return printHelp('why', invocation.snuff);
  const workspace = await openProject(invocation);
  const { tree, view, apps } = workspace;
  const only = positionals.length > 0 ? resolveTargets(workspace, 'ci', positionals).ids : undefined;
  const plan = await planChecks(workspace, { phase: 'ci', changed: tree.changed, base: headOf(tree), only, all: true });
  const checks: Explanation[] = [];
  for (const planned of plan.checks) {
    const isAsked = only ? only.includes(planned.check.id) : planned.tasks.length > 0;
    if (!isAsked) continue;
    const { app, check } = planned;
    checks.push({
      ...(await explain(workspace, planned, Boolean(only))),
      reads: app && readsOf(view, app),
      inputs: flags.inputs && check.inputs ? inputFilesOf(view, apps, check.inputs) : undefined,
    });
  }
  writeLines(STDOUT, flags.json ? [JSON.stringify({ checks })] : checks.flatMap(whyLines));
  return 0;
}
