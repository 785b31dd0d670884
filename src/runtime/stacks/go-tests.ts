import { oncePerList } from '../model/get-or-make.js';
import { parentOf } from '../model/paths.js';

const testedFolders = oncePerList((all) => new Set(all.filter((path) => path.endsWith('_test.go')).map(parentOf)));

/** Whether the package of a Go file has tests of its own. */
export function hasPackageTests(path: string, all: string[]): boolean {
  return testedFolders(all).has(parentOf(path));
}
