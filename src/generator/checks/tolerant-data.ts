import { UserError } from '../../runtime/model/user-error.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';

/** What `read` gives, or undefined when it meets a file that does not parse. The tool that owns it would not run it. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

export function dataOf(files: RepoFiles, path: string): unknown {
  return unlessBroken(() => files.data(path));
}
