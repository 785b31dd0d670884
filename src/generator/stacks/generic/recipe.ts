import type { StepName } from '../../../runtime/model/traits.js';
import type { OwnCheck, OwnCommand } from '../../checks/own-check.js';
import type { FileCommand } from '../detector.js';

/** An app as a recipe sees it. Paths are relative to it. */
export interface App {
  dir: string;
  paths: string[];
  /** All that the repo runs on it, and the checks among that. */
  commands: OwnCommand[];
  checks: OwnCheck[];
  /** What a command does beyond checking, in its folder. */
  harmIn(run: string): string | undefined;
  has(path: string): boolean;
  isExecutable(path: string): boolean;
  /** Empty for a file that is not there. */
  text(path: string): string;
}

/** One line of a step. */
export interface Call {
  step: StepName;
  argv: string[];
  /** The repo's own checks whose work it does. */
  standsFor?: OwnCommand[];
}

/** One of the repo's own checks, with its words as they would be in the app's folder. */
export interface OwnCall {
  check: OwnCheck;
  argv: string[];
}

interface DefaultTool extends Omit<FileCommand, 'onlyChanged'> {
  step: 'format' | 'lint';
}

/** How the steps of one toolchain's apps are made. */
export interface Recipe {
  /** The checks that are this toolchain's, by tool. */
  tools: RegExp;
  /** `own` are the calls of those tools. Where they build and test nothing, it gives the usual commands too. */
  calls(app: App, own: OwnCall[]): Call[];
  /** Its calls are one sequence from a job of its choice, and none can be left out. */
  choosesJob?: boolean;
  /** For an app with no checks of its own. They get only changed files. */
  defaultTools?(app: App): DefaultTool[];
  /** For a language with no compiler: the library file whose function `NAME_syntax` checks changed files. */
  syntaxCheck?: string;
  /** Lines of shell. */
  dependencies?(app: App, calls: Call[]): string[];
  /** Set in every step that runs something. */
  env?: Record<string, string>;
  leavesBehind?: string[];
}

export function usual(step: StepName, line: string): Call {
  return { step, argv: line.split(' ') };
}

/** The calls, with the usual ones if none of them tests: CI may run the tests in a way that we cannot read. */
export function orUsual(calls: Call[], others: () => Call[]): Call[] {
  const has = (name: StepName): boolean => calls.some(({ step }) => step === name);
  return has('test') ? calls : [...calls, ...others().filter(({ step }) => !(step === 'build' && has('build')))];
}
