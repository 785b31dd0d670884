import type { Verdict } from '../cache/store.js';
import type { RawPath } from '../git/raw-path.js';
import type { Base } from '../git/revisions.js';
import type { Check, Command, Inputs } from '../model/check.js';
import type { SkipReason } from '../model/outcome.js';
import type { Coverage, Fingerprint } from '../model/pass.js';
import type { App, Gate, Install, OutputHints } from '../model/project.js';
import type { Traits } from '../model/traits.js';

export interface TaskNode {
  /** The row that it belongs to. */
  check: Check;
  name: string;
  app?: App;
  /** Set by its app's `allowFail:`. Its failure is shown, but fails nothing and holds nothing back. */
  allowFail?: boolean;
  /** These run first, even if nobody selected them, and their failure holds this task back. */
  needs: Task[];
  /** The same, but this task goes on however they end. */
  wants: Task[];
  /** If these run at all, they end first. */
  after: Task[];
}

/** One step of an app, a gate, the repo check or a Make target. */
export interface CommandTask extends TaskNode {
  kind: 'command';
  command: Command;
  gate?: Gate;
  /** Absent when they are not known; such a task has no cache key and always runs. */
  inputs?: Inputs;
  /** The files that it is limited to, from the repo root. */
  paths?: string[];
  /** For a step: the files that `each_changed_file` covers. Absent where the user has named the paths. */
  changedFiles?(): string[];
  changedSince?: string;
  /** For tests that measure coverage only when it is asked for. */
  wanted?: WantedCoverage;
  /** What a gate's `{files}` stands for, from the root of its repo. */
  files?: RawPath[];
  traits?: Traits;
  /** Set for a producer: a task that leaves files for others to read. */
  outputs?: OutputHints;
  /** `refresh` records a result but takes none from the cache. `force` also drops old outputs. `off` records nothing. */
  cache: 'use' | 'refresh' | 'force' | 'off';
  /** It runs again when its inputs change under it. Otherwise its result stands, and is not recorded. */
  repeats: boolean;
  /** Checks with the same lock never run at once, even in different worktrees. */
  lock?: string;
  /** The build of its own app, whose outputs it may read, where it runs without waiting for them to be current. */
  unbuilt?: CommandTask;
  /** The build of its own app, where what the task reads can be seen, so that it may turn out not to need it. */
  mayOvertake?: CommandTask;
  /** For an edited stub: the steps that it is expected to call. */
  calls?: CommandTask[];
  /** It is skipped when this bar is met without it. */
  unlessMet?: CoverageTask;
}

export interface InstallTask extends TaskNode {
  kind: 'install';
  command: Command;
  installs: Install[];
  /** `refresh` is `bin/dependencies`: it always runs, and may change the lockfile. `scripts` is the lifecycle scripts. */
  role: 'install' | 'refresh' | 'scripts';
}

export interface Untested {
  path: string;
  suggestion: string;
}

/** Holds an app's changed sources to its coverage bar. It starts no process. */
export interface CoverageTask extends TaskNode {
  kind: 'coverage';
  app: App;
  /** Set where a pass of the bar is recorded, and is taken again when they change. */
  inputs?: Inputs;
  base: Base;
  /** The last of these that has passed gives the coverage. */
  tests: CommandTask[];
  sources?: string[];
  untested?: Untested[];
}

export type Task = CommandTask | InstallTask | CoverageTask;

/** What a bar needs of its tests. */
export interface WantedCoverage {
  /** The sources whose coverage has to be known, as they are at each call. */
  sources(): string[];
  /** Rules out those that meet the bar however little of them is covered, as after an edit in place. It asks git. */
  narrow(): Promise<void>;
  /** The commit that they have changed since. */
  base: string | null;
  /** Whether the push would otherwise have to run a whole suite again, to measure it. */
  isNeededByPush(canSample: boolean): Promise<boolean>;
  /** The test files that are unlikely to be needed to cover them. Undefined when too few are. */
  outsideSample(): string[] | undefined;
  isMetBy(coverage: Coverage): Promise<boolean>;
}

/** What the cache says about a task's present inputs. */
export interface Standing {
  /** A pass that did not measure a source which may be wanted now. */
  unmeasured?: Verdict;
  status: 'passed' | 'failed' | 'pending';
  verdict?: Verdict;
}

/** One row of the plan. */
export interface PlannedCheck {
  check: Check;
  app?: App;
  gate?: Gate;
  tasks: Task[];
  /** Those of its tasks that have to run. */
  due: Task[];
  /** Why none has to. */
  skip?: SkipReason;
  /** Both are absent when the check has no known inputs, or was not considered. */
  fingerprint?: Fingerprint;
  standings?: Map<Task, Standing>;
}

export function inputsOf(task: Task): Inputs | undefined {
  return task.kind === 'install' ? undefined : task.inputs;
}

export function isProducer(task: Task): task is CommandTask & { outputs: OutputHints } {
  return task.kind === 'command' && task.outputs !== undefined;
}

/** An app's tests. What they compile is for themselves, so it is cleared away but never stored or restored. */
export function isTest(task: Task): boolean {
  return task.app !== undefined && task.name === 'test';
}
