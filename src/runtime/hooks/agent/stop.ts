import { findManifest } from '../../config/project-memo.js';
import { openWorkspace } from '../../fingerprint/workspace.js';
import { type Branches, readBranches } from '../../git/base-branch.js';
import { withForkPoints } from '../../git/base-commits.js';
import { toRaw } from '../../git/raw-path.js';
import { type Outcome, redBaseOf } from '../../model/outcome.js';
import { ROOT } from '../../model/paths.js';
import { inScope } from '../../model/scope.js';
import { wholeApp } from '../../plan/app-tasks.js';
import { Baseline } from '../../plan/baseline.js';
import { planChecks } from '../../plan/plan.js';
import type { Selection } from '../../plan/selection.js';
import type { PlannedCheck } from '../../plan/task.js';
import { checkProjects } from '../../plan/unlisted.js';
import { signOffNote } from '../../policy/advice.js';
import { findLoosened } from '../../policy/loosened/find-loosened.js';
import { fileList } from '../../report/hook-reason.js';
import { notesOf } from '../../report/notes.js';
import type { Finding } from './block-rule.js';
import { judgeBranch } from './branch-state.js';
import { compare } from './comparison.js';
import { commandLine, findingOfRun, scriptCall } from './run-finding.js';
import { loadSettings, type Settings } from './settings.js';
import { filesOf, sparingOthers } from './spare-files.js';
import { planTargets, type TargetPlan } from './targets.js';
import type { Turn } from './turn.js';
import { type TurnWork, workSince } from './turn-work.js';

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

/** Excuses the checks whose inputs the session has not touched. */
function startBaseline({ workspace }: Turn, { before, changed, own }: TurnWork): Baseline {
  const earlier = own.filter((path) => !changed.includes(path));
  const snapshot = before.with(new Map(earlier.map((path) => [toRaw(path), null])));
  return Baseline.of(workspace, 'the code before this turn', snapshot);
}

/** The bar is judged, and recorded, for every changed source. The agent answers only for its own. */
function withOwnShortfalls(outcome: Outcome, own: string[]): Outcome | [] {
  if (outcome.status !== 'fail') return outcome;
  const { reason } = outcome;
  if (reason.kind !== 'coverage') return outcome;
  const shortfalls = reason.shortfalls.filter(({ path }) => own.includes(path));
  return shortfalls.length > 0 ? { ...outcome, reason: { ...reason, shortfalls } } : [];
}

async function judgeQuality(turn: Turn, branches: Branches, settings: Settings): Promise<Finding | undefined> {
  const { workspace, work } = turn;
  const { repo, tree, project, view } = workspace;
  const { ref, base: fork, tips } = await compare(workspace, branches, settings);
  // A file that was put back as the base has it still goes into the next commit, which has to be free.
  const unmerged = [...new Set([...tree.changed, ...tree.disk.differences(fork.snapshot)])];
  const [changed, base] = [work?.own ?? unmerged, work?.base ?? fork];
  const others = unmerged.filter((path) => !changed.includes(path));
  const all = !ref && !work;
  const owned = project.apps.flatMap((app) => app.inputs.own);
  const uncovered = (): string[] =>
    (all ? tree.disk.entries({ path: ROOT }).map(({ path }) => path) : changed).filter(
      (path) => !owned.some((scope) => inScope(scope, path)),
    );
  const targets = await planTargets(workspace, settings, uncovered);
  // Pushing a red to the base branch makes its diff empty, but does not make it green.
  const bases = async () =>
    (await withForkPoints(repo, tips, ['HEAD'])).filter(({ commit }) => !work?.commits.includes(commit));
  const baseline = new Baseline(workspace, bases, turn.lastRed?.checks);
  const start = work && startBaseline(turn, work);
  const excuse = async (planned: PlannedCheck) =>
    (await baseline.excuse(planned, view)) ?? start?.excuse(planned, view);
  const workIn: Selection['workIn'] = (app, selection) => {
    const { steps } = wholeApp(selection);
    // With no base branch, any committed file may be somebody's unchecked work.
    const isShared = !ref || filesOf(app, others).length > 0;
    return { steps: isShared ? sparingOthers(workspace, app, steps, changed) : steps };
  };
  const terms = {
    changed,
    base,
    isDiff: true,
    all,
    recheck: !work && !!turn.lastRed,
    baseline,
    workIn: work && workIn,
  };
  const plan = await planChecks(workspace, { phase: 'ci', ...terms, excuse, extra: targets?.checks });
  if (plan.checks.length === 0) return undefined;
  turn.notes.push(...(await checkProjects(workspace, tree.disk, work?.before ?? base.snapshot, baseline)));

  const rerun = ({ check, ...result }: Outcome): string => {
    if (check.kind === 'target') return commandLine(check.steps[0]?.argv ?? []);
    if (check.kind === 'gate') return `${scriptCall(workspace, 'snuff')} ${commandLine([check.id])}`;
    const isBar = result.status === 'fail' && result.reason.kind === 'coverage' && base.commit !== tree.commit;
    return `${scriptCall(workspace, 'ci')} ${commandLine([check.id, ...(isBar ? ['--since', `${base.commit}`] : [])])}`;
  };
  const run = await turn.run(plan);
  turn.notes.push(...run.outcomes.filter(redBaseOf).flatMap(notesOf));
  const outcomes = work ? run.outcomes.flatMap((outcome) => withOwnShortfalls(outcome, changed)) : run.outcomes;
  return findingOfRun(turn, outcomes, {
    headline: 'snuff: the checks are red. Fix them before you end the turn.',
    rerun,
    maxOutput: settings.maxOutput,
    context: [
      ...turn.notes,
      `Diff base: ${work ? 'the start of this turn' : ref ? `${ref} (merge-base ${base.commit})` : 'none, so everything was checked'}`,
      ...(targets ? targetLines(targets) : []),
      `Changed files (${changed.length}):`,
      ...fileList(changed),
      ...(others[0]
        ? ['These changes are not yours. If they cause a failure, leave them and say so:', ...fileList(others)]
        : []),
    ],
  });
}

/** `snuff hook stop`: the checks first, then the state of the branch. */
export async function judgeStop(turn: Turn, config?: string): Promise<Finding | undefined> {
  const { workspace, note, call } = turn;
  const { repo, tree, project } = workspace;
  const work = note && (await workSince(workspace, note));
  turn.work = work;
  turn.isIdle = work ? work.changed.length + work.commits.length === 0 : call.payload.permission_mode === 'plan';
  if (turn.isIdle) return undefined;
  if (work) turn.loosened = await findLoosened(workspace, work.before, tree.disk);
  // Opened again for its error: a turn that changed nothing gets by with a manifest that does not parse.
  if (!project.manifest && findManifest(repo.root)) await openWorkspace(repo);
  const settings = await loadSettings(workspace, config, work);
  const branches = await readBranches(repo, tree, settings);
  const isDue = settings.gate_quality_checks && work?.own.length !== 0;
  const red = isDue && (await turn.once([settings, work?.own], () => judgeQuality(turn, branches, settings)));
  if (red) return red;
  turn.notes.push(...(await signOffNote(workspace)));
  return judgeBranch(turn, branches, settings);
}
