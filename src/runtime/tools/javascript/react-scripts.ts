import { bundler } from './families.js';

export const reactScripts = bundler(['react-scripts build', 'craco build'], ['build']);
