import { CHECKS_APP } from '../tool.js';
import type { TypeChecker } from './kinds.js';

export const ty: TypeChecker = {
  name: 'ty',
  commands: ['ty check'],
  configs: ['ty'],
  traits: () => ({ ...CHECKS_APP, writes: [] }),
};
