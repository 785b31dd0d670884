import { foldersAbove } from '../../runtime/model/paths.js';

/** The pattern by which `each_file` leaves out one file or folder. */
export function excluding(path: string): string {
  return `!${path.replace(/[*?[]/g, '[$&]')}`;
}

/** The fewest files and folders that hold all the paths that are not `covered`, and none that are. */
export function leftOut(paths: string[], covered: (path: string) => boolean): string[] {
  const kept = new Set(['.', ...paths.filter(covered).flatMap(foldersAbove)]);
  const widest = (path: string): string => foldersAbove(path).findLast((folder) => !kept.has(folder)) ?? path;
  return [...new Set(paths.filter((path) => !covered(path)).map(widest))].sort();
}
