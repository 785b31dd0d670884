import type { ToolDescriptor } from '../tool.js';

export interface RubyLinter extends ToolDescriptor {
  commands: [string];
  gem: string;
  /** What the step always gives it. */
  options: string[];
  /** Safe corrections only. What cannot be corrected is for lint to report. */
  safeFix: string[];
  fullFix: string[];
}

export interface MarkdownLinter extends ToolDescriptor {
  commands: [string];
  /** The gem or the npm package that brings it. */
  from: { gem: string } | { npm: string };
}
