import { inDir, nameOf, parentOf } from '../model/paths.js';
import type { IgnoredTarget } from '../model/reach.js';
import { namesIn, statOf } from '../state/disk.js';

/** The files on disk that an import of the target would load. Of a folder, those directly in it. */
export function filesLoadedBy(root: string, { path, entry }: IgnoredTarget): string[] {
  const stats = statOf(`${root}/${path}`);
  if (stats?.isFile()) return [path];
  const isFile = (file: string): boolean => !!statOf(`${root}/${file}`)?.isFile();
  const within = (folder: string): string[] => namesIn(`${root}/${folder}`).map((name) => inDir(folder, name));
  const stem = nameOf(path).replace(/\.[cm]?jsx?$/, '');
  const alike = within(parentOf(path)).filter((file) => nameOf(file).startsWith(`${stem}.`) && isFile(file));
  if (alike.length > 0) return alike;
  if (stats) return within(path).flatMap((inner) => (isFile(inner) ? inner : within(inner).filter(isFile)));
  // The last part may be a name that a module defines.
  return path === entry ? [] : filesLoadedBy(root, { path: parentOf(path), entry });
}
