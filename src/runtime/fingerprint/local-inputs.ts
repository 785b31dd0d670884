import { installName } from '../installed/install-record.js';
import { type StrayPackage, strayPackages } from '../installed/stray-packages.js';
import type { Inputs } from '../model/check.js';
import { getOrMake } from '../model/get-or-make.js';
import { inDir, nameOf, parentOf } from '../model/paths.js';
import type { IgnoredTarget, Side } from '../model/reach.js';
import { namesIn, statOf } from '../state/disk.js';
import type { View, ViewSource } from './view.js';

/** What an app rests on that a fresh clone would lack. */
export interface LocalInputs {
  /** Ignored files and folders that it loads, and that no task has generated. */
  sources: string[];
  /** All the files of those. */
  files: string[];
  packages: StrayPackage[];
}

export const NO_LOCAL_INPUTS: LocalInputs = { sources: [], files: [], packages: [] };

const straysByView = new WeakMap<View, Map<string, StrayPackage[]>>();

/** The files on disk that an import of the target would load. Of a folder, those directly in it. */
function filesLoadedBy(root: string, { path, entry }: IgnoredTarget): string[] {
  const stats = statOf(`${root}/${path}`);
  if (stats?.isFile()) return [path];
  const isFile = (file: string): boolean => !!statOf(`${root}/${file}`)?.isFile();
  const within = (folder: string): string[] => namesIn(`${root}/${folder}`).map((name) => inDir(folder, name));
  const stem = nameOf(path).replace(/\.[cm]?jsx?$/, '');
  const alike = within(parentOf(path)).filter((file) => nameOf(file).startsWith(`${stem}.`) && isFile(file));
  if (alike.length > 0) return alike;
  if (stats) return within(path).flatMap((inner) => (isFile(inner) ? inner : within(inner).filter(isFile)));
  // The last part may be a name that a module defines.
  return path === entry ? [] : filesLoadedBy(root, { path: parentOf(path), entry });
}

export function localInputs(
  { repo, apps, generated }: ViewSource,
  view: View,
  inputs: Inputs,
  side: Side,
): LocalInputs {
  const reach = view.reachOf(inputs, side);
  if (!reach) return NO_LOCAL_INPUTS;
  const sources = new Set<string>();
  for (const [target] of reach.ignored) {
    if (sources.has(target.entry) || generated.isOutput(target.entry)) continue;
    const { unseen } = view.foundFor(inputs, side);
    // One that the user has declared is copied into the scratch checkout.
    const loaded = filesLoadedBy(repo.root, target).filter((path) => !unseen.includes(path));
    if (loaded.length > 0 && !loaded.some((path) => generated.has(path, view.files))) sources.add(target.entry);
  }
  const known = straysByView.get(view) ?? new Map<string, StrayPackage[]>();
  straysByView.set(view, known);
  const strays = (apps.get(`${inputs.scanned}`)?.installs ?? []).flatMap((install) =>
    getOrMake(known, installName(install), () => strayPackages(repo, install)),
  );
  const isImported = (module: string): boolean => ` ${reach.packages} `.includes(` ${module} `);
  return {
    sources: [...sources],
    files: [...sources].flatMap((entry) => view.checkout.sourcesUnder(entry)),
    packages: strays.filter(({ isPlugin, modules }) => isPlugin || modules.some(isImported)),
  };
}
