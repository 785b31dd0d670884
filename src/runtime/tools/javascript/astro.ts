import { bundler } from './families.js';

export const astro = bundler(['astro build'], ['dist']);
