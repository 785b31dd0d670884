import { parse } from 'smol-toml';
import { ROOT } from '../model/paths.js';
import { entriesAt, stringsAt, valueAt } from '../stacks/manifest-values.js';
import { type Locked, type LockGraph, withoutKeys } from './graph.js';
import { venvLookup } from './venv-lookup.js';

/** The lists of requirements in a table of groups or extras. */
function listsAt(entry: unknown, key: string): unknown[] {
  return entriesAt(entry, key).map(([, list]) => list);
}

function needsIn(lists: unknown[]): Locked['needs'] {
  return new Map(lists.flat().flatMap((one) => stringsAt(one, 'name').map((name) => [name, name])));
}

/** One environment holds one version of a package, so all that are locked for other platforms count with it. */
export function readUv(text: string): LockGraph {
  const lock = parse(text);
  if (lock.version !== 1) throw new Error('unknown version');
  const byName = new Map<string, unknown[]>();
  const members = new Map<string, string>();
  const rootTools = [valueAt(lock, 'manifest.requirements'), ...listsAt(lock, 'manifest.dependency-groups')];
  for (const entry of listsAt(lock, 'package')) {
    const name = `${valueAt(entry, 'name')}`;
    const [dir] = ['source.editable', 'source.virtual'].flatMap((key) => stringsAt(entry, key));
    byName.set(name, [...(byName.get(name) ?? []), entry]);
    if (dir === ROOT) rootTools.push(...listsAt(entry, 'dev-dependencies'));
    else if (dir) members.set(dir, name);
  }
  const packages = new Map<string, Locked>();
  for (const [name, entries] of byName) {
    // An extra that any member asks for is installed for them all.
    const lists = entries.flatMap((entry) => [
      valueAt(entry, 'dependencies'),
      ...['optional-dependencies', 'dev-dependencies'].flatMap((key) => listsAt(entry, key)),
    ]);
    const version = entries.flatMap((entry) => stringsAt(entry, 'version')).join(', ');
    packages.set(name, { name, version, content: entries, needs: needsIn(lists) });
  }
  // The root's own dependencies are mostly the members, so only its tools count for each of them.
  packages.set(ROOT, { name: ROOT, content: rootTools, needs: needsIn(rootTools) });
  members.set(ROOT, ROOT);
  const settings = [withoutKeys(lock, ['package', 'manifest', 'revision']), withoutKeys(lock.manifest, ['members'])];
  return { packages, members, settings, lookup: venvLookup };
}
