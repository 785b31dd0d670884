// What the lockfiles say is installed for an app and for those that it depends on.
import type { View } from '../fingerprint/view.js';
import type { Slice } from '../lockfiles/slicer.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { parentOf } from '../model/paths.js';
import type { App, Install } from '../model/project.js';
import type { Reach, Side } from '../model/reach.js';
import type { Surroundings } from './surroundings.js';

/** What is installed under one key of the settings. */
export interface Installed {
  /** A digest of those settings, less the versions of packages. */
  frame: string;
  /** For each package's name, a digest of its versions and of who gets which. */
  packages: Record<string, string>;
}

function packagesIn(slices: Slice[]): Installed['packages'] {
  const entries = new Map<string, Set<string>>();
  for (const slice of slices)
    for (const [name, entry] of slice.entries()) getOrMake(entries, name, () => new Set()).add(entry);
  return Object.fromEntries([...entries].map(([name, all]) => [name, digestOf([...all].sort())]));
}

type Found = [Installed, Slice[]] | undefined;

/** An app's steps share one answer, and its dependents share its slices. */
interface Known {
  slices: Map<string, Promise<Slice[] | undefined>>;
  found: Map<App, Promise<Found>>;
}

const knownByView = new WeakMap<View, Known>();

/** Undefined unless a lockfile above the app, which we can read, says what each of its installs gives. */
async function slicesOf(view: View, app: App, side: Side): Promise<Slice[] | undefined> {
  const lockfiles = view.config.lockfilesIn(view.sharedScopesOf(app.inputs, side));
  // A lifecycle script may generate code from any package.
  const isLocked = ({ dir, scripts }: Install): boolean =>
    !scripts && lockfiles.some(({ entry }) => parentOf(entry.path) === dir);
  if (app.installs.length === 0 || !app.installs.every(isLocked)) return undefined;
  const reach = view.reachOf(app.inputs, side) as Reach;
  const slices = await Promise.all(lockfiles.map((one) => view.slices.sliceOf(view.tree, one, app.dir, reach)));
  return slices.every((slice) => slice !== undefined) ? slices : undefined;
}

async function read(surroundings: Surroundings, known: Known): Promise<Found> {
  const { view, sides } = surroundings;
  const found = await Promise.all(
    sides.map(([app, side]) => getOrMake(known.slices, side + app.id, () => slicesOf(view, app, side))),
  );
  if (!found.every((slices) => slices !== undefined)) return undefined;
  const slices = found.flat();
  const rest = await surroundings.digest('version and ranges', ({ inputs, dir }, side) =>
    view.config.digestOf(view.sharedScopesOf(inputs, side), dir, view.reachOf(inputs, side), false),
  );
  return [{ frame: digestOf([rest, slices.map((slice) => slice.frame())]), packages: packagesIn(slices) }, slices];
}

/** It has to parse the lockfile, so it is for settings that are new. */
export function installedFor(surroundings: Surroundings): Promise<Found> {
  const { view, app } = surroundings;
  const known: Known = knownByView.get(view) ?? { slices: new Map(), found: new Map() };
  knownByView.set(view, known);
  return getOrMake(known.found, app, () => read(surroundings, known));
}
