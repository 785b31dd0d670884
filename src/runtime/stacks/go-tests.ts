import { parentOf } from '../model/paths.js';

/** Whether the package of a Go file has tests of its own. */
export function hasPackageTests(path: string, all: string[]): boolean {
  return all.some((other) => other.endsWith('_test.go') && parentOf(other) === parentOf(path));
}
