import { foldersAbove, inDir } from '../../model/paths.js';
import { touch } from '../../state/touch.js';
import { JEST_CACHE } from '../javascript/jest.js';
import { hasChangedGlobals } from './build-info.js';
import type { ToolCache } from './tool-cache.js';

/** These judge a file by itself, though a rule or a plugin may read others. */
const LINT_CACHES = [
  '.eslintcache',
  '.stylelintcache',
  '.next/cache/eslint',
  ...['prettier', 'xo', 'xo-linter'].map((name) => `node_modules/.cache/${name}`),
];
const LONG_AGO = new Date(1000);

/**
 * `tsc --build` skips a project unless one of its own files is newer than its build info, whatever became of those that
 * it imports. Build info that is older than the tsconfig makes it compare every file's hash, and stay incremental.
 */
export const buildInfo: ToolCache = {
  markers: ['package.json', 'tsconfig.json'],
  servesDependents: true,
  invalidate({ root, buildInfo, isNew, remove }) {
    for (const path of isNew() ? buildInfo() : []) {
      if (hasChangedGlobals(`${root}/${path}`)) remove(path);
      else touch(`${root}/${path}`, LONG_AGO);
    }
  },
};

export const javascriptCaches: ToolCache = {
  markers: ['package.json'],
  invalidate({ dir, changes, isNew, list, remove }) {
    for (const folder of [dir, ...foldersAbove(dir)]) {
      for (const name of isNew() ? LINT_CACHES : []) remove(inDir(folder, name));
    }
    // Those above the app may be in use. A Vitest that we start ourselves is told to keep none.
    if (isNew()) remove(inDir(dir, 'node_modules/.vitest-cache'));
    // ts-jest follows a file's imports, but not global declarations or installed types.
    const isModule = (path: string): boolean => /(?<!\.d)\.[cm]?[jt]sx?$/.test(path);
    const transforms = list(inDir(dir, JEST_CACHE));
    if (transforms.length > 0 && changes().some(({ path }) => !isModule(path))) transforms.forEach(remove);
  },
};
