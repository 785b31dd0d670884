import { utimesSync } from 'node:fs';

/** Sets the file's time to now, if it can. */
export function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // It is gone, or read-only.
  }
}
