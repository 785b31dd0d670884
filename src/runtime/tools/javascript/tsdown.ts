import { libraryBundler } from './families.js';

export const tsdown = libraryBundler(['tsdown'], ['dist']);
