import { rmSync, unlinkSync } from 'node:fs';
import { codeOf } from '../model/user-error.js';
import { lstatOf } from './disk.js';

/** `rmSync` takes several times as long, and a run of many short checks removes files by the thousand. */
export function removeIfThere(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** For a file or folder that is only a cache. */
export function tryRemove(path: string): void {
  try {
    if (lstatOf(path)) rmSync(path, { recursive: true, force: true });
  } catch {
    // It is read-only, and stays.
  }
}
