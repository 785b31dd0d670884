import { inDir } from '../../model/paths.js';
import { tryRead } from '../../state/disk.js';
import type { ToolCache } from './tool-cache.js';

/** Cargo notices these by a newer mtime. A macro or a build script may read any other file without telling it. */
const TRACKED = /\.(?:rs|md)$|(?:^|\/)Cargo\.(?:toml|lock)$/;
/** In a lockfile, only the packages that are read from a folder have no source. */
const LOCAL_PACKAGE = /^name = "(.+)"\s+version = ".+"(?!\s+source)/gm;

/** Without its fingerprint a package is compiled again. Downloaded crates and rustc's incremental state stay. */
export const cargoCache: ToolCache = {
  markers: ['Cargo.toml'],
  invalidate({ root, dir, changes, list, remove }) {
    if (!changes().some(({ path, isHidden }) => isHidden || !TRACKED.test(path))) return;
    const lockfile = tryRead(`${root}/${inDir(dir, 'Cargo.lock')}`) ?? '';
    const names = [...lockfile.matchAll(LOCAL_PACKAGE)].map(([, name]) => name);
    const isLocal = new RegExp(`^(?:${names.join('|') || '.+'})-[0-9a-f]+$`);
    // A profile's folder is in target/, or in that of a platform.
    const profiles = list(inDir(dir, 'target')).flatMap((folder) => [folder, ...list(folder)]);
    for (const profile of profiles) list(`${profile}/.fingerprint`, isLocal).forEach(remove);
  },
};
