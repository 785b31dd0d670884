import { bundler } from './families.js';

export const esbuild = bundler(['esbuild'], []);
