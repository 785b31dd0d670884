import { bundler } from './families.js';

export const rollup = bundler(['rollup'], ['dist']);
