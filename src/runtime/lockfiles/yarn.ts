import { parse } from 'jsonc-parser';
import { parentOf } from '../model/paths.js';
import { entriesAt, stringsAt, valueAt } from '../stacks/manifest-values.js';
import type { Companions, Locked, LockGraph } from './graph.js';
import { declaredIn, keysAt, nodeLookup, peersOf } from './node-lookup.js';
import { yamlDocuments } from './yaml-documents.js';

/** Yarn 1's format lacks only the colons, and quotes the parts of a key one by one. */
function classicAsYaml(text: string): string {
  return text
    .replace(/^([^\s#].*):$/gm, (_, key: string) => `? "${key.replaceAll('"', '')}"\n:`)
    .replace(/^( +\S+) (?=\S)/gm, '$1: ');
}

function nameIn(descriptor: string): string {
  return descriptor.slice(0, descriptor.indexOf('@', 1));
}

/** Yarn 1 does not list the members, so they come from the manifests. Neither version says what is hoisted. */
export function readYarn(text: string, manifests: Companions): LockGraph {
  const isBerry = /^__metadata:/m.test(text);
  const [lock] = yamlDocuments(isBerry ? text : classicAsYaml(text));
  const entries = new Map<string, [name: string, entry: unknown]>();
  const members = new Map<string, string>();
  const byDescriptor = new Map<string, string>();
  const byName = new Map<string, string[]>();
  const add = (id: string, name: string, entry: unknown): void => {
    entries.set(id, [name, entry]);
    byName.set(name, [...(byName.get(name) ?? []), id]);
  };
  for (const [key, entry] of entriesAt(lock, '')) {
    if (key === '__metadata') continue;
    const id = `${nameIn(key)} ${valueAt(entry, 'resolution') ?? valueAt(entry, 'resolved') ?? key}`;
    add(id, nameIn(key), entry);
    for (const descriptor of key.split(', ')) byDescriptor.set(descriptor, id);
    const dir = /@workspace:(.+)/.exec(id)?.[1];
    if (dir) members.set(dir, id);
  }
  for (const [path, source] of isBerry ? [] : manifests) {
    const manifest: unknown = parse(source);
    members.set(parentOf(path), path);
    add(path, `${valueAt(manifest, 'name')}`, { dependencies: Object.fromEntries(declaredIn(manifest)) });
  }
  // A resolution or a patch puts another package in the place of the one that a range names.
  const resolutions = keysAt(parse(manifests.get('package.json') ?? '{}'), 'resolutions');
  const isReplaced = (name: string): boolean =>
    resolutions.some((key) => key.includes(name)) || !!byName.get(name)?.some((id) => id.includes('@patch:'));
  const needsOf = ([name, range]: [string, unknown]): [string, string][] => {
    const id = byDescriptor.get(`${name}@${range}`) ?? byDescriptor.get(`${name}@npm:${range}`);
    const ids = id && !isReplaced(name) ? [id] : (byName.get(name) ?? []);
    return ids.map((one, index) => [index === 0 ? name : one, one]);
  };
  const packages = new Map<string, Locked>();
  for (const [id, [name, entry]] of entries) {
    packages.set(id, {
      name,
      version: stringsAt(entry, 'version')[0],
      content: entry,
      needs: new Map(declaredIn(entry, ['optionalDependencies', 'dependencies']).flatMap(needsOf)),
      peers: peersOf(entry),
      programs: keysAt(entry, 'bin'),
    });
  }
  return { packages, members, settings: valueAt(lock, '__metadata'), lookup: nodeLookup('all', isBerry) };
}
