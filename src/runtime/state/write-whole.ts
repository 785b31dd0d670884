import { mkdirSync, renameSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Readers see the old file or the new one, never a part. */
export function replaceWhole(path: string, write: (draft: string) => void): void {
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    write(draft);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

export function writeWhole(path: string, content: string | Buffer, mode?: number): void {
  replaceWhole(path, (draft) => writeFileSync(draft, content, { mode }));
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

/** For a cache that is replaced often. A rename over an existing file makes ext4 wait for the disk, for milliseconds. */
export function tryWriteAnew(path: string, content: string | Buffer, mode?: number): void {
  try {
    unlinkSync(path);
  } catch {
    // There is none yet, or the folder is read-only.
  }
  tryWriteWhole(path, content, mode);
}
