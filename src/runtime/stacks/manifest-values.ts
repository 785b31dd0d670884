import { posix } from 'node:path';

/** What parsed data holds under a dotted key, such as `tool.uv.sources`. An empty key is the data itself. */
export function valueAt(data: unknown, key: string): unknown {
  const steps = key ? key.split('.') : [];
  return steps.reduce((value, step) => (value as Record<string, unknown> | undefined)?.[step], data);
}

/** The entries of the table there; none when it holds anything else. */
export function entriesAt(data: unknown, key: string): [string, unknown][] {
  const value = valueAt(data, key);
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

/** The string there, or the strings in the list there. */
export function stringsAt(data: unknown, key: string): string[] {
  return [valueAt(data, key)].flat().filter((value) => typeof value === 'string');
}

export function isInRepo(path: string): boolean {
  return !/^(?:\/|\.\.(?:\/|$))/.test(path);
}

/** Paths that a manifest in `dir` names, from the repo root. They may leave the repo, and an absolute one stays so. */
export function dependencyPaths(dir: string, paths: string[]): string[] {
  return paths.map((path) => posix.join(path.startsWith('/') ? '/' : dir, path, '.'));
}

/** The same, less those that leave the repo. */
export function pathsFrom(dir: string, paths: string[]): string[] {
  return dependencyPaths(dir, paths).filter(isInRepo);
}

/** For a manifest that is code: the first group of each match of `pattern`, which must be global. */
export function captures(text: string | undefined, pattern: RegExp): string[] {
  return [...(text ?? '').matchAll(pattern)].map((match) => match[1] ?? '');
}
