import { WHOLE_TREE } from '../fingerprint/gate-inputs.js';
import type { Shift } from '../fingerprint/generated-files.js';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Inputs } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Fingerprint } from '../model/pass.js';
import { isWithin, ROOT, relativeTo } from '../model/paths.js';
import type { OutputHints } from '../model/project.js';
import { inReach } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { Backups } from '../outputs/backups.js';
import type { Producer } from '../outputs/find-outputs.js';
import type { Sources } from '../outputs/ledger.js';
import { Outputs } from '../outputs/outputs.js';
import { OutputStore } from '../outputs/store.js';
import { type CommandTask, isProducer, isTest, type Task } from '../plan/task.js';
import { stacksNamed } from '../stacks/index.js';

/** Where a task may write. */
function areaOf({ app }: Task): Scope[] {
  return (app?.inputs ?? WHOLE_TREE).own;
}

/** Whether one of the tasks may have made the path. A tool whose descriptor lists its writes makes nothing else. */
export function mayHaveWritten(tasks: Task[], path: string): boolean {
  const isListed = (task: Task): boolean => task.kind === 'command' && !task.outputs && !!task.traits?.writes;
  return tasks.some((task) => !isListed(task) && areaOf(task).some((scope) => inReach(scope, path)));
}

/** When and where each task has been at work. `spans` are by `performance.now()`. */
export function shiftsOf({ generated }: Workspace, spans: Map<Task, { from: number; to: number }>): Shift[] {
  const origin = Date.now() - performance.now();
  return [...spans].flatMap(([task, { from, to }]) => {
    const dirs = task.kind === 'install' ? task.installs.map(({ dir }) => dir) : [task.app?.dir ?? ROOT];
    const generates = task.kind === 'install' || (isProducer(task) && !isTest(task));
    const recipe = task.kind === 'install' ? undefined : generated.recipeOf(task.app);
    return dirs.map((dir) => ({
      name: `${task.check.id} ${task.name}`,
      dir,
      from: origin + from,
      to: origin + to,
      generates,
      recipe,
    }));
  });
}

/** The outputs of a run's builds and gates. */
export class Producers {
  readonly backups: Backups;
  private readonly store: OutputStore;
  private readonly outputs = new Map<Task, Outputs>();
  private readonly behind = new Map<Task, Task[]>();

  constructor(private readonly workspace: Workspace) {
    this.backups = new Backups(workspace.repo);
    this.store = new OutputStore(workspace.repo);
  }

  private open(name: string, producer: Producer): Outputs {
    return new Outputs(this.workspace, name, producer, this.store, this.backups);
  }

  outputsOf(task: CommandTask): Outputs {
    return getOrMake(this.outputs, task, () => {
      const hints = task.outputs as OutputHints;
      // With `outputs:`, the user has said what there is.
      const findsMore = !isTest(task) && hints.declared.length === 0;
      const products = stacksNamed(task.app?.stacks ?? []).flatMap((stack) => stack.products ?? []);
      const remembers = task.traits?.remembers === 'outputs';
      const producer = { ...hints, area: areaOf(task), dir: task.app?.dir, findsMore, products, remembers };
      return this.open(isTest(task) ? `${task.check.id}\0test` : task.check.id, producer);
    });
  }

  /** Clears away the outputs of builds that have since stopped making any. */
  async retire(): Promise<void> {
    for (const { id, dir, traits, outputs, inputs } of this.workspace.project.apps) {
      if (!traits.build.makesOutputs)
        await this.open(id, { ...outputs, area: inputs.own, dir, findsMore: false }).retire();
    }
  }

  sourcesOf({ app, inputs }: CommandTask, { snapshot }: View, { parts }: Fingerprint): Sources {
    const entries = (inputs as Inputs).own.flatMap((scope) => snapshot.entries(scope));
    const stacks = stacksNamed(app?.stacks ?? []);
    const isConfig = (path: string): boolean =>
      !!app && (isWithin(path, app.scripts) || stacks.some((stack) => stack.isConfig(relativeTo(app.dir, path))));
    return {
      ids: Object.fromEntries(entries.map(({ path, id }) => [path, id])),
      config: digestOf([{ ...parts, files: undefined }, entries.filter(({ path }) => isConfig(path))]),
    };
  }

  /** The installs and producers that a task rests on, near and far. */
  providersOf(task: Task): Task[] {
    return getOrMake(this.behind, task, () => {
      const all = new Set(task.needs);
      for (const need of all) for (const further of need.needs) all.add(further);
      return [...all].filter((need) => need.kind === 'install' || isProducer(need));
    });
  }

  /** The producers whose outputs must stand still while the task runs. A test may well build its own app again. */
  watchedBy(task: Task): CommandTask[] {
    return this.providersOf(task).filter((need): need is CommandTask => isProducer(need) && need.check !== task.check);
  }

  /** Returns the files that had to be moved to the backups. */
  close(): Promise<{ path: string; copy: string }[]> {
    this.workspace.generated.keepShifts();
    for (const outputs of this.outputs.values()) outputs.admitGuests();
    return this.backups.settle();
  }
}
