import { scriptFolders } from '../../runtime/model/layout.js';
import { foldersAbove, nameOf, parentOf } from '../../runtime/model/paths.js';
import { shellQuote } from '../../runtime/model/shell-quote.js';
import { tryRead } from '../../runtime/state/disk.js';
import type { Survey } from './survey.js';

/** The new folder of each app that has moved, by the old one. */
export type Moves = Map<string, string>;

/** An app's `ci` script moves with it, and still names the folder for which it was written. */
export function findMoves({ root, ourScripts }: Survey, listed: string[]): Moves {
  const stubs = ourScripts
    .filter((path) => nameOf(path) === 'ci')
    .flatMap((path) => {
      const dir = foldersAbove(path).findLast((it) => scriptFolders(it).includes(parentOf(path)));
      const text = tryRead(`${root}/${path}`);
      return dir && text ? { dir, text } : [];
    });
  const housed = new Set(stubs.map(({ dir }) => dir));
  const strays = stubs.filter(({ dir }) => !listed.includes(dir));
  const moves: Moves = new Map();
  for (const old of listed.filter((dir) => !housed.has(dir))) {
    const [moved, copy] = strays.filter(({ text }) => text.includes(` --app ${shellQuote(old)} `));
    if (moved && !copy) moves.set(old, moved.dir);
  }
  return moves;
}
