import { cachedPathsOf } from '../fingerprint/gate-inputs.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { isAbsent } from '../git/working-tree.js';
import type { Check } from '../model/check.js';
import type { SkipReason } from '../model/outcome.js';
import type { App, Gate } from '../model/project.js';
import { inScope } from '../model/scope.js';
import { checksNeeded, effectsOf, strayTest } from './affected.js';
import { type AppTasks, wholeApp } from './app-tasks.js';
import { coverageWanted, measuresOnRequest } from './bar-sources.js';
import { changedFilesLister } from './changed-files.js';
import { gateFiles } from './gate-files.js';
import { onlyTask, repoCheck } from './other-tasks.js';
import { hasRepoCheck, selectsEveryApp, selectsRepoCheck } from './select.js';
import type { AppWork, Selection } from './selection.js';
import { checkSoundness } from './soundness.js';
import { standingOf } from './standing.js';
import type { PlannedCheck, Standing, Task } from './task.js';
import { TaskGraph } from './task-graph.js';
import { unselectedJudge } from './unselected.js';

export interface Plan {
  selection: Selection;
  /** In the order of the matrix. */
  checks: PlannedCheck[];
}

type Row = Omit<PlannedCheck, 'due'>;

/** The ids of the selected apps and gates, and what is asked of each of those apps. */
async function select(workspace: Workspace, selection: Selection): Promise<[Set<string>, Map<string, AppWork>]> {
  const { project } = workspace;
  const { phase, changed, only, view = workspace.view, workIn } = selection;
  const everyApp = selectsEveryApp(selection);
  const effects = everyApp || (only && !workIn) ? undefined : await effectsOf(workspace, view, changed);
  // A commit or a push answers only for the apps that read what it changes.
  const hasStrayPath = effects && !selection.view && changed.some(strayTest(project));
  const isRun = (gate: Gate): boolean => !gate.manual && (phase === 'ci' || (phase === 'changed' && !!gate.withFiles));
  const named = only ?? [
    ...project.apps.flatMap(({ id }) => (everyApp || hasStrayPath || effects?.affected.has(id) ? id : [])),
    ...project.gates.flatMap((gate) => (isRun(gate) ? gate.name : [])),
  ];
  const selected = phase === 'ci' ? checksNeeded(project, named) : new Set(named);
  const work = new Map<string, AppWork>();
  for (const app of project.apps) {
    const hasChangedNeed = !!effects?.withChangedNeed.has(app.id);
    // No change of its own narrows the work, so its passes decide.
    const asked = hasStrayPath && !effects.affected.has(app.id) ? { ...selection, all: true } : selection;
    if (selected.has(app.id)) work.set(app.id, (await workIn?.(app, asked, hasChangedNeed)) ?? wholeApp(selection));
  }
  return [selected, work];
}

/** Looks each of a check's tasks up in the cache. */
async function withStandings(workspace: Workspace, selection: Selection, row: Row): Promise<PlannedCheck> {
  const { check, app, tasks } = row;
  if (!check.inputs) return { ...row, due: tasks };
  const { changed, view = workspace.view } = selection;
  const fingerprint = await view.fingerprint(check.inputs);
  const hasChangedFile = (): boolean => changed.some((path) => app?.inputs.own.some((scope) => inScope(scope, path)));
  const lookUp = (task: Task): Standing =>
    task.kind === 'coverage' && !hasChangedFile()
      ? { status: 'passed' }
      : standingOf(workspace.repo, task, fingerprint.id);
  const standings = new Map(tasks.map((task) => [task, lookUp(task)]));
  // Where the bar has passed too and is not applied again, git need not be asked.
  const isSettled = [...standings.values()].every(({ status, unmeasured }) => status === 'passed' || unmeasured);
  for (const [task, { unmeasured }] of standings) {
    if (!unmeasured || task.kind !== 'command') continue;
    if (!isSettled) await task.wanted?.narrow();
    standings.set(task, isSettled ? { status: 'passed', verdict: unmeasured } : lookUp(task));
  }
  const isOpen = (task: Task): boolean =>
    standings.get(task)?.status !== 'passed' || (task.kind === 'command' && task.cache !== 'use');
  // The bar is applied again to whatever the tests measure this time.
  const due = tasks.some(isOpen) ? tasks.filter((task) => isOpen(task) || task.kind === 'coverage') : [];
  return { ...row, fingerprint, standings, due };
}

