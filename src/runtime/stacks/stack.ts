import type { Toolchain } from '../model/project.js';
import type { StepName } from '../model/traits.js';
import type { ToolTraits } from '../tools/tool.js';

/**
 * The repo's files, as a stack sees them. Paths are from the repo root. Every read is recorded, so that the
 * resolved project can be memoised; a descriptor must not reach the disk in any other way.
 */
export interface RepoFiles {
  has(path: string): boolean;
  /** Without a byte-order mark, and with LF line ends. */
  text(path: string): string | undefined;
  /** JSON, YAML or TOML, by the extension. A syntax error is a `UserError` with the file and line. */
  data(path: string): unknown;
  /** Every file with this name that git does not ignore. `*.ext` stands for every name that ends so. */
  named(name: string): string[];
  /** Every file with this name whose folder, relative to `base`, matches the globs. `!` excludes. */
  members(base: string, globs: string[], name: string): string[];
}

/** The part that needs no listing of the repo. */
export type PlainFiles = Pick<RepoFiles, 'has' | 'text' | 'data'>;

/** How sources and tests pair up. Paths are relative to the app. */
export interface TestConventions {
  isTest(path: string): boolean;
  /** A file that is there for the tests, and that may be no test itself. */
  isHelper(path: string): boolean;
  /** Matches the files that the runner or a framework loads for every test. */
  setUp: RegExp;
  /** The files that are loaded with this one, if they exist, though it does not name them. */
  loadedWith?(path: string): string[];
  /** The files that load this one, if they exist, though they do not name it. */
  loadedBy?(path: string): string[];
  /** A file that needs a test and is held to the coverage threshold. */
  isSource(path: string): boolean;
  /** The tests, among all of the app's, that are named for this source. */
  testsFor(source: string, tests: string[]): string[];
  /** The test file to add, in the style of the tests that exist. */
  suggestTest(source: string, tests: string[]): string;
  /** False when the file holds only comments, types or the like. */
  hasCode(text: string, path: string): boolean;
}

/** All that the runtime knows about a language. */
export interface Stack {
  name: string;
  /** The extensions of its code, with the dot. */
  extensions: string[];
  /** Folders, beside the plain files above an app, from which its tools read configuration. */
  configFolders?: string[];
  /** The names of the ignored folders that its tools keep up to date themselves, as Cargo does `target`. */
  products?: string[];
  /** A change to this file, relative to the app, can affect any other: `changed` then covers the whole app. */
  isConfig(path: string): boolean;
  /** By the name of a manifest: the dotted keys that its installer does not read. */
  unreadByInstall?: Record<string, RegExp>;
  describe(dir: string, files: RepoFiles): Toolchain;
  /**
   * For a command in a step script whose tools only the app's manifest names: the traits of each tool that it would
   * run now. Undefined when the command is not this stack's, or runs anything unknown.
   */
  traitsOfCall?(words: string[], step: StepName, dir: string, files: RepoFiles): ToolTraits[] | undefined;
  /** The folders that the repo's workspace declarations list, and that should each be an app. */
  workspaceMembers?(files: RepoFiles): string[];
  /** Without these there is no coverage bar, and `changed` hands the changed code itself to `test`. */
  tests?: TestConventions;
  /** For a stack without `tests`: false when `test`, given this file, would run none. `all` are the app's files. */
  isTested?(path: string, all: string[]): boolean;
  /** For a stack without `tests`: the files that are held to the bar all the same, where the report has them. */
  isMeasured?(path: string): boolean;
}
