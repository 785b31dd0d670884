import { lstatSync, type PathLike, type Stats, statSync } from 'node:fs';
import { traceLook } from './trace.js';

const IF_PRESENT = { throwIfNoEntry: false } as const;

function look(path: PathLike, followsLinks: boolean): Stats | undefined {
  let stats: Stats | undefined;
  try {
    stats = (followsLinks ? statSync : lstatSync)(path, IF_PRESENT);
  } catch {
    // A link cycle, or a file where a folder should be, is as good as missing.
  }
  traceLook(path, followsLinks, stats);
  return stats;
}

/** Undefined for whatever cannot be reached. */
export function statOf(path: PathLike): Stats | undefined {
  return look(path, true);
}

export function lstatOf(path: PathLike): Stats | undefined {
  return look(path, false);
}

/** Any write, chmod or replacement changes the stamp. Unlike the mtime, the ctime cannot be put back. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
}

/** File times come from a clock that ticks as seldom as every 10 ms. */
export const CLOCK_TICK_MS = 12;

/** False when a write after `time` could have left the stamp as it is. */
export function settledBefore(stats: Stats, time: number): boolean {
  const wholeSeconds = stats.ctimeMs % 1000 === 0;
  return stats.ctimeMs < time - (wholeSeconds ? 2000 : CLOCK_TICK_MS);
}
