import { openWorkspace, type Workspace } from '../../fingerprint/workspace.js';
import { findRepo, repoAt } from '../../git/repo.js';
import { baseSince, headOf } from '../../git/revisions.js';
import { PHASES, type Phase } from '../../model/check.js';
import { appId } from '../../model/layout.js';
import type { StepName } from '../../model/traits.js';
import { UserError } from '../../model/user-error.js';
import { planChecks } from '../../plan/plan.js';
import type { Selection } from '../../plan/selection.js';
import { STDOUT, writeLines } from '../../report/terminal.js';
import { type Parsed, parseFlags, RUN_FLAGS } from '../flags.js';
import type { Invocation } from '../invocation.js';
import { reportOptions, rewriteAdviceUnderCi, runAndReport } from '../run-and-report.js';
import type { Targets } from '../targets.js';

const PHASE_FLAGS = {
  ...RUN_FLAGS,
  all: { type: 'boolean' },
  force: { type: 'boolean' },
  clean: { type: 'boolean' },
  since: { type: 'string' },
  skip: { type: 'string', multiple: true },
  shard: { type: 'string' },
  watch: { type: 'boolean' },
} as const;

const engine = () => import('../engine.js');
const commands = () => import('../commands.js');

type Flags = Parsed<typeof PHASE_FLAGS>['flags'];

/** A call of one of the root's scripts, or of an app's `ci` or `changed`. */
interface Call {
  phase: Phase;
  flags: Flags;
  ownApp?: string;
  named?: Targets;
  toolFlags?: string[];
}

async function selectionOf(workspace: Workspace, { phase, flags, ownApp, named, toolFlags }: Call): Promise<Selection> {
  const { repo, tree } = workspace;
  const { all, force, since } = flags;
  const base = since === undefined ? headOf(tree) : await baseSince(repo, tree, since);
  const skipped = flags.skip && new Set((await engine()).resolveNames(workspace, flags.skip));
  const selection: Selection = {
    phase,
    changed: since === undefined ? tree.changed : tree.disk.differences(base.snapshot),
    isDiff: since !== undefined,
    base,
    all,
    force,
    toolFlags,
    ...(ownApp === undefined ? { only: named?.ids } : { only: [ownApp], rows: new Set([ownApp]), fromApp: true }),
    excuse: skipped && (({ check }) => (skipped.has(check.id) ? { kind: 'not-selected' } : undefined)),
  };
  const paths = named?.paths.length ? named.paths : undefined;
  if (phase === 'changed') {
    return (await engine()).changedSelection(workspace, { ...selection, changed: paths ?? selection.changed });
  }
  return paths ? { ...selection, workIn: (await engine()).workOnPaths(phase as StepName, paths) } : selection;
}

/** `bin/_dispatch [--app DIR] PHASE …`, which every root script and every app's `ci` and `changed` calls. */
export async function dispatch(given: string[], invocation: Invocation): Promise<number> {
  const ownApp = given[0] === '--app' ? appId(given[1] ?? '') : undefined;
  const [name = '', ...args] = given.slice(ownApp === undefined ? 0 : 2);
  if (!PHASES.includes(name as Phase)) return (await commands()).explainDispatch(name);
  const phase = name as Phase;
  const command = `bin/${phase}`;
  const toolFlags = phase === 'test' && args.includes('--') ? args.splice(args.indexOf('--')).slice(1) : [];
  const { flags, positionals } = parseFlags(command, args, PHASE_FLAGS);
  if (flags.help) return (await commands()).printPhaseHelp(phase);
  const options = { ...reportOptions(flags, { command, snuff: invocation.snuff, ownApp }), phase };

  const folder = invocation.root ?? process.cwd();
  const repo = findRepo(folder) ?? repoAt(folder);
  if (repo.root !== (invocation.root ?? repo.root)) {
    throw new UserError(`${invocation.root} is not the top of a git repo. Run git init there, then run this again`);
  }
  const { onTaskPassed } = invocation;
  if (flags.watch && !onTaskPassed) {
    return (await commands()).watchChanged(repo, options, invocation, (watched) => dispatch(given, watched));
  }
  // There will most likely be steps to run, so the engine loads while git is still at work.
  if (phase !== 'ci') await engine();
  const workspace = await openWorkspace(repo, invocation);
  const { project } = workspace;
  if (project.apps.length + project.gates.length === 0) {
    throw new UserError(
      `${project.manifest ?? 'snuff.yaml is missing, so it'} lists no apps. Run npx create-snuff-bins`,
    );
  }
  if (ownApp !== undefined && !workspace.apps.has(ownApp)) {
    throw new UserError(`${ownApp} is not listed in ${project.manifest}. Run npx create-snuff-bins to add it`);
  }

  const named = positionals.length > 0 ? (await engine()).resolveTargets(workspace, phase, positionals) : undefined;
  const call = { phase, flags, ownApp, named, toolFlags: toolFlags.length > 0 ? toolFlags : undefined };
  const selection = await selectionOf(workspace, call);
  if (flags.clean) return (await commands()).cleanSentinels(workspace, selection.only, options);
  if (phase === 'changed' && selection.changed.length === 0 && !flags.all && !flags.force && !flags.json) {
    if (ownApp === undefined && !flags.quiet) writeLines(STDOUT, ['bin/changed: nothing dirty']);
    return 0;
  }
  const whole = await planChecks(workspace, selection);
  const plan = flags.shard === undefined ? whole : (await commands()).shardOf(whole, flags.shard);
  const rewriteAdvice = phase === 'ci' ? rewriteAdviceUnderCi(options) : undefined;
  return runAndReport(workspace, plan, { ...options, rewriteAdvice, onTaskPassed });
}
