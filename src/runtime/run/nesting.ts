import type { Check, Command } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { UserError } from '../model/user-error.js';

const VARIABLE = 'SNUFF_PARENTS';

function inherited(): string[] {
  return process.env[VARIABLE]?.split(' ') ?? [];
}

function stepKey(step: Command): string {
  return digestOf([step.cwd, step.name, step.argv.slice(0, step.argv[0] === 'sh' ? undefined : 1)]);
}

/** Whether a run that started this one, through a step, holds the lock. */
export function parentHolds(lockFolder: string): boolean {
  return inherited().includes(digestOf(lockFolder));
}

export function refuseReentry(check: Check, step: Command): void {
  if (!inherited().includes(stepKey(step))) return;
  throw new UserError(`${check.id}: ${step.name} calls a command that runs it again. Call the tool itself there`);
}

/** Tells a run that `step` may start what is going on above it. */
export function nestingVariables(step: Command, lockFolders: string[]): Record<string, string> {
  return { [VARIABLE]: [...inherited(), stepKey(step), ...lockFolders.map(digestOf)].join(' ') };
}
