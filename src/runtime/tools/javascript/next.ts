import { bundler } from './families.js';

export const next = bundler(['next build'], ['.next', 'out', 'next-env.d.ts']);
