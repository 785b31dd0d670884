import { ROOT } from '../../runtime/model/paths.js';
import { shellQuote } from '../../runtime/model/shell-quote.js';
import { unlessBroken } from '../../runtime/model/user-error.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';
import type { Entry, Trigger } from './own-check.js';

/** So that the plan names a settings file that is there and does not parse. */
export function brokenFile(source: string, trigger: Trigger): Entry {
  return { source, trigger, name: source, cwd: ROOT, run: shellQuote(source), obstacle: 'it does not parse' };
}

export function isBroken(files: RepoFiles, path: string): boolean {
  return files.has(path) && !unlessBroken(() => [files.data(path)]);
}

export function dataOf(files: RepoFiles, path: string): unknown {
  return unlessBroken(() => files.data(path));
}
