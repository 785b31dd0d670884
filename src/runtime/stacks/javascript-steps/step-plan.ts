import { programOf } from '../../tools/javascript/shell-words.js';
import type { Wanted } from '../../tools/javascript/tool.js';
import type { Package } from './package.js';
import type { Command } from './script-commands.js';

/** What one step of one app runs. The generator shows it, the step carries it out, and its traits follow from it. */
export interface StepPlan {
  /** It lints by rules that no script of the app's enforces. */
  hasOurRules?: boolean;
  tool: string;
  why: string;
  /** With none, the step has nothing to do. */
  commands: Command[];
  /** The package in whose folder they run, when that is not the app's. */
  runsIn?: Package;
  /** The package scripts that the commands come from. */
  scripts?: string[];
  /** For a format step: its commands are the writing form of the lint step's. */
  isFromLint?: boolean;
  /** The packages that the commands need, whether or not the app has them. */
  wanted?: Wanted[];
  /** For the app's row, each time that the step runs. */
  rowNote?: string;
  /** The package for want of which it has nothing to do, and which the generator would add. */
  lacks?: string;
  /** For a test step: why it cannot write lcov. */
  unmeasured?: string;
}

export function idle(why: string): StepPlan {
  return { tool: 'nothing', why, commands: [] };
}

/** The plan's words for commands: the tools in them, or else the scripts themselves. */
export function toolNames(commands: Command[]): string {
  const names = commands.map(({ call, words, script }) =>
    script
      ? words.join(' ')
      : (call?.head.findLast((word) => call.tool.commands.includes(word)) ?? call?.tool.name ?? programOf(words)),
  );
  return [...new Set(names)].join(', ');
}

/** A plan that runs these commands of a script, which is the app's own unless `pkg` is the workspace's root. */
export function fromScript(name: string, commands: Command[], pkg: Package, app: Package): StepPlan {
  const isOwn = pkg.dir === app.dir;
  return {
    tool: toolNames(commands),
    why: `${isOwn ? 'its' : "the workspace root's"} "${name}" script`,
    commands,
    scripts: [name],
    runsIn: isOwn ? undefined : pkg,
  };
}
