import { statOf } from '../state/disk.js';
import { removeIfThere } from '../state/remove.js';
import { writeWhole } from '../state/write-whole.js';

/**
 * Writes the file that `$SNUFF_CHANGED` names for `bin/_lib/step.sh`. Its first line is the app's folder, so that a
 * script of another app or repo, which inherits the variable, can tell that the list is not meant for it.
 */
export function writeChangedList(file: string, folder: string, paths: string[]): void {
  removeIfThere(`${file}.read`);
  writeWhole(file, [folder, ...paths].map((path) => `${path.replaceAll('\n', '\x02')}\n`).join(''));
}

/** Removes the list, and says whether the step read it. */
export function takeChangedList(file: string): boolean {
  const wasRead = statOf(`${file}.read`) !== undefined;
  for (const path of [file, `${file}.read`]) removeIfThere(path);
  return wasRead;
}
