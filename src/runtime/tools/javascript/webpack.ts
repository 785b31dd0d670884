import { bundler } from './families.js';

export const webpack = bundler(['webpack'], ['dist']);
