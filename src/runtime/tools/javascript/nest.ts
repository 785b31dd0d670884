import { bundler } from './families.js';

export const nest = bundler(['nest build'], ['dist']);
