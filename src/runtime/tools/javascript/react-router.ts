import { bundler } from './families.js';

export const reactRouter = bundler(['react-router build'], ['build']);
