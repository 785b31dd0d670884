import type { DetectionContext, ToolChoice } from '../detector.js';

/** What is known about a Ruby or Rails app before its tools are chosen. */
export interface RubyApp {
  dir: string;
  isRails: boolean;
  /** Its files, relative to it. */
  paths: string[];
  gems: Set<string>;
  read(path: string): string | undefined;
  context: DetectionContext;
}

/** The tools for some of its steps. */
export interface RubyTools {
  choices: ToolChoice[];
  values: Record<string, unknown>;
  /** Gems to add to the Gemfile. */
  missing: string[];
}
