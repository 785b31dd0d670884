import { CHECKS_APP } from '../tool.js';
import type { TypeChecker } from './kinds.js';

export const mypy: TypeChecker = {
  name: 'mypy',
  commands: ['mypy'],
  configs: ['mypy'],
  fileSettings: ['files', 'packages', 'modules'],
  leaveOut: (folder) => ['--exclude', `^${folder.replace(/[^\w/-]/g, '\\$&')}/`],
  traits: () => ({ ...CHECKS_APP, writes: ['.mypy_cache/'] }),
};
