import { libraryBundler } from './families.js';

export const rollup = libraryBundler(['rollup'], ['dist']);
