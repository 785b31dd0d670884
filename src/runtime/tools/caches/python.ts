import { getOrMake } from '../../model/get-or-make.js';
import { STATE_DIR } from '../../model/layout.js';
import { inDir, nameOf, parentOf } from '../../model/paths.js';
import type { ToolCache } from './tool-cache.js';

export const BLACK_CACHE = `${STATE_DIR}/black`;

/** Bytecode, pytest's rewritten tests and mypy's results all go by a source's size and its mtime in whole seconds. */
export const pythonCaches: ToolCache = {
  markers: ['pyproject.toml', 'setup.py', 'requirements.txt'],
  invalidate({ dir, changes, list, remove, prune }) {
    const sources = changes().filter(({ path }) => /\.pyi?$/.test(path));
    if (sources.some(({ isHidden }) => isHidden)) [inDir(dir, '.mypy_cache'), BLACK_CACHE].forEach(remove);
    const listings = new Map<string, string[]>();
    for (const { path, isRemoved } of sources) {
      const folder = inDir(parentOf(path), '__pycache__');
      const stem = `${folder}/${nameOf(path).replace(/pyi?$/, '')}`;
      const compiled = getOrMake(listings, folder, () => list(folder, /\.pyc$/));
      compiled.filter((file) => file.startsWith(stem)).forEach(remove);
      // A folder that only its bytecode keeps alive could still be imported, as a namespace package.
      if (isRemoved) prune(stem);
    }
  },
};
