import { type ParseError, parse } from 'jsonc-parser';
import { ROOT } from '../model/paths.js';
import { entriesAt, stringsAt, valueAt } from '../stacks/manifest-values.js';
import { type Locked, type LockGraph, withoutKeys } from './graph.js';
import { declaredIn, keysAt, nodeLookup, peersOf } from './node-lookup.js';

const PACKAGE_NAME = /(?:@[^/]+\/)?[^/]+/g;

/** A package's key is the names of those that it is nested in, and then its own. */
export function readBun(text: string): LockGraph {
  const errors: ParseError[] = [];
  const lock: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || !(Number(valueAt(lock, 'lockfileVersion')) <= 2)) throw new Error('unknown version');
  const entries = new Map(entriesAt(lock, 'packages') as [string, [resolution: string, ...unknown[]]][]);
  const memberId = (dir: string): string => `./${dir}`;
  const idOf = (key: string): string => {
    const dir = /@workspace:(.*)/.exec(`${entries.get(key)?.[0]}`)?.[1];
    return dir === undefined ? key : memberId(dir);
  };
  const needsOf = (manifest: unknown, nesting: string[]): Locked['needs'] => {
    const folders = [...nesting.map((_, outer) => nesting.slice(0, nesting.length - outer)), []];
    const resolve = ([name]: [string, unknown]): [string, string][] => {
      const key = folders.map((folder) => [...folder, name].join('/')).find((one) => entries.has(one));
      return key ? [[name, idOf(key)]] : [];
    };
    return new Map(declaredIn(manifest).flatMap(resolve));
  };
  const packages = new Map<string, Locked>();
  for (const [key, entry] of entries) {
    const nesting = key.match(PACKAGE_NAME) ?? [];
    const manifest = entry.find((part) => typeof part === 'object');
    if (idOf(key) !== key) continue;
    packages.set(key, {
      name: nesting.at(-1) as string,
      version: entry[0].slice(entry[0].indexOf('@', 1) + 1),
      content: entry,
      needs: needsOf(manifest, nesting),
      peers: peersOf(manifest),
      // A single program, given as a path, has the package's name.
      programs: keysAt(manifest, 'bin'),
    });
  }
  const members = new Map<string, string>();
  for (const [dir, manifest] of entriesAt(lock, 'workspaces')) {
    const names = stringsAt(manifest, 'name');
    members.set(dir || ROOT, memberId(dir));
    packages.set(memberId(dir), {
      name: names[0] ?? dir,
      content: withoutKeys(manifest, ['version']),
      needs: needsOf(manifest, dir ? names : []),
    });
  }
  const settings = withoutKeys(lock, ['workspaces', 'packages', 'catalog', 'catalogs']);
  return { packages, members, settings, lookup: nodeLookup('all', true) };
}
