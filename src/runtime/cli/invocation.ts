import type { HeadStart } from '../git/head-start.js';
import type { Payload } from '../hooks/agent/payload.js';
import type { Task } from '../plan/task.js';

/** How the runtime was started. */
export interface Invocation {
  /** The checkout whose `bin/` was called. Absent for the package's own `snuff`. */
  root?: string;
  /** What the user types to reach `snuff`. */
  snuff: string;
  headStart?: HeadStart;
  /** What a harness sent to the stop hook, once stdin has been read. */
  payload?: Payload;
  /** Set for each run under `--watch`. */
  onTaskPassed?(task: Task): void;
}
