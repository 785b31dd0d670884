import { type Branches, readBranches } from '../../git/base-branch.js';
import { withForkPoints } from '../../git/base-commits.js';
import { type Outcome, redBaseOf } from '../../model/outcome.js';
import { ROOT } from '../../model/paths.js';
import { inScope } from '../../model/scope.js';
import { Baseline } from '../../plan/baseline.js';
import { planChecks } from '../../plan/plan.js';
import type { PlannedCheck } from '../../plan/task.js';
import { checkProjects } from '../../plan/unlisted.js';
import { fileList } from '../../report/hook-reason.js';
import { notesOf } from '../../report/notes.js';
import type { Finding } from './block-rule.js';
import { judgeBranch } from './branch-state.js';
import { compare } from './comparison.js';
import { commandLine, findingOfRun, scriptCall } from './run-finding.js';
import { loadSettings, type Settings } from './settings.js';
import { planTargets, type TargetPlan } from './targets.js';
import type { Turn } from './turn.js';

function targetLines({ categories, driver, requested, present }: TargetPlan): string[] {
  const list = (names: string[]): string => names.join(', ') || 'none';
  return [
    `Categories: ${list(categories)}`,
    `Build driver: ${driver}`,
    `Targets requested: ${list(requested)}`,
    `Targets run: ${list(present)}`,
    `Targets skipped: ${list(requested.filter((name) => !present.includes(name)))}`,
  ];
}

async function judgeQuality(turn: Turn, branches: Branches, settings: Settings): Promise<Finding | undefined> {
  const { workspace } = turn;
  const { repo, tree, project, view } = workspace;
  const { ref, base, tips } = await compare(workspace, branches, settings);
  // A file that was put back as the base has it still goes into the next commit, which has to be free.
  const changed = [...new Set([...tree.changed, ...tree.disk.differences(base.snapshot)])];
  const owned = project.apps.flatMap((app) => app.inputs.own);
  const uncovered = (): string[] =>
    (ref ? changed : tree.disk.entries({ path: ROOT }).map(({ path }) => path)).filter(
      (path) => !owned.some((scope) => inScope(scope, path)),
    );
  const targets = await planTargets(workspace, settings, uncovered);
  // Pushing a red to the base branch makes its diff empty, but does not make it green.
  const baseline = new Baseline(workspace, () => withForkPoints(repo, tips, ['HEAD']), turn.lastRed?.checks);
  const terms = { changed, base, isDiff: true, all: !ref, recheck: !!turn.lastRed, baseline };
  const excuse = (planned: PlannedCheck) => baseline.excuse(planned, view);
  const plan = await planChecks(workspace, { phase: 'ci', ...terms, excuse, extra: targets?.checks });
  if (plan.checks.length === 0) return undefined;
  turn.notes.push(...(await checkProjects(workspace, tree.disk, base.snapshot, baseline)));

  const rerun = ({ check, ...result }: Outcome): string => {
    if (check.kind === 'target') return commandLine(check.steps[0]?.argv ?? []);
    if (check.kind === 'gate') return `${scriptCall(workspace, 'snuff')} ${commandLine([check.id])}`;
    const isBar = result.status === 'fail' && result.reason.kind === 'coverage' && base.commit !== tree.commit;
    return `${scriptCall(workspace, 'ci')} ${commandLine([check.id, ...(isBar ? ['--since', `${base.commit}`] : [])])}`;
  };
  const run = await turn.run(plan);
  turn.notes.push(...run.outcomes.filter(redBaseOf).flatMap(notesOf));
  return findingOfRun(turn, run, {
    headline: 'snuff: the checks are red. Fix them before you end the turn.',
    rerun,
    maxOutput: settings.maxOutput,
    context: [
      ...turn.notes,
      ref ? `Diff base: ${ref} (merge-base ${base.commit})` : 'Diff base: none, so everything was checked',
      ...(targets ? targetLines(targets) : []),
      `Changed files (${changed.length}):`,
      ...fileList(changed),
    ],
  });
}

/** `snuff hook stop`: the checks first, then the state of the branch. */
export async function judgeStop(turn: Turn, config?: string): Promise<Finding | undefined> {
  const { workspace } = turn;
  const settings = await loadSettings(workspace, config);
  const branches = await readBranches(workspace.repo, workspace.tree, settings);
  const red = settings.gate_quality_checks && (await turn.once(settings, () => judgeQuality(turn, branches, settings)));
  return red || judgeBranch(workspace, branches, settings);
}
