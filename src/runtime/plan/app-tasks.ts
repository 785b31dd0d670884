import { resolve } from 'node:path';
import { type Check, type Command, timeoutOf } from '../model/check.js';
import { relativeTo } from '../model/paths.js';
import type { App, OutputHints } from '../model/project.js';
import { shellQuote } from '../model/shell-quote.js';
import { STEP_NAMES, type StepName, type Traits } from '../model/traits.js';
import type { AppWork, Selection, Step } from './selection.js';
import type { CommandTask, CoverageTask, InstallTask, Task, TaskNode } from './task.js';

export interface AppTasks {
  check: Check;
  /** What the selection asks of the app. */
  tasks: Task[];
  /** Its steps in order. The build is always among them, since a dependent may need it. */
  steps: CommandTask[];
  build: CommandTask;
}

/** Whether the later of two steps of an app has to wait for the earlier. */
function mustFollow(earlier: Traits, later: Traits): boolean {
  if (earlier.writesSources || earlier.makesOutputs || earlier.keepsOrder || later.keepsOrder) return true;
  // What a tool of unknown habits writes would be taken for the build's outputs.
  return later.makesOutputs && earlier.writes === undefined;
}

/** A build that we do not know may write where no read is followed, such as in node_modules. */
function mayOverlapBuild({ traits, cache, lock }: CommandTask, { traits: { build } }: App): boolean {
  return traits?.parts === 'tests' && cache === 'use' && !lock && !build.keepsOrder && !build.writesSources;
}

function scriptCall(root: string, app: App, name: string, args: string[] = []): Command {
  const argv = [`${root}/${app.scripts}/${name}`, ...args];
  // An install may serve other apps too.
  const env = name === 'dependencies' ? undefined : app.env;
  return { name, argv, cwd: resolve(root, app.dir), env, timeoutSeconds: timeoutOf(app) };
}

function nodeOf(check: Check, app: App, name: string): TaskNode & { app: App } {
  const allowFail = Array.isArray(app.allowFail) ? app.allowFail.includes(name) : app.allowFail;
  return { check, app, name, allowFail, needs: [], wants: [], after: [] };
}

/** The task that runs the install's lifecycle scripts after it, or the install itself if it has none. */
export function withScripts(root: string, install: InstallTask): InstallTask {
  const installs = install.installs.filter(({ scripts }) => scripts);
  if (installs.length === 0) return install;
  const lines = installs
    .flatMap(({ scripts = [] }) => scripts)
    .map(({ dir, cwd = dir, argv }) => `cd ${shellQuote(resolve(root, cwd))}; ${argv.map(shellQuote).join(' ')}`);
  const name = 'postinstall';
  const command = { ...install.command, name, argv: ['sh', '-ec', lines.join('\n')] };
  return { ...install, name, command, installs, role: 'scripts', needs: [install], wants: [], after: [] };
}

export function installTask(root: string, app: App, check: Check, refreshes = false): InstallTask {
  const call = scriptCall(root, app, 'dependencies', refreshes ? [] : ['--install']);
  const command = refreshes ? call : { ...call, name: 'install' };
  // An install may serve other apps, and no step's result means anything without it.
  const node = { ...nodeOf(check, app, command.name), allowFail: false };
  const task = { ...node, kind: 'install', command, installs: app.installs } as const;
  return refreshes ? { ...task, role: 'refresh' } : withScripts(root, { ...task, role: 'install' });
}

export function wholeApp({ phase }: Selection): AppWork {
  return { steps: STEP_NAMES.filter((name) => phase === 'ci' || phase === name).map((name) => ({ name })) };
}

/** A step that is called by name always runs. One that runs only for a dependent's sake never needs to. */
function cacheUse({ phase, force, toolFlags }: Selection, isAsked: boolean): CommandTask['cache'] {
  if (!isAsked) return 'use';
  if (toolFlags) return 'off';
  if (force) return 'force';
  return phase === 'ci' || phase === 'changed' ? 'use' : 'refresh';
}

/** In an app whose build makes nothing, the test script may compile first. It gets only the folders that it writes. */
function outputHints({ traits, outputs }: App, name: StepName): OutputHints | undefined {
  if (traits.build.makesOutputs) return name === 'build' ? outputs : undefined;
  const published = [...outputs.named, ...outputs.published];
  const mayCompile = name === 'test' && (traits.test.makesOutputs || traits.test.keepsOrder) && published.length > 0;
  return mayCompile ? { declared: [], named: [], published } : undefined;
}

