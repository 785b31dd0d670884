import { REPO_CHECK } from '../fingerprint/gate-inputs.js';
import type { RawPath } from '../git/raw-path.js';
import type { Inputs } from '../model/check.js';
import { isWithin } from '../model/paths.js';
import type { App, Gate, Install, Project, StepNeed } from '../model/project.js';
import { checksNeeded, neededByApps } from './affected.js';
import { type AppTasks, appTasks, installTask } from './app-tasks.js';
import { holdsAnyFile } from './clashes.js';
import { bareInstall, gateCheck, onlyTask } from './other-tasks.js';
import { type AppsReached, orderWithReach, type ReachedApps } from './reached-edges.js';
import type { AppWork, Selection } from './selection.js';
import { type CommandTask, type InstallTask, isProducer, isTest, type PlannedCheck, type Task } from './task.js';

/** All that the graph is made from. Nothing here reads the disk. */
interface GraphSource {
  root: string;
  project: Project;
  selection: Selection;
  /** The ids of the selected checks. */
  selected: Set<string>;
  /** By the id of a selected app. */
  work: Map<string, AppWork>;
  /** By the name of a gate that takes `{files}`. */
  files?: Map<string, RawPath[]>;
  /** False for an app that a sparse checkout leaves out. */
  isPresent(app: App): boolean;
  reachOf(inputs: Inputs): AppsReached | undefined;
  /** `isCached` is false for a gate that always runs. */
  inputsOf(gate: Gate): { inputs: Inputs; isCached: boolean };
}

function installName({ dir, files }: Install): string {
  return `${dir} ${files[0]}`;
}

function mayRead({ paths, foreignRoot }: Gate, { dir }: App): boolean {
  return !foreignRoot && (!paths || isWithin(dir, paths.path) || isWithin(paths.path, dir));
}

/** The tasks of a project, and the edges between those of different checks. */
export class TaskGraph {
  readonly apps = new Map<string, AppTasks>();
  readonly gates = new Map<string, CommandTask>();
  private readonly installs = new Map<string, InstallTask>();
  /** By app: what has to be done before another task can use it. */
  private readonly providers = new Map<string, Task[]>();
  private readonly neededByApps: Set<string>;

  constructor(private readonly source: GraphSource) {
    const { root, project, selection, selected, work } = source;
    this.neededByApps = neededByApps(project);
    const wanted = checksNeeded(project, [...selected, ...this.neededByApps]);
    const neededByGates = new Set(project.gates.flatMap((gate) => gate.needs));
    for (const gate of project.gates) if (wanted.has(gate.name)) this.addGate(gate, neededByGates.has(gate.name));
    for (const app of project.apps) this.apps.set(app.id, appTasks(root, app, selection, work.get(app.id)));
    // An install that serves several apps is run through the script of a selected one, if there is one.
    for (const app of [...project.apps.filter(({ id }) => selected.has(id)), ...project.apps]) this.addInstall(app);
    const ordered = orderWithReach(project, (app) => source.reachOf(app.inputs));
    for (const [app, reached] of ordered) this.linkApp(app, reached);
    for (const [app, { inCycle }] of ordered) this.testAfterBuilds(app, inCycle);
    for (const app of project.apps) if (app.cycle) this.closeCycle(app.id, app.cycle.last);
  }

  private addGate(gate: Gate, isNeededByGate: boolean): void {
    const { root, selection, selected } = this.source;
    const { inputs, isCached } = this.source.inputsOf(gate);
    const task = onlyTask(gateCheck(root, gate, isCached ? inputs : undefined), selection);
    Object.assign(task, { gate, lock: gate.lock, files: this.source.files?.get(gate.name) });
    if (!selected.has(gate.name)) Object.assign(task, { cache: 'use', repeats: true });
    else if (!isCached && task.cache === 'use') task.cache = 'refresh';
    if (this.neededByApps.has(gate.name) || (isCached && isNeededByGate)) {
      Object.assign(task, { inputs, outputs: { declared: gate.outputs, named: [], published: [] } });
    }
    this.gates.set(gate.name, task);
  }

  private addInstall(app: App): void {
    const names = app.installs.map(installName).filter((name) => !this.installs.has(name));
    if (names.length === 0 || !this.source.isPresent(app)) return;
    const task = installTask(this.source.root, app, this.tasksOf(app.id).check);
    for (const name of names) this.installs.set(name, task);
  }

  private tasksOf(id: string): AppTasks {
    return this.apps.get(id) as AppTasks;
  }

  private installsOf(apps: App[]): Task[] {
    return [
      ...new Set(apps.flatMap((app) => app.installs.flatMap((one) => this.installs.get(installName(one)) ?? []))),
    ];
  }

  /** Apps come dependencies first, so the providers of this one's are known. */
  private linkApp(app: App, { before }: ReachedApps): void {
    const { tasks, steps, build } = this.tasksOf(app.id);
    const earlier = [...app.needs, ...before];
    const installs = this.installsOf([app]);
    const gates = app.gates.map((name) => this.gates.get(name) as Task);
    const needs = [...new Set([...earlier.flatMap((id) => this.providers.get(id) ?? []), ...gates, ...installs])];
    // The tests of a cycle wait for all of its builds, so nothing in it can wait for them.
    const isWriter = (task: CommandTask): boolean => !!task.traits?.writesSources || (!!task.outputs && !app.cycle);
    const writers = earlier.flatMap((id) => this.tasksOf(id).steps.filter(isWriter));
    for (const task of new Set([...steps, ...tasks])) {
      if (task.kind !== 'command') continue;
      // `bin/format` builds nothing, so where something might have had to be built, its pass is not that of `ci`.
      const buildsNothing = this.source.selection.phase === 'format';
      if (buildsNothing && needs.some(isProducer)) task.cache = 'off';
      task.needs.unshift(...(buildsNothing ? installs : needs));
      task.after.push(...writers);
    }
    this.providers.set(app.id, build.outputs && this.source.isPresent(app) ? [build] : needs);
  }

