import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { readEntry } from '../git/file-content.js';
import { readBlobs } from '../git/read-blobs.js';
import type { Slice } from '../lockfiles/slicer.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isWithin, nameOf, parentOf, relativeTo } from '../model/paths.js';
import type { App, Install } from '../model/project.js';
import type { Reach, Side } from '../model/reach.js';
import { moduleNameOf } from '../model/reads.js';
import type { Entry } from '../model/snapshot.js';
import { isTestFile } from '../reach/for-dependents.js';
import { isUnreadProse } from '../reach/prose.js';
import { languagesOf } from '../stacks/reach/index.js';
import { tryRead } from '../state/disk.js';
import { MANIFEST, type ManifestDigests, manifestDigests, type Omitted } from './manifests.js';
import { type Installed, packagesIn } from './upgrades.js';

/** A tool may find these by their name or their place, or read them in native code. */
const ALWAYS_SETTINGS = /(?:^|\/)(?:\.[^/]*$|__mocks__\/|\.(?:config|cargo)\/)|\.(?:db|sqlite3?|env)$/;
const MAY_BE_SETTINGS = /\.(?:jsonc?|json5|toml|ya?ml|cfg|ini|txt)$/;
/** A manifest names these too, as its entry points. */
const NEVER_SETTINGS = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|s?css|html|mdx?|py|rs|go|rb|snap)$/;
const IMPORTED_BY_NONE = /\.(?:test|spec)\.[^/]*$/;

/** One app's files, sorted by what they are to a part of a step. */
interface Listing {
  files: Entry[];
  /** Less the prose that nothing names. */
  code: Entry[];
  /** Its settings: for its own steps, and for those of its dependents. */
  settings: Record<Side, Entry[]>;
  /** The paths of its files by `moduleNameOf`, less its tests. */
  modules: Map<string, string[]>;
  manifests: Entry[];
}

interface Caches {
  listings: Map<App, Listing>;
  manifests: Map<string, Promise<ManifestDigests | undefined>>;
  slices: Map<string, Promise<Slice[] | undefined>>;
  installed: Map<App, Promise<[Installed, Slice[]] | undefined>>;
}

const caches = new WeakMap<View, Caches>();

function cachesOf(view: View): Caches {
  const known = caches.get(view) ?? {
    listings: new Map(),
    manifests: new Map(),
    slices: new Map(),
    installed: new Map(),
  };
  caches.set(view, known);
  return known;
}

function list(view: View, app: App): Listing {
  const files = app.inputs.own.flatMap((scope) => view.snapshot.entries(scope));
  const reach = view.reachOf(app.inputs) as Reach;
  const code = files.filter(({ path }) => !isUnreadProse(app.dir, reach, path));
  const configs = languagesOf(app.stacks).map(({ config }) => config);
  const isConfig = ({ path }: Entry): boolean => configs.some((config) => config.test(nameOf(path)));
  const isSure = (entry: Entry): boolean =>
    isConfig(entry) || isWithin(entry.path, app.scripts) || ALWAYS_SETTINGS.test(relativeTo(app.dir, entry.path));
  const sure = files.filter(isSure);
  const notTests = code.filter(({ path }) => !isTestFile(app, path));
  const others = notTests.filter(({ path }) => MAY_BE_SETTINGS.test(path));
  const data = code.filter(({ path }) => !NEVER_SETTINGS.test(path));
  const text = data.length > 0 ? sure.filter(isConfig).map(({ path }) => tryRead(`${view.repo.root}/${path}`)) : [];
  const words = new Set(text.join().split(/[^\w.-]+/));
  const isNamed = ({ path }: Entry): boolean =>
    words.has(nameOf(path)) || words.has(nameOf(path).replace(/\.json$/, ''));
  const isOffered = ({ path }: Entry): boolean => !relativeTo(app.dir, path).startsWith('src/');
  const modules = new Map<string, string[]>();
  for (const { path } of code)
    if (!IMPORTED_BY_NONE.test(path)) getOrMake(modules, moduleNameOf(path), () => []).push(path);
  const settings = {
    own: [...sure, ...data.filter(isNamed)],
    dependents: [...sure.filter(({ path }) => !isTestFile(app, path)), ...others.filter(isOffered)],
  };
  return { files, code, settings, modules, manifests: files.filter(({ path }) => MANIFEST.test(path)) };
}

/** An app with those that it depends on, in one content. */
export class Surroundings {
  readonly own: Listing;
  readonly dependencies: App[];
  readonly all: Listing[];
  private readonly manifests = new Map<string, ManifestDigests | undefined>();

