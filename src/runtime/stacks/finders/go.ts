import { foldersAbove, inDir, isWithin } from '../../model/paths.js';
import { GO_MOD, goWorkspace } from '../go.js';
import type { RepoFiles } from '../stack.js';
import type { Finder } from './finder.js';

/** Inside another module, such a one only pins tools or keeps files out of that one's archive. */
function holdsNoCode(dir: string, files: RepoFiles): boolean {
  if (!foldersAbove(dir).some((folder) => folder !== dir && files.has(inDir(folder, GO_MOD)))) return false;
  const sources = files.named('*.go').filter((path) => isWithin(path, dir));
  return sources.every((path) => /^\/\/go:build tools$/m.test(files.text(path) ?? ''));
}

export const goFinder: Finder = {
  stack: 'go',
  projectFiles: [GO_MOD],
  claims(dir, files) {
    if (holdsNoCode(dir, files)) return { doubt: 'a Go module with no code' };
    return goWorkspace(dir, files) ? 'member' : 'app';
  },
};
