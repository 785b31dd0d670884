import { bundler } from './families.js';

export const parcel = bundler(['parcel build'], ['dist']);
