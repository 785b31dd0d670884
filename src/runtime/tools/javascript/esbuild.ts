import { libraryBundler } from './families.js';

export const esbuild = libraryBundler(['esbuild'], []);
