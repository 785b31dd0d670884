import { unlinkSync } from 'node:fs';
import { codeOf } from '../model/user-error.js';

/** `rmSync` takes several times as long, and a run of many short checks removes files by the thousand. */
export function removeIfThere(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}
