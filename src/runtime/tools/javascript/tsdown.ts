import { bundler } from './families.js';

export const tsdown = bundler(['tsdown'], ['dist']);
