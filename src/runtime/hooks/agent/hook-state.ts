import { appendFileSync, renameSync, rmSync } from 'node:fs';
import type { Repo } from '../../git/repo.js';
import { statOf, tryRead } from '../../state/disk.js';
import { tryWriteWhole } from '../../state/write-whole.js';
import type { BlockMemory } from './block-rule.js';
import { objectOf } from './payload.js';

const SESSIONS_KEPT = 50;
const LOG_BYTES = 256 << 10;

function memoryFile(repo: Repo): string {
  return `${repo.stateDir}/last-block.json`;
}

/** By hook and session. */
export function readBlocks(repo: Repo): Map<string, BlockMemory> {
  const entries = Object.entries(objectOf(tryRead(memoryFile(repo))) ?? {}) as [string, BlockMemory][];
  return new Map(entries.filter(([, memory]) => Array.isArray(memory?.reds)));
}

/** Returns whether they were written. */
export function writeBlocks(repo: Repo, blocks: Map<string, BlockMemory>): boolean {
  if (blocks.size === 0) rmSync(memoryFile(repo), { force: true });
  const newest = [...blocks].sort(([, a], [, b]) => b.at - a.at).slice(0, SESSIONS_KEPT);
  return blocks.size === 0 || tryWriteWhole(memoryFile(repo), JSON.stringify(Object.fromEntries(newest)));
}

/** One line of JSON in `.snuff/hook.log`. Harnesses show or misread what a hook prints, so it is not on stderr. */
export function logEvent(repo: Repo, event: string, facts?: object): void {
  const path = `${repo.stateDir}/hook.log`;
  try {
    if ((statOf(path)?.size ?? 0) > LOG_BYTES) renameSync(path, `${path}.1`);
    appendFileSync(path, `${JSON.stringify({ ts: new Date(), event, ...facts })}\n`);
  } catch {
    // The answer matters more than its record.
  }
}