function stepTask(
  root: string,
  app: App,
  check: Check,
  selection: Selection,
  step: Step,
  isAsked: boolean,
): CommandTask {
  const { name, paths } = step;
  const traits = app.traits[name];
  // `./` keeps a name such as `-rf` from being a flag.
  const args = (paths ?? []).map((path) => `./${relativeTo(app.dir, path)}`);
  const flags = name === 'test' && selection.toolFlags ? ['--', ...selection.toolFlags] : [];
  return {
    ...nodeOf(check, app, name),
    kind: 'command',
    command: { ...scriptCall(root, app, name, [...args, ...flags]), retries: app.retries },
    inputs: app.inputs,
    paths,
    traits,
    outputs: outputHints(app, name),
    cache: cacheUse(selection, isAsked),
    repeats: selection.phase === 'ci' || (name === 'build' && traits.makesOutputs),
    lock: app.lock,
  };
}

/** An app's `ci` or `changed` script, once someone has edited it, runs in place of the steps. */
function stubTask(
  root: string,
  app: App,
  check: Check,
  selection: Selection,
  isAsked: boolean,
): CommandTask | undefined {
  const { phase, force, all, fromApp } = selection;
  if (fromApp || !app.editedStubs.some((name) => name === phase)) return undefined;
  const args = phase === 'ci' ? (force ? ['--force'] : []) : force || all ? ['--all'] : [];
  const call = scriptCall(root, app, phase, args);
  return {
    ...nodeOf(check, app, phase),
    kind: 'command',
    command: { ...call, timeoutSeconds: call.timeoutSeconds * STEP_NAMES.length },
    inputs: check.inputs,
    cache: cacheUse(selection, isAsked),
    repeats: phase === 'ci',
    lock: app.lock,
  };
}

/** The tasks of one app, with the edges among them. `work` is absent for an app that is not selected. */
export function appTasks(root: string, app: App, selection: Selection, work: AppWork | undefined): AppTasks {
  const { phase, base } = selection;
  const check: Check = { id: app.id, kind: 'app', inputs: phase === 'ci' ? app.inputs : undefined, steps: [] };
  // `ci` may yet find a reason to run an app that is not selected.
  const asked = (work ?? (phase === 'ci' ? wholeApp(selection) : undefined))?.steps ?? [];
  const steps = STEP_NAMES.flatMap((name) => {
    const step = asked.find((one) => one.name === name);
    return step || name === 'build' ? stepTask(root, app, check, selection, step ?? { name }, !!(work && step)) : [];
  });
  const build = steps.find((task) => task.name === 'build') as CommandTask;
  const test = steps.find((task) => task.name === 'test');
  const suite = test && work?.mayWiden ? stepTask(root, app, check, selection, { name: 'test' }, true) : undefined;
  const tests = [test ?? [], suite ?? []].flat();
  for (const [index, task] of steps.entries()) {
    task.after = steps.slice(0, index).filter((other) => mustFollow(other.traits as Traits, task.traits as Traits));
  }
  for (const task of build.outputs ? tests : []) {
    if (phase === 'ci') task.needs.push(build);
    else task.unbuilt = build;
    if (phase === 'ci' && mayOverlapBuild(task, app)) task.mayOvertake = build;
  }

  const stub = stubTask(root, app, check, selection, !!work);
  if (stub) build.after = [Object.assign(stub, { calls: steps })];
  const commands = stub ? [stub] : steps.filter((task) => asked.some(({ name }) => name === task.name));
  const tasks: Task[] = phase === 'dependencies' ? [installTask(root, app, check, true)] : commands;
  check.steps = tasks.flatMap((task) => (task.kind === 'coverage' ? [] : task.command));

  const runsUsualSuite = test && !test.paths && !selection.toolFlags;
  const isHeldToBar = phase === 'changed' ? !stub && tasks.length > 0 : runsUsualSuite;
  if (base && app.coverage !== 'off' && isHeldToBar) {
    const terms = { inputs: check.inputs, base, tests, sources: work?.sources, untested: work?.untested };
    const bar: CoverageTask = { ...nodeOf(check, app, 'coverage'), kind: 'coverage', ...terms };
    if (suite) tasks.push(Object.assign(suite, { after: [...tasks], unlessMet: bar }));
    tasks.push(Object.assign(bar, { after: [...tasks] }));
  }
  return { check, tasks, steps, build };
}
