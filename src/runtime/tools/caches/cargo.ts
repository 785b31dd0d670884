import { inDir } from '../../model/paths.js';
import { tryRead } from '../../state/disk.js';
import type { ToolCache } from './tool-cache.js';

/** Cargo notices a newer mtime in those of these that it reads. A macro or a build script may read data unannounced. */
const NOT_DATA = /\.(?:rs|md|py|[jt]sx?)$|(?:^|\/)Cargo\.(?:toml|lock)$/;
/** In a lockfile, only the packages that are read from a folder have no source. */
const LOCAL_PACKAGE = /^name = "([\w-]+)"\s+version = ".+"(?!\s+source)/gm;

/** Without its fingerprint a package is compiled again. Downloaded crates and rustc's incremental state stay. */
export const cargoCache: ToolCache = {
  // A Python app builds its extension in a target folder of its own, wherever the crate is.
  markers: ['Cargo.toml', 'pyproject.toml'],
  invalidate({ root, dir, changes, list, remove }) {
    const lockfile = tryRead(`${root}/${inDir(dir, 'Cargo.lock')}`);
    if (!changes().some(({ path, isHidden }) => isHidden || (lockfile && !NOT_DATA.test(path)))) return;
    const names = [...(lockfile ?? '').matchAll(LOCAL_PACKAGE)].map(([, name]) => name).join('|') || '.+';
    // A profile's folder is in target/, or in that of a platform.
    for (const profile of list(inDir(dir, 'target')).flatMap((folder) => [folder, ...list(folder)])) {
      list(`${profile}/.fingerprint`, new RegExp(`^(?:${names})-[0-9a-f]+$`)).forEach(remove);
      // Cargo's newer layout has a folder for each package, and in it one for each unit.
      const units = list(`${profile}/build`, new RegExp(`^(?:${names})$`)).flatMap((folder) => list(folder));
      for (const unit of units) remove(`${unit}/fingerprint`);
    }
  },
};
