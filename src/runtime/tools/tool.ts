import type { Traits } from '../model/traits.js';

/** What one call of a tool does. A step's traits are made from those of its calls. */
export type ToolTraits = Omit<Traits, 'keepsOrder'> & Partial<Traits>;

/** All that is particular to one tool. A stack may extend this with what its generator needs to know. */
export interface ToolDescriptor {
  /** As the plan shows it. */
  name: string;
  /** How a call of it starts, after any launcher and without the program's folder: `ruff check`. */
  commands: string[];
  /** `args` are the words that follow. Undefined when they make it do something unknown. */
  traits(args: string[]): ToolTraits | undefined;
}

/** A tool that reads the whole app and makes nothing that a task reads. Its own caches are not known. */
export const CHECKS_APP: ToolTraits = {
  writesSources: false,
  takesPaths: false,
  judgesFilesAlone: false,
  measuresCoverage: false,
  makesOutputs: false,
};

/** A tool whose verdict on each file that it is given depends on no other, and that writes nothing. */
export const CHECKS_FILES: ToolTraits = { ...CHECKS_APP, takesPaths: true, judgesFilesAlone: true, writes: [] };

export const FORMATS_FILES: ToolTraits = { ...CHECKS_FILES, writesSources: true };

/** Tests may write anything, so a runner lists no writes. */
export const RUNS_TESTS: ToolTraits = { ...CHECKS_APP, takesPaths: true };

/** A runner that gives each test file a process or a module registry of its own, and that the observer knows. */
export const RUNS_TEST_FILES: ToolTraits = { ...RUNS_TESTS, isObserved: true, parts: 'tests' };

export const BUILDS: ToolTraits = { ...CHECKS_APP, makesOutputs: true };
