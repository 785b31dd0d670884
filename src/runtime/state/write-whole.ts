import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Readers see the old file or the new one, never a part. */
export function writeWhole(path: string, content: string | Buffer, mode?: number): void {
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** For what is only a cache. Returns whether it was written. */
export function tryWriteWhole(path: string, content: string | Buffer, mode?: number): boolean {
  try {
    writeWhole(path, content, mode);
    return true;
  } catch {
    return false;
  }
}
