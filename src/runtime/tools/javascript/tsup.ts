import { bundler } from './families.js';

export const tsup = bundler(['tsup'], ['dist']);
