import type { ToolDescriptor, ToolTraits } from '../tool.js';

const NAMES_SETTINGS = /^--(?:config|global-config|style|settings|sp\b)/;

/** Settings that an option names may be in any file, where a file's pass would not rest on them. */
export function underSettings(traits: ToolTraits, args: string[]): ToolTraits {
  return { ...traits, judgesFilesAlone: !args.some((word) => NAMES_SETTINGS.test(word)) };
}

/** A formatter or linter, which is handed files. The first word of its command is the program and the package. */
export interface SourceTool extends ToolDescriptor {
  commands: [string];
  /** The ids of its pre-commit hooks. */
  hook: RegExp;
  /** What the step always gives it. */
  options: string[];
  /** The options with which it only reports, and with which it only fixes, where a call could do either. */
  modes?: { reports: string[]; fixes: string[] };
  /** It reads notebooks with no further package. */
  readsNotebooks?: boolean;
  /** The setting that lists the only files it reads. */
  includeSetting?: string;
  /**
   * For a tool that applies its exclusions only to the files that it finds by itself: how to apply them to those that
   * it is given. `settings` gives the values that the repo has for these keys.
   */
  exclusions?(settings: (...keys: string[]) => string[]): { options?: string[]; globs?: string[] };
}

/** The first word of its command is the program and the package. */
export interface TypeChecker extends ToolDescriptor {
  commands: [string];
  /** The tools whose configuration it reads, in order. */
  configs: string[];
  /** The settings that name its files. Without any, a configuration always covers its folder. */
  fileSettings?: string[];
  /** The options that keep it out of a folder. */
  leaveOut?(folder: string): string[];
}
