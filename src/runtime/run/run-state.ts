import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Inputs } from '../model/check.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Fingerprint } from '../model/pass.js';
import type { Install } from '../model/project.js';
import type { Built } from '../outputs/outputs.js';
import { type CommandTask, inputsOf, type Task } from '../plan/task.js';
import { Supervisor } from '../process/supervisor.js';
import type { Progress } from '../report/progress.js';
import { HeadStarts } from './head-starts.js';
import { InputWatch } from './input-watch.js';
import { InstallKeys } from './install-keys.js';
import { Installs } from './installs.js';
import { Lifecycle } from './lifecycle.js';
import { Producers, shiftsOf } from './producers.js';
import type { TaskResult } from './run-command.js';
import type { PartialRun } from './run-in-parts.js';
import type { Movement } from './stillness.js';
import { TaskLocks } from './task-locks.js';
import { ToolCaches } from './tool-caches.js';

export interface RunOptions {
  progress: Progress;
  jobs?: number;
  failFast?: boolean;
  /** Runs a failed gate's `fix:`. */
  fix?: boolean;
  /** Given the supervisor before anything starts, such as to interrupt it at a deadline. */
  onStart?(supervisor: Supervisor): void;
  failedLastTime?(task: Task): boolean;
  onTaskPassed?(task: Task): void;
}

/** The task has no result yet. It runs again, after these others have. */
export interface Again {
  status: 'again';
  after: Task[];
  /** What moved, for when the task is given up on. */
  paths: string[];
}

/** One run of a task that has inputs, until it is known whether they stood still. */
export interface Attempt {
  task: CommandTask;
  inputs: Inputs;
  /** The content that it started on. */
  view: View;
  fingerprint: Fingerprint;
  key: string;
  /** Of the input watch. */
  clock: number;
  /** By `performance.now()`. */
  startedAt: number;
  result: TaskResult;
  /** Notes what a producer wrote. It has to follow the look at the checkout. */
  endBuild?(): Promise<Built>;
  built?: Built;
  partial?: PartialRun;
  /** The build that it ran beside, and used nothing of. */
  overtook?: Task;
}

/** What the tasks of one run share. */
export class RunState {
  readonly supervisor = new Supervisor();
  readonly watch: InputWatch;
  readonly locks: TaskLocks;
  readonly installs: Installs;
  readonly installKeys: InstallKeys;
  readonly producers: Producers;
  readonly toolCaches: ToolCaches;
  readonly headStarts: HeadStarts;
  readonly results = new Map<Task, TaskResult>();
  /** The content that each task's result is about, as `contentOf` gives it. */
  readonly decidedFor = new Map<Task, string>();
  /** When each task last began and ended work on the disk, by `performance.now()`. */
  readonly spans = new Map<Task, { from: number; to: number }>();
  /** What moved during each task's latest attempt. */
  readonly movements = new Map<Task, Movement>();
  /** Passes whose inputs are looked at only at the end of the run. */
  readonly unconfirmed = new Map<Task, Attempt>();
  private readonly lifecycles = new Map<Install, Lifecycle>();

  constructor(
    readonly workspace: Workspace,
    readonly options: RunOptions,
    readonly isForced = false,
  ) {
    this.watch = new InputWatch(workspace);
    this.toolCaches = new ToolCaches(workspace, this.watch);
    this.locks = new TaskLocks(workspace.repo);
    this.headStarts = new HeadStarts(workspace.repo);
    this.installs = new Installs(workspace);
    this.installKeys = new InstallKeys(workspace);
    this.producers = new Producers(workspace);
    workspace.generated.current = () => shiftsOf(workspace, this.spans);
  }

  lifecycleOf(install: Install): Lifecycle {
    return getOrMake(this.lifecycles, install, () => new Lifecycle(this, install));
  }

  /** A digest of the task's inputs as they were last seen. Undefined when they are not known. */
  async contentOf(task: Task): Promise<string | undefined> {
    if (task.kind === 'install') {
      const scripts = task.role === 'scripts' ? task.installs.map((one) => this.lifecycleOf(one).key()) : [];
      return (await Promise.all([this.installKeys.keyOf(task.installs), ...scripts])).join();
    }
    const inputs = inputsOf(task);
    return inputs && (await this.workspace.view.fingerprint(inputs)).id;
  }

  /** The other tasks that have been at work since that time. */
  rivalsOf(task: Task, since: number): Task[] {
    return [...this.spans].flatMap(([other, { to }]) => (other !== task && to > since ? other : []));
  }

  /** Those of the tasks whose results are about other content than the present. */
  async outdated(tasks: Iterable<Task>): Promise<Task[]> {
    const found: Task[] = [];
    for (const task of tasks) {
      const decided = this.decidedFor.get(task);
      if (decided !== undefined && decided !== (await this.contentOf(task))) found.push(task);
    }
    return found;
  }
}
