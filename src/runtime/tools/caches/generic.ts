import { inDir, nameOf } from '../../model/paths.js';
import type { Change, ToolCache } from './tool-cache.js';

/** These tools compare mtimes, and keep what they made from a source that is gone. */
const isUnseen = ({ isHidden, isRemoved }: Change): boolean => !!(isHidden || isRemoved);

/** The compiler plugin builds a whole module again after any change, so little is lost. */
const maven: ToolCache = {
  markers: ['pom.xml'],
  invalidate({ changes, folders, list, remove }) {
    if (changes().length === 0) return;
    for (const dir of folders('pom.xml'))
      list(inDir(dir, 'target'), /classes|^generated|^maven-|\.\war$/).forEach(remove);
  },
};

/** It goes by content, but skips tests whose declared inputs are the same, whatever else they read. */
const gradle: ToolCache = {
  markers: ['*.gradle', '*.gradle.kts'],
  invalidate({ isNew, folders, remove }) {
    for (const dir of isNew() ? folders(...this.markers) : []) remove(inDir(dir, 'build/test-results'));
  },
};

const dotnet: ToolCache = {
  markers: ['*proj'],
  servesDependents: true,
  invalidate({ changes, folders, list, remove }) {
    const dirs = changes().some(isUnseen) ? folders('*proj') : [];
    for (const dir of dirs)
      for (const name of ['bin', 'obj']) list(inDir(dir, name), /^(Debug|Release)$/).forEach(remove);
  },
};

/** A macro may read a file unannounced. Downloaded packages stay compiled. */
const mix: ToolCache = {
  markers: ['mix.exs'],
  invalidate({ dir, changes, list, remove }) {
    if (!changes().some((change) => isUnseen(change) || !/\.exs?$/.test(change.path))) return;
    const downloaded = list(inDir(dir, 'deps')).map(nameOf);
    const built = list(inDir(dir, '_build')).flatMap((environment) => list(`${environment}/lib`));
    for (const path of built) if (!downloaded.includes(nameOf(path))) remove(path);
  },
};

/** CMakeCache.txt keeps the options and the variables of the first run. */
const cmake: ToolCache = {
  markers: ['CMakeLists.txt'],
  invalidate({ dir, changes, isNew, remove }) {
    const folder = inDir(dir, '.build/cmake');
    if (changes().some((change) => isUnseen(change) || /cmake/i.test(nameOf(change.path)))) remove(folder);
    if (isNew()) remove(`${folder}/CMakeCache.txt`);
  },
};

/** The steps pass -B, but an object whose source is gone has no rule, and so counts as up to date. */
const make: ToolCache = {
  markers: ['*akefile'],
  invalidate({ changes, remove }) {
    for (const { path, isRemoved } of changes()) if (isRemoved) remove(path.replace(/(\.\w+)?$/, '.o'));
  },
};

export const GENERIC_CACHES = [maven, gradle, dotnet, mix, cmake, make];
