import type { TypeChecker } from './kinds.js';
import { ty } from './ty.js';

export const pyrefly: TypeChecker = { ...ty, name: 'Pyrefly', commands: ['pyrefly check'], configs: ['pyrefly'] };
