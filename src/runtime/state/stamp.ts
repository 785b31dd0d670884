import { lstatSync, type PathLike, type Stats, statSync } from 'node:fs';

const IF_PRESENT = { throwIfNoEntry: false } as const;

/** Undefined for whatever cannot be reached: a missing file, a link cycle, a file where a folder should be. */
export function statOf(path: PathLike, look: typeof statSync = statSync): Stats | undefined {
  try {
    return look(path, IF_PRESENT);
  } catch {
    return undefined;
  }
}

export function lstatOf(path: PathLike): Stats | undefined {
  return statOf(path, lstatSync);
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
