import { inDir } from '../../model/paths.js';
import type { ToolCache } from './tool-cache.js';

/** The compiler skips a file whose mtime is the one in its module's build record. */
export const swiftCache: ToolCache = {
  markers: ['Package.swift'],
  invalidate({ dir, changes, list, remove }) {
    if (!changes().some(({ isHidden }) => isHidden)) return;
    remove(inDir(dir, '.build/build.db'));
    for (const module of list(inDir(dir, '.build/debug'), /\.build$/)) list(module, /\.priors$/).forEach(remove);
  },
};
