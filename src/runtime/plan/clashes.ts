import { fromRaw } from '../git/raw-path.js';
import type { App } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { CommandTask, Task } from './task.js';

export function holdsAnyFile({ inputs }: App, { files = [] }: CommandTask): boolean {
  return files.some((path) => inputs.own.some((scope) => inScope(scope, fromRaw(path))));
}

function keepsOut(task: Task, other: Task): boolean {
  if (task.kind !== 'command') return false;
  // Waiting for the lock would take up a job.
  if (task.lock && other.kind === 'command' && task.lock === other.lock) return true;
  // Only with nothing else at work is it known who changed a file.
  if (task.gate?.readOnly) return true;
  if (!task.files || other.kind !== 'command') return false;
  // Two tools that rewrite one file can each read it while the other has emptied it.
  if (other.app) return (!!other.traits?.writesSources || !!other.calls) && holdsAnyFile(other.app, task);
  const theirs = new Set(other.files);
  return task.files.some((path) => theirs.has(path));
}

/** Whether two tasks must not run at the same time, though either may go first. */
export function clash(one: Task, other: Task): boolean {
  return keepsOut(one, other) || keepsOut(other, one);
}
