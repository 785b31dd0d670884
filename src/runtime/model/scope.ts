import ignore from 'ignore';
import { foldersAbove, isWithin, parentOf } from './paths.js';
import type { Scope } from './snapshot.js';

export type PathTest = (path: string) => boolean;

export function gitignoreTest(patterns: string[]): PathTest {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path) => rules.ignores(path);
}

interface Compiled {
  without: Set<string>;
  filter: PathTest | undefined;
}

const compiled = new WeakMap<Scope, Compiled>();

function compile(scope: Scope): Compiled {
  const known = compiled.get(scope);
  if (known) return known;
  const tests: PathTest[] = [];
  if (scope.regex) tests.push(RegExp.prototype.test.bind(new RegExp(scope.regex, 's')));
  if (scope.only) tests.push(gitignoreTest(scope.only));
  if (scope.except?.length) {
    const excepted = gitignoreTest(scope.except);
    tests.push((path) => !excepted(path));
  }
  if (scope.inert) {
    const [isInert, isKept] = [gitignoreTest(scope.inert.patterns), new RegExp(scope.inert.unless, 's')];
    tests.push((path) => isKept.test(path) || !isInert(path));
  }
  const filter = tests.length > 0 ? (path: string): boolean => tests.every((test) => test(path)) : undefined;
  const fresh = { without: new Set(scope.without), filter };
  compiled.set(scope, fresh);
  return fresh;
}

/** The scope's patterns as one test; undefined when it has none. */
export function filterOf(scope: Scope): PathTest | undefined {
  return compile(scope).filter;
}

/** Whether the scope leaves out this very path, as opposed to a folder above it. */
export function leavesOut(scope: Scope, path: string): boolean {
  return compile(scope).without.has(path);
}

/** Whether the path is in the scope's part of the tree, whatever its patterns say. */
export function inReach(scope: Scope, path: string): boolean {
  if (!isWithin(path, scope.path) || (scope.shallow && parentOf(path) !== scope.path)) return false;
  return !scope.without?.length || ![path, ...foldersAbove(path)].some((at) => leavesOut(scope, at));
}

export function inScope(scope: Scope, path: string): boolean {
  return inReach(scope, path) && (filterOf(scope)?.(path) ?? true);
}
