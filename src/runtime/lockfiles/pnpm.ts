import { posix } from 'node:path';
import { getOrMake } from '../model/get-or-make.js';
import { PNPM_WORKSPACE } from '../model/layout.js';
import { ROOT } from '../model/paths.js';
import { entriesAt, valueAt } from '../stacks/manifest-values.js';
import { pnpmHoisting } from '../stacks/pnpm-hoisting.js';
import { type Companions, type Locked, type LockGraph, withoutKeys } from './graph.js';
import { declaredIn, nodeLookup, peersOf } from './node-lookup.js';
import { workspaceSettings } from './pnpm-workspace.js';
import { yamlDocuments } from './yaml-documents.js';

const RESOLVED_FIELDS = ['optionalDependencies', 'devDependencies', 'dependencies'];

/** An id lists the package's peers in brackets, each with its own peers. This leaves out the latter. */
function withoutNestedPeers(id: string): string {
  let depth = 0;
  return id.replace(/\([^()]*|\)/g, (part) => ((part === ')' ? depth-- : ++depth) > 1 ? '' : part));
}

/**
 * How deep pnpm spells out a cycle of peers changes with any install, though the packages stay the same. So an id is
 * shortened, unless that would make it another's too.
 */
function steadyIds(ids: string[]): Map<string, string> {
  const alike = new Map<string, string[]>();
  for (const id of ids) getOrMake(alike, withoutNestedPeers(id), () => []).push(id);
  return new Map([...alike].flatMap(([short, all]) => all.map((id) => [id, all.length > 1 ? id : short] as const)));
}

/** The ids in it count through `needs`. */
function withoutIds(entry: unknown): unknown {
  const ranges = RESOLVED_FIELDS.map((field) =>
    entriesAt(entry, field).map(([name, to]) => [name, valueAt(to, 'specifier')]),
  );
  return [withoutKeys(entry, RESOLVED_FIELDS), ranges];
}

/** Versions 6 and 9. The later one keeps a package's resolved dependencies apart, under `snapshots`. */
export function readPnpm(text: string, companions: Companions): LockGraph {
  // An earlier document locks pnpm itself and its plugins.
  const documents = yamlDocuments(text);
  const lock = documents.pop();
  if (!/^[69]\./.test(`${valueAt(lock, 'lockfileVersion')}`)) throw new Error('unknown version');
  const described = new Map(entriesAt(lock, 'packages'));
  const installed = new Map(valueAt(lock, 'snapshots') ? entriesAt(lock, 'snapshots') : described);
  const steady = steadyIds([...installed.keys()]);
  const idOf = (name: string, reference: string, from: string): string => {
    if (reference.startsWith('link:')) return posix.join(from, reference.slice('link:'.length));
    const id = [`${name}@${reference}`, `/${name}@${reference}`, reference].find((one) => installed.has(one));
    if (!id) throw new Error(`${name} is not locked`);
    return steady.get(id) as string;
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
    const content = [entry, description].map((part) =>
      withoutIds(withoutKeys(part, ['dev', 'optional', 'deprecated'])),
    );
    if (!description) throw new Error(`${id} is not described`);
    packages.set(steady.get(id) as string, {
      name,
      version,
      content,
      needs: needsOf(entry),
      peers: peersOf(description),
    });
  }
  const members = new Map<string, string>();
  for (const [dir, entry] of entriesAt(lock, 'importers')) {
    members.set(dir, dir);
    packages.set(dir, { name: `./${dir}`, content: withoutIds(entry), needs: needsOf(entry, dir) });
  }
  const settings = [
    documents,
    withoutKeys(lock, ['importers', 'packages', 'snapshots', 'catalogs', 'time']),
    workspaceSettings(companions.get(PNPM_WORKSPACE) ?? '', lock),
  ];
  return {
    packages,
    members,
    settings,
    lookup: nodeLookup(pnpmHoisting([...companions.values()].join('\n')), false),
  };
}
