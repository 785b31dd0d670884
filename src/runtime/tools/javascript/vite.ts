import { bundler } from './families.js';

export const vite = bundler(['vite build'], ['dist']);
