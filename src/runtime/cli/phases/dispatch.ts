import { noteVicinity } from '../../apps/vicinity.js';
import { openWorkspace } from '../../fingerprint/workspace.js';
import { requireRepo } from '../../git/repo.js';
import { baseSince, headOf } from '../../git/revisions.js';
import { PHASES, type Phase } from '../../model/check.js';
import { appId } from '../../model/layout.js';
import { UserError } from '../../model/user-error.js';
import { planPhase, type Request, settledOutcomes } from '../../plan/plan.js';
import { STDOUT, writeLines } from '../../report/terminal.js';
import { parseFlags, RUN_FLAGS } from '../flags.js';
import type { Invocation } from '../invocation.js';
import { isUnchangedNearby } from '../near-look.js';
import { reportOptions, reportRun } from '../report-run.js';

const PHASE_FLAGS = {
  ...RUN_FLAGS,
  all: { type: 'boolean' },
  force: { type: 'boolean' },
  clean: { type: 'boolean' },
  since: { type: 'string' },
  shard: { type: 'string' },
  watch: { type: 'boolean' },
} as const;

const engine = () => import('../engine.js');
const commands = () => import('../commands.js');

/** `bin/_dispatch [--app DIR] PHASE …`, which every root script and every app's `ci` and `changed` calls. */
export async function dispatch(given: string[], invocation: Invocation): Promise<number> {
  const ownApp = given[0] === '--app' ? appId(given[1] ?? '') : undefined;
  const [name = '', ...args] = given.slice(ownApp === undefined ? 0 : 2);
  if (!PHASES.includes(name as Phase)) return (await commands()).explainDispatch(name);
  const phase = name as Phase;
  const command = `bin/${phase}`;
  const { flags, positionals } = parseFlags(command, args, PHASE_FLAGS);
  if (flags.help) return (await commands()).printPhaseHelp(phase);
  const report = reportOptions(flags, { command, snuff: invocation.snuff, ownApp, phase });

  const repo = requireRepo(invocation.root ?? process.cwd());
  if (repo.root !== (invocation.root ?? repo.root)) {
    throw new UserError(`${invocation.root} is not the top of a git repo. Run git init there, then run this again`);
  }
  if (flags.watch && !invocation.onStepPassed) {
    return (await commands()).watchChanged(repo, report, invocation, (watched) => dispatch(given, watched));
  }
  const { headStart } = invocation;
  if (ownApp && headStart?.isNarrow && (await isUnchangedNearby(repo, headStart, ownApp))) return 0;
  // There will most likely be steps to run, so the engine loads while git is still at work.
  if (phase !== 'ci') await engine();
  const workspace = await openWorkspace(repo, invocation);
  const { project, tree } = workspace;
  if (project.apps.length + project.gates.length === 0) {
    throw new UserError(`${project.manifest ?? 'snuff.yaml is missing, so it'} lists no apps. Run create-snuff-bins`);
  }
  const app = workspace.apps.get(ownApp ?? '');
  if (app && phase === 'ci') noteVicinity(workspace, app);
  if (ownApp !== undefined && !app) {
    throw new UserError(`${ownApp} is not listed in ${project.manifest}. Run create-snuff-bins to add it`);
  }

  const named = positionals.length > 0 ? (await engine()).resolveTargets(workspace, phase, positionals) : undefined;
  const only = ownApp === undefined ? named?.ids : [ownApp];
  if (flags.clean) return (await commands()).cleanSentinels(workspace, only, report);
  const base = flags.since === undefined ? headOf(tree) : await baseSince(repo, tree, flags.since);
  const sinceBase = flags.since === undefined ? tree.changed : tree.disk.differences(base.snapshot);
  const changed = phase === 'changed' && named?.paths.length ? named.paths : sinceBase;
  const { all, force } = flags;
  if (phase === 'changed' && changed.length === 0 && !all && !force && !flags.json) {
    if (ownApp === undefined && !flags.quiet) writeLines(STDOUT, ['bin/changed: nothing dirty']);
    return 0;
  }

  const request: Request = {
    phase,
    changed,
    base,
    only,
    all,
    force,
    isDiff: flags.since !== undefined,
    fromApp: ownApp !== undefined,
  };
  const whole = await planPhase(workspace, request);
  const plan = flags.shard === undefined ? whole : (await commands()).shardOf(whole, flags.shard);
  const outcomes = settledOutcomes(plan);
  const how = { paths: named?.paths, onStepPassed: invocation.onStepPassed };
  const result = outcomes ? { outcomes } : await (await engine()).runPlan(workspace, plan, report, how);
  return reportRun(workspace, { ...result, before: tree }, report);
}
