import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { authorship } from '../runtime/model/marker.js';
import { codeOf, messageOf, UserError } from '../runtime/model/user-error.js';

export type DiskEntry =
  | { kind: 'file'; content: Buffer; mode: number }
  | { kind: 'link'; target: string }
  | { kind: 'folder' }
  | { kind: 'other' };

export function entryAt(root: string, path: string): DiskEntry | undefined {
  const absolute = join(root, path);
  try {
    const stats = lstatSync(absolute, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(absolute) };
    if (stats.isFile()) return { kind: 'file', content: readFileSync(absolute), mode: stats.mode & 0o777 };
    return { kind: stats.isDirectory() ? 'folder' : 'other' };
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw new UserError(`cannot read ${path}: ${messageOf(error)}. Check its permissions, then run this again`);
  }
}

export function authorOf(entry: DiskEntry | undefined): ReturnType<typeof authorship> {
  return entry?.kind === 'file' ? authorship(entry.content.toString()) : 'foreign';
}

/** True for a file that we wrote, edited since or not. */
export function isMarked(root: string, path: string): boolean {
  return authorOf(entryAt(root, path)) !== 'foreign';
}