  /** An app's tests may use any other app of its cycle. The end of the chain rests on all of them. */
  private closeCycle(id: string, last: string): void {
    const tests = this.tasksOf(id).tasks.filter(isTest);
    for (const test of tests) test.needs = [...new Set([...test.needs, ...(this.providers.get(last) ?? [])])];
  }

  /** For the apps that one reaches and that need it in turn. Others wait for tests that compile, so those cannot. */
  private testAfterBuilds(app: App, ids: string[]): void {
    const builds = ids.map((id) => this.tasksOf(id).build).filter(({ outputs }) => outputs);
    const tests = this.tasksOf(app.id).tasks.filter((task) => isTest(task) && !isProducer(task));
    // A gate in the cycle waits for the whole of an app, its tests too.
    const hasGate = this.source.project.gates.some(
      ({ name, restsOn }) => this.neededByApps.has(name) && restsOn.length > 0,
    );
    for (const test of hasGate ? [] : tests) test.needs = [...new Set([...test.needs, ...builds])];
  }

  private tasksFor({ app: id, step, installDir }: StepNeed): Task[] {
    const { steps, build } = this.tasksOf(id);
    const app = build.app as App;
    const installs = app.installs.filter(({ dir }) => dir === (installDir ?? dir));
    if (step === 'dependencies') return this.installsOf([{ ...app, installs }]);
    const named = step !== 'build' && this.source.isPresent(app) ? steps.filter(({ name }) => name === step) : [];
    return named.length > 0 ? named : (this.providers.get(id) ?? []);
  }

  /** A gate with `{files}` may rewrite them, so it goes before the apps as a format step would, if its needs allow. */
  private goesFirst({ withFiles, steps, needs }: Gate): boolean {
    const needGoesFirst = (id: string): boolean =>
      this.gates.has(id) && this.goesFirst(this.gates.get(id)?.gate as Gate);
    return !!withFiles && steps.every(({ step }) => step === 'dependencies') && needs.every(needGoesFirst);
  }

  /** A gate needs the whole of a check that is `active`. Of any other app it needs only the outputs. */
  private linkGate(task: CommandTask, gate: Gate, active: Set<string>): void {
    const { apps } = this.source.project;
    const { phase } = this.source.selection;
    const isForApps = this.neededByApps.has(gate.name);
    task.needs = gate.needs.flatMap((id) => {
      const other = this.gates.get(id);
      if (other) return active.has(id) || isForApps || phase !== 'ci' ? other : [];
      const isChecked = active.has(id) && phase === 'ci';
      return [...(isChecked ? this.tasksOf(id).tasks : []), ...(this.providers.get(id) ?? [])];
    });
    task.needs = [...new Set([...task.needs, ...gate.steps.flatMap((need) => this.tasksFor(need))])];
    // One that names steps, or takes files, has said what it needs of the apps.
    const isExplicit = gate.steps.length > 0 || gate.withFiles;
    const read = isExplicit ? [] : apps.filter((app) => mayRead(gate, app));
    task.wants = this.installsOf([...read, ...apps.filter((app) => app.gates.includes(gate.name))]);
    if (isForApps) return;
    task.after.push(...read.flatMap((app) => this.tasksOf(app.id).tasks));
    for (const app of this.goesFirst(gate) ? apps.filter((one) => holdsAnyFile(one, task)) : []) {
      for (const step of this.tasksOf(app.id).tasks) if (step.kind === 'command') step.after.push(task);
    }
  }

  /** Adds the edges that depend on which rows are in the plan, and on which of them were passed over. */
  link(rows: PlannedCheck[]): void {
    const active = new Set(rows.filter(({ skip }) => !skip || skip.kind === 'unchanged').map(({ check }) => check.id));
    for (const task of this.gates.values()) this.linkGate(task, task.gate as Gate, active);
    const { root, selection } = this.source;
    const bareInstalls = (selection.installs ?? []).flatMap((install) => bareInstall(root, install) ?? []);
    const tasks = rows.flatMap((row) => row.tasks);
    // The repo check runs first, unless it reads what a build makes.
    const read = (this.source.reachOf(REPO_CHECK)?.apps ?? [])
      .flatMap(([id]) => this.providers.get(id) ?? [])
      .filter(isProducer);
    const repoChecks = tasks.filter((task) => task.check.kind === 'repo');
    for (const task of repoChecks) task.needs.push(...read);
    const first = read.length > 0 ? [] : repoChecks;
    const builds = [...this.apps.values()].map(({ build }) => build);
    for (const task of new Set([...tasks, ...builds, ...this.gates.values()])) {
      const { kind } = task.check;
      if (kind === 'repo' || kind === 'target') task.wants = this.installsOf(this.source.project.apps);
      if (kind === 'target') task.after = tasks.slice(0, tasks.indexOf(task));
      task.needs.push(...bareInstalls);
      if (kind !== 'repo') task.after.push(...first);
    }
  }
}
