import { baseSince, headOf } from '../../git/revisions.js';
import { usualBaseline } from '../../plan/baseline.js';
import { planChecks } from '../../plan/plan.js';
import { checkStatus, stepStatuses } from '../../plan/standing.js';
import { type CheckStatus, standingLines } from '../../report/standing.js';
import { painterFor, STDOUT, writeLines } from '../../report/terminal.js';
import { allowReplay } from '../../state/trace.js';
import { parseFlags, QUERY_FLAGS, RUN_FLAGS } from '../flags.js';
import type { Invocation } from '../invocation.js';
import { openProject } from '../open-project.js';

const engine = () => import('../engine.js');
const commands = () => import('../commands.js');

/** `snuff status`: what `bin/ci --all` would find, with nothing run. */
export async function statusCommand(args: string[], invocation: Invocation): Promise<number> {
  const table = { ...QUERY_FLAGS, quiet: RUN_FLAGS.quiet, since: { type: 'string' } } as const;
  const { flags, positionals } = parseFlags(`${invocation.snuff} status`, args, table);
  if (flags.help) return (await commands()).printHelp('status', invocation.snuff);
  const workspace = await openProject(invocation);
  const { repo, tree } = workspace;
  const only = positionals.length > 0 ? (await engine()).resolveTargets(workspace, 'ci', positionals).ids : undefined;
  const isDiff = flags.since !== undefined;
  const base = isDiff ? await baseSince(repo, tree, `${flags.since}`) : headOf(tree);
  const changed = isDiff ? tree.disk.differences(base.snapshot) : tree.changed;
  const plan = await planChecks(workspace, { phase: 'ci', changed, base, only, isDiff, all: !isDiff });

  const baseline = usualBaseline(workspace);
  const checks: CheckStatus[] = [];
  const toRun: string[] = [];
  for (const planned of plan.checks) {
    const { check, skip, fingerprint } = planned;
    const { status, at } = checkStatus(planned);
    const isCovered =
      skip || status !== 'passed' || (await (await engine()).meetsBar(workspace, workspace.view, planned));
    if (!skip && !(status === 'passed' && isCovered)) toRun.push(check.id);
    if (!fingerprint) continue;
    const steps = stepStatuses(planned);
    const failsOn = status === 'failed' ? await baseline.sameAs(check, workspace.view) : undefined;
    checks.push({ name: check.id, kind: check.kind, status: isCovered ? status : 'uncovered', at, steps, failsOn });
  }
  const ok = checks.every(({ status }) => status === 'passed');
  if (flags.json) writeLines(STDOUT, [JSON.stringify({ ok, checks, toRun })]);
  else if (!(ok && flags.quiet)) writeLines(STDOUT, standingLines(checks, painterFor(STDOUT)));
  if (plan.checks.every(({ skip, check }) => skip || !check.inputs)) allowReplay();
  return ok ? 0 : 1;
}
