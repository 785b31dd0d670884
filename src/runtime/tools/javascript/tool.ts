import type { ToolDescriptor, ToolTraits } from '../tool.js';

export type Language = 'typescript' | 'javascript';

/** A package that a step needs. One that comes `with` another must have that one's version, and sits beside it. */
export interface Wanted {
  name: string;
  range?: string;
  with?: string;
}

/** What a tsconfig comes to, with those that it extends. */
export interface Project {
  emits: boolean;
  buildInfo?: string;
  references: string[];
  /** It names its sources one by one, so what it compiles follows from their imports. */
  namesFiles: boolean;
  option(name: string): unknown;
}

/** What a descriptor may ask about the package in which its tool runs. */
export interface ToolContext {
  language: Language;
  /** True only while the generator plans, since it installs what is wanted. */
  mayAddTools: boolean;
  /** The version range that its manifest, or one above it in its workspace, gives a package. */
  rangeOf(name: string): string | undefined;
  installedVersion(name: string): string | undefined;
  /** The text of each file with one of these names, in its folder and above it in its workspace. */
  settings(names: string[]): string[];
  /** `path` is a file or a folder, from the package's folder. So are the paths in the answer. */
  tsconfig(path: string): Project;
}

/** A command of a tool that we know, taken apart so that its paths can be replaced. Words keep their shell quotes. */
export interface ToolCall<Tool extends PackageTool = PackageTool> {
  tool: Tool;
  /** Variables and wrappers such as `dotenv --`, then the words that name the tool. */
  head: string[];
  /** Subcommands and flags. */
  options: string[];
  /** The files, folders and globs that it is given. */
  operands: string[];
  /** The flags that we add. They follow the operands, since a flag may take a list or an optional value. */
  added: string[];
}

/** How a tool is told to leave a folder out: the text before and after the folder's name, in one argument. */
export type Exclusion = [before: string, after: string];

/** The installed package of a tool, on this machine. Paths are from the package's folder. */
interface Installation {
  isMusl: boolean;
  sizeOf(path: string): number | undefined;
}

interface Descriptor extends Omit<ToolDescriptor, 'traits'> {
  /** The package that has its program, when that is not `name`. */
  packageName?: string;
  /** Its configuration files, and its key in package.json. */
  config?: { files: string[]; key?: string };
  /** False for arguments that make it another tool: `node` is a test runner only with `--test`. */
  isCall?(args: string[]): boolean;
  /** Undefined when the arguments make it do something unknown. */
  traits(args: string[], context: ToolContext): ToolTraits | undefined;
  /** The call in a form that ends by itself. `--watch` is gone already. */
  oneShot?(call: ToolCall): ToolCall;
  /** A folder that holds its native program, to be found on PATH before the package's own launcher. */
  nativeFolder?(installation: Installation): string | undefined;
}

/** A compiler, a type checker or a bundler. It is never given paths. */
export interface BuildTool extends Descriptor {
  kind: 'build';
  /** What it writes unless it is told otherwise, from the package's folder. */
  outputs: string[];
  /** The flags that make it keep its state at `path`, for a call whose traits say that it remembers. */
  incremental?(path: string, context: ToolContext): string[];
}

/** A formatter or a linter. */
export interface SourceTool extends Descriptor {
  kind: 'source';
  subcommands?: RegExp;
  /** Flags that take a path in other tools, and nothing in this one. */
  switches?: string[];
  /** How it runs in a package that installs it and has no script for this step. */
  unscripted?: { step: 'format' | 'lint'; args: string[]; needsConfig: boolean };
  /** Its options in the form that rewrites files, and in the form that only reads them. */
  writing(options: string[]): string[];
  reading(options: string[]): string[];
  /** Its writing form also fails on the problems that it cannot fix. */
  isFixer: boolean;
  /** Given its options in a lint script, those that make it a formatter. Undefined when it formats nothing. */
  formatting(options: string[], context: ToolContext): string[] | undefined;
  /** Its options for a list of files, some of which it may be set to ignore. Without `extensions` it takes any file. */
  onFiles(options: string[], context: ToolContext): { options: string[]; extensions?: string[] };
  exclusion?: Exclusion;
}

/** One run of a test command. */
export interface TestRun {
  /** The app's own coverage thresholds apply only to the whole suite. */
  isWhole: boolean;
  /** The folder in which to write `lcov.info`, as a word of sh. Absent when nobody asked for coverage. */
  report?: string;
}

/** How a test command is made to write lcov. */
export interface Measure {
  wanted?: Wanted[];
  /** A program that starts the command. */
  wrapper?(report: string): string[];
  adapt?(call: ToolCall, run: TestRun): ToolCall;
}

export interface TestRunner extends Descriptor {
  kind: 'runner';
  subcommands?: RegExp;
  /** Set when it is the runner of a package that installs it and has no test script. */
  runsWhenInstalled?: boolean;
  /** It reads no flag that follows a path. */
  needsFlagsFirst?: boolean;
  /** The flag that makes it pass when there are no tests. */
  withoutTests?: string;
  /** The flags that keep it from trusting a stale cache and, under `CI`, from running only a part of the suite. */
  safeguards?(context: ToolContext, isCi: boolean): string[];
  exclusion?(context: ToolContext): Exclusion | undefined;
  /** Whether its tests are in projects, which an exclusion does not reach. */
  hasProjects?(context: ToolContext): boolean;
  /** For a runner with no exclusion that searches every folder: the files that it would find. */
  discovers?(path: string, context: ToolContext): boolean;
  /** Its options for running the test files that follow. */
  onTests?(options: string[]): string[];
  /** Its options for running the tests that load the files that follow. Without it, a source runs every test. */
  onSources?(options: string[]): string[];
  /** The word of sh that selects the tests in `./folder/`, where that text alone would not. */
  onFolder?(folder: string): string;
  /** For a runner that reads each path as a glob. */
  escape?(path: string): string;
  /** A string is the reason why coverage cannot be measured. */
  measure(call: ToolCall, context: ToolContext): Measure | string;
  /** Gitignore patterns for the reports that the call, as written, leaves behind. */
  reports(call: ToolCall, context: ToolContext): string[];
}

export type PackageTool = BuildTool | SourceTool | TestRunner;

export function isSourceCall(call: ToolCall | undefined): call is ToolCall<SourceTool> {
  return call?.tool.kind === 'source';
}

export function isTestCall(call: ToolCall | undefined): call is ToolCall<TestRunner> {
  return call?.tool.kind === 'runner';
}

export function wordsOf({ tool, head, options, operands, added }: ToolCall): string[] {
  const isFirst = tool.kind === 'runner' && tool.needsFlagsFirst;
  return [...head, ...options, ...(isFirst ? [...added, ...operands] : [...operands, ...added])];
}
