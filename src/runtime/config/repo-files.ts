import { join } from 'node:path';
import picomatch from 'picomatch';
import { isWithin, parentOf, relativeTo } from '../model/paths.js';
import { codeOf, messageOf, UserError } from '../model/user-error.js';
import type { RepoFiles } from '../stacks/stack.js';
import { readBytes } from '../state/disk.js';
import { parseData } from './parse-data.js';

/** The text of a file as people save it, or undefined when there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return readBytes(path)
      .toString()
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n');
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error) ?? '')) return undefined;
    throw new UserError(`cannot read ${path}: ${messageOf(error)}. Check its permissions, then run this again`);
  }
}

function cached<T>(compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as T;
  };
}

function plainGlob(glob: string): string {
  return glob.replace(/^\.\//, '').replace(/\/+$/, '');
}

/** `beforeRead` hears of each file once, before it is read. */
export function openRepoFiles(
  root: string,
  pathsNamed: (name: string) => string[],
  beforeRead: (path: string) => void = () => {},
): RepoFiles {
  const text = cached((path) => {
    beforeRead(path);
    return readText(join(root, path));
  });
  const named = cached(pathsNamed);
  const members = cached((query) => {
    const [base, globs, name] = JSON.parse(query) as [string, string[], string];
    const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => plainGlob(glob.slice(1)));
    const included = globs.filter((glob) => !glob.startsWith('!')).map(plainGlob);
    const matches = picomatch(included.filter(Boolean), { ignore: excluded.filter(Boolean) });
    return named(name).filter((path) => {
      const dir = parentOf(path);
      return dir !== base && isWithin(dir, base) && matches(relativeTo(base, dir));
    });
  });
  return {
    has: (path) => text(path) !== undefined,
    text,
    named,
    data: cached((path) => {
      const source = text(path);
      return source === undefined ? undefined : parseData(path, source);
    }),
    members: (base, globs, name) => members(JSON.stringify([base, globs, name])),
  };
}
