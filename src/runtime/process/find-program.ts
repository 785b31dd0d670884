import { resolve } from 'node:path';
import { statOf } from '../state/disk.js';

/** The file that a shell in `cwd` would run for `name`. */
export function findProgram(name: string, cwd: string, searchPath = process.env.PATH ?? ''): string | undefined {
  for (const folder of name.includes('/') ? [''] : searchPath.split(':')) {
    const path = resolve(cwd, folder, name);
    const stats = statOf(path);
    if (stats?.isFile() && stats.mode & 0o111) return path;
  }
  return undefined;
}