function skipping(row: Row, skip: SkipReason): PlannedCheck {
  return { ...row, due: [], skip };
}

/** Decides which checks a selection covers, and which of their tasks have to run. It runs no step. */
export async function planChecks(workspace: Workspace, given: Selection): Promise<Plan> {
  const { repo, project, tree } = workspace;
  // A copy without git's history has no commit that anything could have changed since.
  const selection = repo.isCopy ? { ...given, force: true, base: undefined } : given;
  const { phase, only, rows, view = workspace.view } = selection;
  const hasRow = (id: string): boolean => rows?.has(id) ?? true;
  const apps = project.apps.filter(({ id }) => hasRow(id));
  await Promise.all([workspace.view.scan(), view.scan()]);
  checkSoundness(workspace, apps, !only && !selection.baseline);
  const [selected, work] = await select(workspace, selection);
  const isPresent = (app: App): boolean => !isAbsent(tree, app.dir);
  const files = await gateFiles(workspace, given);
  const graph = new TaskGraph({
    root: repo.root,
    project,
    selection,
    selected,
    work,
    files,
    isPresent,
    reachOf: (inputs) => view.reachOf(inputs),
    inputsOf: (gate) => ({ inputs: workspace.inputsOf(gate.name), isCached: !!cachedPathsOf(tree.disk, gate) }),
  });
  const changedFilesOf = changedFilesLister(workspace, selection);
  const wantedBy = coverageWanted(workspace, selection);
  for (const { steps, tasks } of graph.apps.values()) {
    for (const task of [...steps, ...tasks]) {
      if (task.kind === 'coverage') {
        for (const test of task.tests) if (measuresOnRequest(test)) test.wanted = wantedBy(task);
      }
      if (task.kind === 'command' && (!task.paths || phase === 'changed' || phase === 'ci')) {
        task.changedFiles = () => changedFilesOf(task.app as App);
        task.changedSince = selection.base?.commit ?? undefined;
      }
    }
  }

  const judgeUnselected = unselectedJudge(workspace, selection);
  const decide = async (row: Row, isSelected: boolean): Promise<PlannedCheck> => {
    if (row.app && !selection.view && !isPresent(row.app)) return skipping(row, { kind: 'not-checked-out' });
    const mayRunUnselected = row.check.inputs && (selection.recheck || !(only || selection.isDiff));
    if (!isSelected && !mayRunUnselected) return skipping(row, { kind: 'not-selected' });
    if (row.tasks.length === 0) return skipping(row, { kind: 'nothing-to-run' });
    if (files.get(row.check.id)?.length === 0) return skipping(row, { kind: 'no-changes' });
    const planned = await withStandings(workspace, selection, row);
    const excuse = await selection.excuse?.(planned);
    if (excuse) return skipping(row, excuse);
    const skip = isSelected ? undefined : await judgeUnselected(planned);
    return skip || planned.due.length === 0 ? skipping(planned, skip ?? { kind: 'unchanged' }) : planned;
  };
  const rowOf = (check: Check): Row => ({ check, tasks: check.steps.map(() => onlyTask(check, selection)) });

  const checks = await Promise.all([
    ...apps.map((app) => {
      const { check, tasks } = graph.apps.get(app.id) as AppTasks;
      return decide({ check, app, tasks }, selected.has(app.id));
    }),
    ...[...graph.gates].flatMap(([id, task]) =>
      selected.has(id) && hasRow(id) ? decide({ check: task.check, gate: task.gate, tasks: [task] }, true) : [],
    ),
    ...(selection.extra ?? []).map((check) => decide(rowOf(check), true)),
  ]);
  const first = project.repoCheck && hasRepoCheck(phase) && repoCheck(repo.root, project, phase, view.snapshot);
  if (first && hasRow(first.id)) {
    const hasSelectedApp = checks.some(({ app, skip }) => app && (selected.has(app.id) || !skip));
    const isSelected = only ? only.includes(first.id) : selectsRepoCheck(selection, hasSelectedApp);
    checks.unshift(await decide(rowOf(first), isSelected));
  }
  if (checks.some(({ due }) => due.length > 0)) graph.link(checks);
  view.saveMemos();
  return { selection, checks };
}
