import type { GateEntry } from '../../runtime/config/manifest-schema.js';
import type { CoverageBar } from '../../runtime/model/project.js';
import type { StepName } from '../../runtime/model/traits.js';
import type { Finder } from '../../runtime/stacks/finders/finder.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';
import type { Inventory } from '../checks/inventory.js';
import type { OwnCheck, TaskCall } from '../checks/own-check.js';

export interface DetectionContext {
  /** Absolute. */
  root: string;
  files: RepoFiles;
  /** The files of the app in `dir`, relative to it, leaving out nested apps, repos and what git ignores. */
  filesOf(dir: string): string[];
  /** The folders, relative to `dir`, that its steps must leave out: nested apps, repos and worktrees. */
  nestedIn(dir: string): string[];
  /** The apps that depend on the one in `dir`. */
  dependentsOf(dir: string): string[];
  /** Whether the app came to us before any of its files that match were committed. Default tools then judge it whole. */
  isNew(dir: string, code: RegExp): boolean;
  /** The folder of the innermost app that holds the path. */
  ownerOf(path: string): string | undefined;
  /** What the repo's own CI, hooks and tasks run. */
  inventory: Inventory;
  /** What a command does beyond checking, if anything: "git clean". */
  harmIn(run: string, cwd: string): string | undefined;
  /** False under `--no-new-tools`. */
  mayAddTools: boolean;
}

/** One line of the plan. */
export interface ToolChoice {
  step: 'format' | 'lint' | 'build' | 'test' | 'dependencies';
  tool: string;
  why: string;
}

/** A command that adds missing tools. Commands that are equal run once. */
export interface Addition {
  /** From the repo root. */
  cwd: string;
  argv: string[];
}

/** A call of the library's `each_file`, as the `shared/each-file` partial writes it. */
export interface FileCommand {
  patterns: string[];
  argv: string[];
  /** It is a call of `each_changed_file`. */
  onlyChanged: boolean;
  /** For a linter that the repo does not run: it is called through `new_findings`. */
  onlyNew?: boolean;
}

/** A gate that does what no step can, such as a root script's work on the files outside every app. */
export interface StackGate {
  /** As snuff.yaml has it. `cwd` and `paths` are from the repo root. */
  entry: Partial<GateEntry> & Pick<GateEntry, 'name' | 'run'>;
  why: string;
  /** Whether it does the work of this check, or the part of it that the steps leave. */
  standsFor(check: OwnCheck): boolean;
}

/** What one stack contributes to one app. */
export interface Setup<Values extends object = object> {
  choices: ToolChoice[];
  /** Given to `templates/<stack>/{format,lint,build,test,dependencies}.hbs`, which may read no other key. */
  values: Values;
  /** The files of `templates/lib/` that its scripts need beside `step.sh`, such as `go.sh` for `use go`. */
  library?: string[];
  additions?: Addition[];
  /** Configuration for the added tools, by path from the repo root. Written only where no file exists. */
  configFiles?: Record<string, string>;
  /** Gitignore patterns, relative to the app, for what the steps leave behind. */
  leavesBehind?: string[];
  /** Set when the stack rules out the usual bar, such as `off` for a runner that cannot measure. */
  coverage?: { bar: CoverageBar; why: string };
  /** Set when its steps use something that every worktree shares, such as a database server. */
  lock?: { name: string; why: string };
  /** Gitignore-style patterns, relative to the app, for sources that its own settings exempt from coverage. */
  untested?: string[];
  /** Work too slow or too needy for every commit. `run` is a shell command, run in the app's folder. */
  manualGates?: { name: string; run: string; why: string }[];
  /** The step that does the work of one of the repo's own checks on this app's files, with the same verdict. */
  stepFor?(check: OwnCheck): StepName | undefined;
  /** The step that runs the whole of one of the repo's scripts or targets, whatever programs that calls. */
  stepForTask?(task: TaskCall): StepName | undefined;
  /** For a stack whose tools are each declared: whether its install brings this program. */
  installs?(program: string): boolean;
  /** Gates that the stack sets up itself. Of those that several apps give under one name, the first counts. */
  gates?: StackGate[];
  /** Anything else that the plan should say. */
  notes?: string[];
}

/** How the generator finds and sets up the apps of one stack. */
export interface Detector extends Finder {
  setUp(dir: string, context: DetectionContext): Setup;
}
