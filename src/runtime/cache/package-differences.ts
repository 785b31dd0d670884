import { lockfileAt } from '../fingerprint/lock-slices.js';
import type { View } from '../fingerprint/view.js';
import type { Slice } from '../lockfiles/slicer.js';
import type { Inputs } from '../model/check.js';
import { changeOf, type Difference } from '../model/explanation.js';
import type { Snapshot } from '../model/snapshot.js';

function versionsIn({ packages }: Slice): Map<string, string> {
  const versions = new Map<string, Set<string>>();
  for (const { name, version } of packages) if (version) versions.set(name, new Set(versions.get(name)).add(version));
  return new Map([...versions].map(([name, all]) => [name, [...all].sort().join(' and ')]));
}

/** How the app's slice of a lockfile has changed since `then`. Undefined when all that can be named is the file. */
export async function packageDifferences(
  view: View,
  inputs: Inputs,
  then: Snapshot,
  path: string,
): Promise<Difference[] | undefined> {
  const reach = view.reachOf(inputs);
  const sliceIn = (snapshot: Snapshot): Promise<Slice | undefined> | undefined => {
    const entry = snapshot.get(path);
    const lockfile = entry && lockfileAt(snapshot, entry);
    return lockfile && reach && view.slices.sliceOf(view.tree, lockfile, inputs.dir, reach);
  };
  const [before, now] = [await sliceIn(then), await sliceIn(view.snapshot)];
  if (!before || !now) return undefined;
  if (before.digest === now.digest) return [];
  const [was, is] = [versionsIn(before), versionsIn(now)];
  const found = [...new Set([...is.keys(), ...was.keys()])].flatMap((name): Difference | [] => {
    const [from, to] = [was.get(name), is.get(name)];
    return from === to ? [] : { kind: 'package', name, change: changeOf(from, to), from, to };
  });
  return found.length > 0 ? found : undefined;
}
