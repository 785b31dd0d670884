import { inDir } from '../../model/paths.js';
import type { ToolCache } from './tool-cache.js';

/** It keeps compiled Ruby and YAML by size and mtime, in whole seconds. */
export const bootsnapCache: ToolCache = {
  markers: ['config/boot.rb'],
  invalidate({ dir, changes, remove }) {
    if (changes().some(({ isHidden }) => isHidden)) remove(inDir(dir, 'tmp/cache/bootsnap'));
  },
};
