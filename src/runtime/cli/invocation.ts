import type { HeadStart } from '../git/head-start.js';

/** How the runtime was started. */
export interface Invocation {
  /** The checkout whose `bin/` was called. Absent for the package's own `snuff`. */
  root?: string;
  /** What the user types to reach `snuff`. */
  snuff: string;
  headStart?: HeadStart;
}
