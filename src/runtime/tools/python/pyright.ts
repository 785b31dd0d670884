import { CHECKS_APP } from '../tool.js';
import type { TypeChecker } from './kinds.js';

export const pyright: TypeChecker = {
  name: 'pyright',
  commands: ['pyright'],
  configs: ['pyright'],
  traits: () => ({ ...CHECKS_APP, writes: [] }),
};

export const basedpyright: TypeChecker = {
  ...pyright,
  name: 'basedpyright',
  commands: ['basedpyright'],
  configs: ['basedpyright', 'pyright'],
};
