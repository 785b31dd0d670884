import { foldersAbove, inDir, ROOT } from '../model/paths.js';
import { type Locked, type LockGraph, withoutKeys } from './graph.js';
import { declaredIn, keysAt, nodeLookup, peersOf } from './node-lookup.js';

interface Entry {
  name?: string;
  version?: string;
  link?: boolean;
  resolved?: string;
}

/** These follow from the rest of the tree. */
const DERIVED = ['dev', 'devOptional', 'optional', 'peer', 'workspaces'];

/** From version 2 on, it lists each package under the folder that it is installed in. */
export function readNpm(text: string): LockGraph {
  const lock: { lockfileVersion: number; packages: Record<string, Entry> } = JSON.parse(text);
  const entries = new Map(Object.entries(lock.packages).map(([place, entry]) => [place || ROOT, entry]));
  const resolve = (from: string, name: string): [string, string][] => {
    const places = [from, ...foldersAbove(from)].map((folder) => inDir(folder, `node_modules/${name}`));
    const place = places.find((one) => entries.has(one));
    const { link, resolved } = entries.get(`${place}`) ?? {};
    return place ? [[name, link ? resolved || ROOT : place]] : [];
  };
  const packages = new Map<string, Locked>();
  const members = new Map<string, string>();
  for (const [place, entry] of entries) {
    if (entry.link) continue;
    const installedAs = /.*node_modules\/(.+)/.exec(place)?.[1];
    const names = [...declaredIn(entry).map(([name]) => name), ...peersOf(entry)];
    if (!installedAs) members.set(place, place);
    packages.set(place, {
      name: installedAs ?? entry.name ?? place,
      version: entry.version,
      content: withoutKeys(entry, installedAs ? DERIVED : [...DERIVED, 'version']),
      needs: new Map(names.flatMap((name) => resolve(place, name))),
      peers: peersOf(entry),
      programs: keysAt(entry, 'bin'),
    });
  }
  return { packages, members, settings: lock.lockfileVersion, lookup: nodeLookup('all', true) };
}
