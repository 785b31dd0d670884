import { readFileSync } from 'node:fs';
import { statOf } from './stamp.js';

/** Undefined for a file that cannot be read, whatever the cause. */
export function tryRead(path: string): string | undefined {
  try {
    // The look puts the file in the trace, and keeps us from waiting on a pipe.
    return statOf(path)?.isFile() ? readFileSync(path, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}
