import { isWithin } from '../../runtime/model/paths.js';
import type { DetectionContext } from '../stacks/detector.js';
import { DEPLOYS } from './fate.js';
import type { Inventory } from './inventory.js';
import type { Language, OwnCheck, OwnCommand } from './own-check.js';

/** Whether CI has its own say on what this task checks, so that only what CI runs counts. */
export function isOverruled(check: OwnCheck, { checks }: Inventory): boolean {
  const overlaps = ({ cwd }: OwnCheck): boolean => isWithin(cwd, check.cwd) || isWithin(check.cwd, cwd);
  const isAlike = ({ language }: OwnCheck): boolean => language === check.language || check.language === 'any';
  return (
    check.trigger === 'task' && checks.some((other) => other.trigger === 'ci' && isAlike(other) && overlaps(other))
  );
}

function concerns(dir: string, { cwd }: OwnCommand, context: DetectionContext): boolean {
  return isWithin(dir, cwd) || context.ownerOf(cwd) === dir;
}

/**
 * The checks that the repo holds the app in `dir` to, and that can run here: those that run in its folder, above it or
 * inside it. Where CI runs a language's tools, a task that CI does not reach is not among them.
 */
export function ownChecks(dir: string, context: DetectionContext, language?: Language): OwnCheck[] {
  const { inventory } = context;
  return inventory.checks.filter(
    (check) =>
      (language === undefined || check.language === language) &&
      concerns(dir, check, context) &&
      !check.obstacle &&
      !check.mayFail &&
      !isOverruled(check, inventory),
  );
}

/** Every command that concerns the app, whatever runs it: installs, tasks and those that cannot run here too. */
export function ownCommands(dir: string, context: DetectionContext): OwnCommand[] {
  return context.inventory.commands.filter((command) => concerns(dir, command, context));
}

/** Whether CI checks the app, if only in a job that cannot run here. */
export function isCheckedInCi(dir: string, context: DetectionContext): boolean {
  return context.inventory.checks.some(
    (check) => check.trigger === 'ci' && check.obstacle !== DEPLOYS && concerns(dir, check, context),
  );
}
