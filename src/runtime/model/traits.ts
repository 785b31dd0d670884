/** An app's four steps, in the order that `ci` gives them. */
export const STEP_NAMES = ['format', 'lint', 'build', 'test'] as const;
export type StepName = (typeof STEP_NAMES)[number];

/** The folders in which an incremental tool may keep its state. A step gets them as JSON in `$SNUFF_MEMORY`. */
export interface StepMemory {
  checks?: string;
  outputs?: string;
}

/** What the engine may assume about a step. */
export interface Traits {
  /** It rewrites the files that it checks, so later steps wait for it. */
  writesSources: boolean;
  /** Given paths, it does less than the whole app. */
  takesPaths: boolean;
  /** Its verdict on a file does not depend on other sources. */
  judgesFilesAlone: boolean;
  /** Its verdict on a file may depend on which other files exist. */
  readsNames?: boolean;
  /** What in it can keep a pass of its own: each file that it is given, each test file or each package. */
  parts?: 'files' | 'tests' | 'packages';
  /** It runs in Node, where the observer sees what it reads. */
  isObserved?: boolean;
  /** Beside a tool that is observed, it has one that is not. */
  hasUnobservedTool?: boolean;
  /** It starts a test runner more than once, so one test file may run in several ways. */
  hasSeveralRunners?: boolean;
  /** What its tools pass over: the app's prose that nothing names, or also its pages, styles and media. */
  neverReads?: 'prose' | 'assets';
  /** It can go on from its last run, by content: from what it has checked, or also from the outputs that it made. */
  remembers?: keyof StepMemory;
  /** It writes lcov to `$SNUFF_COVERAGE`. */
  measuresCoverage: boolean;
  /** The start of a flag that takes one test file out of its suite. */
  leavesOutWith?: string;
  /** It may leave files that another task reads. A type check or a syntax check does not. */
  makesOutputs: boolean;
  /** The ignored files and folders that it writes, as gitignore patterns relative to the app. Absent when not known. */
  writes?: string[];
  /** It overlaps no other step of its app. */
  keepsOrder: boolean;
}

/** For a script that the user has edited, or a tool that we do not know: only what the manual promises of any step. */
export function cautiousTraits(step: StepName): Traits {
  return {
    writesSources: step === 'format' || step === 'lint',
    takesPaths: step !== 'build',
    judgesFilesAlone: false,
    measuresCoverage: step === 'test',
    makesOutputs: step === 'build',
    keepsOrder: true,
  };
}
