import { libraryBundler } from './families.js';

export const tsup = libraryBundler(['tsup'], ['dist']);