  constructor(
    workspace: Workspace,
    readonly view: View,
    readonly app: App,
  ) {
    const closure = view.closureOf(app.inputs);
    this.dependencies = workspace.project.apps.filter((other) => other !== app && closure.has(other.inputs));
    this.all = [app, ...this.dependencies].map((one) => getOrMake(cachesOf(view).listings, one, () => list(view, one)));
    this.own = this.all[0] as Listing;
  }

  /** Each app, with the side of it that counts. */
  private get sides(): [App, Side][] {
    return [[this.app, 'own'], ...this.dependencies.map((app): [App, Side] => [app, 'dependents'])];
  }

  /** Where code names a manifest it may read any field, so they all count whole. */
  private async readManifests(): Promise<void> {
    const { view, all, sides } = this;
    if (sides.some(([{ inputs }, side]) => view.reachOf(inputs, side)?.namesManifest)) return;
    for (const entry of all.flatMap(({ manifests }) => manifests)) {
      const read = async (): Promise<ManifestDigests | undefined> => {
        const file = await readEntry(view.repo, view.tree, entry);
        // One that was checked out a moment ago may have moved on since, but git has it.
        const text = file?.isSure ? file.text : (await readBlobs(view.repo, [entry.id]))[0]?.toString();
        return manifestDigests(text ?? '');
      };
      this.manifests.set(entry.id, await getOrMake(cachesOf(view).manifests, entry.id, read));
    }
  }

  /** Stands for a file's content, less these fields of a manifest. */
  idOf({ mode, id }: Entry, omitted: Omitted): string {
    return this.manifests.get(id)?.[omitted] ?? mode + id;
  }

  private async digest(omitted: Omitted, sharedOf?: (app: App, side: Side) => Promise<unknown>): Promise<string> {
    const { view, all } = this;
    const gates = [...view.closureOf(this.app.inputs)].filter((inputs) => !view.isApp(inputs));
    const apps = this.sides.map(async ([app, side], index) => {
      const { parts } = await (side === 'own' ? view.fingerprint(app.inputs) : view.shallowFingerprint(app.inputs));
      const settings = all[index]?.settings[side].map((entry) => [entry.path, this.idOf(entry, omitted)]);
      return { ...parts, files: settings, upstream: undefined, shared: (await sharedOf?.(app, side)) ?? parts.shared };
    });
    const others = await Promise.all(gates.map((inputs) => view.fingerprint(inputs)));
    return digestOf([await Promise.all(apps), others.map(({ id }) => id)]);
  }

  /** A digest of every input but the apps' ordinary files. Each part of a step rests on all of it. */
  async key(): Promise<string> {
    await this.readManifests();
    return this.digest('version');
  }

  /** Undefined unless a lockfile above the app, which we can read, says what each of its installs gives. */
  private async slicesOf(app: App, side: Side): Promise<Slice[] | undefined> {
    const { view } = this;
    const lockfiles = view.config.lockfilesIn(view.sharedScopesOf(app.inputs, side));
    // A lifecycle script may generate code from any package.
    const isLocked = ({ dir, scripts }: Install): boolean =>
      !scripts && lockfiles.some(({ entry }) => parentOf(entry.path) === dir);
    if (app.installs.length === 0 || !app.installs.every(isLocked)) return undefined;
    const reach = view.reachOf(app.inputs, side) as Reach;
    const slices = await Promise.all(lockfiles.map((one) => view.slices.sliceOf(view.tree, one, app.dir, reach)));
    return slices.every((slice) => slice !== undefined) ? slices : undefined;
  }

  private async readInstalled(): Promise<[Installed, Slice[]] | undefined> {
    const { view } = this;
    const found = await Promise.all(
      this.sides.map(([app, side]) => getOrMake(cachesOf(view).slices, side + app.id, () => this.slicesOf(app, side))),
    );
    if (!found.every((slices) => slices !== undefined)) return undefined;
    const slices = found.flat();
    const rest = await this.digest('version and ranges', ({ inputs, dir }, side) =>
      view.config.digestOf(view.sharedScopesOf(inputs, side), dir, view.reachOf(inputs, side), false),
    );
    return [{ frame: digestOf([rest, slices.map((slice) => slice.frame())]), packages: packagesIn(slices) }, slices];
  }

  /** It has to parse the lockfile, so it is for settings that are new. */
  installed(): Promise<[Installed, Slice[]] | undefined> {
    return getOrMake(cachesOf(this.view).installed, this.app, () => this.readInstalled());
  }
}
