import type { RepoFiles } from '../stack.js';

/** `member` means that a workspace declaration lists it, so that other packages can depend on it. A `doubt` is shown in the plan. */
export type Claim = 'app' | 'member' | { doubt: string } | undefined;

export const PART = { doubt: 'a part of the package around it' };

/** How the projects of one stack are found. */
export interface Finder {
  /** The name of the stack's descriptor and of its template folder. */
  stack: string;
  /** Its project files, relative to an app's folder. A folder in the path may be a glob. */
  projectFiles: string[];
  /** Whether `dir`, which holds a project file, is an app of this stack. */
  claims(dir: string, files: RepoFiles): Claim;
}
