import type { OwnCheck } from '../checks/own-check.js';
import { isCheckedInCi, ownChecks } from '../checks/own-checks.js';
import type { DetectionContext, ToolChoice } from './detector.js';

/** What the tools that we bring may judge. */
export type DefaultScope = 'nothing' | 'changed files' | 'all files';

/** The repo's own checks on one app, and the room that they leave for ours. */
export class AppChecks {
  readonly all: OwnCheck[];
  /** Without CI, a linter that is only configured counts as the repo's own. */
  readonly hasCi: boolean;
  readonly isNew: boolean;

  /** `code` matches the names of the stack's sources. */
  constructor(dir: string, context: DetectionContext, code: RegExp) {
    this.all = ownChecks(dir, context);
    this.hasCi = isCheckedInCi(dir, context);
    this.isNew = context.isNew(dir, code);
  }

  defaultScope(configuresLinter = false): DefaultScope {
    if (this.all.length > 0 || this.hasCi || configuresLinter) return 'nothing';
    return this.isNew ? 'all files' : 'changed files';
  }
}

/** The words after `call`, such as `ruff check`, when that is what the check runs. */
export function argumentsOf({ tool, args }: OwnCheck, call: string): string[] | undefined {
  const [words, start] = [[...tool.split(' '), ...args], call.split(' ')];
  return start.every((word, index) => words[index] === word) ? words.slice(start.length) : undefined;
}

/** The first of the items with the highest score. */
export function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];
}

export function onChangedFiles(why: string, onlyChanged: boolean): string {
  return onlyChanged ? `${why}; on changed files only` : why;
}

export function noTool(step: ToolChoice['step']): ToolChoice {
  return { step, tool: 'nothing', why: "the repo's own checks have none that this step could run" };
}
