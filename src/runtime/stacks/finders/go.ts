import { GO_MOD, goWorkspace } from '../go.js';
import type { Finder } from './finder.js';

export const goFinder: Finder = {
  stack: 'go',
  projectFiles: [GO_MOD],
  claims: (dir, files) => (goWorkspace(dir, files) ? 'member' : 'app'),
};
