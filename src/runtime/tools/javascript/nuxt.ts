import { bundler } from './families.js';

export const nuxt = bundler(['nuxt build', 'nuxt generate', 'nuxi build', 'nuxi generate'], ['.nuxt', '.output']);
