import { posix } from 'node:path';
import { ROOT } from '../model/paths.js';
import { entriesAt, valueAt } from '../stacks/manifest-values.js';
import { pnpmHoisting } from '../stacks/pnpm-hoisting.js';
import { type Companions, type Locked, type LockGraph, withoutKeys } from './graph.js';
import { declaredIn, nodeLookup, peersOf } from './node-lookup.js';
import { yamlDocuments } from './yaml-documents.js';

const RESOLVED_FIELDS = ['optionalDependencies', 'devDependencies', 'dependencies'];

/** Versions 6 and 9. The later one keeps a package's resolved dependencies apart, under `snapshots`. */
export function readPnpm(text: string, companions: Companions): LockGraph {
  // An earlier document locks pnpm itself and its plugins.
  const documents = yamlDocuments(text);
  const lock = documents.pop();
  if (!/^[69]\./.test(`${valueAt(lock, 'lockfileVersion')}`)) throw new Error('unknown version');
  const described = new Map(entriesAt(lock, 'packages'));
  const installed = new Map(valueAt(lock, 'snapshots') ? entriesAt(lock, 'snapshots') : described);
  const idOf = (name: string, reference: string, from: string): string => {
    if (reference.startsWith('link:')) return posix.join(from, reference.slice('link:'.length));
    const id = [`${name}@${reference}`, `/${name}@${reference}`, reference].find((one) => installed.has(one));
    if (!id) throw new Error(`${name} is not locked`);
    return id;
  };
  const needsOf = (entry: unknown, from = ROOT): Locked['needs'] =>
    new Map(
      declaredIn(entry, RESOLVED_FIELDS).map(([name, to]) => [
        name,
        idOf(name, `${valueAt(to, 'version') ?? to}`, from),
      ]),
    );
  const packages = new Map<string, Locked>();
  for (const [id, entry] of installed) {
    const [bare = '', name = id, version] = /^\/?(.[^@]*)@([^(]*)/.exec(id) ?? [];
    const description = described.get(bare) ?? described.get(id);
    const content = [entry, description].map((part) => withoutKeys(part, ['dev', 'optional', 'deprecated']));
    if (!description) throw new Error(`${id} is not described`);
    packages.set(id, { name, version, content, needs: needsOf(entry), peers: peersOf(description) });
  }
  const members = new Map<string, string>();
  for (const [dir, entry] of entriesAt(lock, 'importers')) {
    members.set(dir, dir);
    packages.set(dir, { name: `./${dir}`, content: entry, needs: needsOf(entry, dir) });
  }
  const settings = [documents, withoutKeys(lock, ['importers', 'packages', 'snapshots', 'catalogs', 'time'])];
  return {
    packages,
    members,
    settings,
    lookup: nodeLookup(pnpmHoisting([...companions.values()].join('\n')), false),
  };
}
