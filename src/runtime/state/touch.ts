import { utimesSync } from 'node:fs';

/** Sets the file's time to now, or to `time`, if it can. */
export function touch(path: string, time = new Date()): void {
  try {
    utimesSync(path, time, time);
  } catch {
    // It is gone, or read-only.
  }
}
