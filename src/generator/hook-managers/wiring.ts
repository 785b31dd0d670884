import type { GitHook } from '../../runtime/hooks/git/install.js';

/** How our hooks go into one manager's file, and come out again. */
export interface Wiring {
  /** The names of the files that it can edit. */
  edits: RegExp;
  /** For a file that has to be made. */
  mode?: number;
  add(path: string, text: string, hook: GitHook): string;
  /** Takes out what `add` wrote, unless someone has edited it. Undefined deletes the file. */
  remove(path: string, text: string, hook: GitHook): string | undefined;
  /** Has git start the manager for these hooks. */
  installCommand(hooks: GitHook[]): string;
}
