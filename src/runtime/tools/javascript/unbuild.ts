import { libraryBundler } from './families.js';

export const unbuild = libraryBundler(['unbuild'], ['dist']);
