import { relative } from 'node:path';
import { isWithin } from '../model/paths.js';
import { someOf } from './some-of.js';
import { printable } from './terminal.js';

const MOST_NAMED = 10;

/** Names the files that were moved out of the way of a build or an install. */
export function backupLines(root: string, backups: { path: string; copy: string }[] = []): string[] {
  const [first] = backups;
  if (!first) return [];
  const folder = first.copy.slice(0, first.copy.lastIndexOf(`/${first.path}`));
  const shown = isWithin(folder, root) ? relative(root, folder) : folder;
  const paths = backups.map(({ path }) => path);
  return [printable(`moved out of the way to ${shown}: ${someOf(paths, MOST_NAMED)}`)];
}
