import type { Stats } from 'node:fs';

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
