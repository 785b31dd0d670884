import { bundler } from './families.js';

export const unbuild = bundler(['unbuild'], ['dist']);
