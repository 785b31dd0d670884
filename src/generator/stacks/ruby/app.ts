import type { OwnCheck } from '../../checks/own-check.js';
import type { AppChecks } from '../app-checks.js';
import type { DetectionContext, ToolChoice } from '../detector.js';
import type { InvocationReader } from '../invocations.js';

/** Patterns of `each_file` for hidden folders and other people's code. */
export const NOT_SOURCES = ['!.*/*', '!vendor', '!node_modules'];

/** What is known about a Ruby or Rails app before its tools are chosen. */
export interface RubyApp {
  dir: string;
  isRails: boolean;
  /** Its files, relative to it. */
  paths: string[];
  gems: Set<string>;
  read(path: string): string | undefined;
  context: DetectionContext;
  checks: AppChecks;
  reader: InvocationReader;
}

/** The tools for some of its steps. */
export interface RubyTools<Values> {
  choices: ToolChoice[];
  values: Values;
  /** Gems to add to the Gemfile. */
  missing: string[];
  /** Whether its step does the work of this check on the app's files. */
  standsFor(check: OwnCheck): boolean;
}
