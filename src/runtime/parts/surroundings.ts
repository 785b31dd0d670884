import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { readEntry } from '../git/file-content.js';
import { readBlobs } from '../git/read-blobs.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isWithin, nameOf, relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import { isPackageManifest, type Reach, type Side } from '../model/reach.js';
import { moduleNameOf } from '../model/reads.js';
import type { Entry } from '../model/snapshot.js';
import { isTestFile } from '../reach/for-dependents.js';
import { isUnreadProse } from '../reach/prose.js';
import { languagesOf } from '../stacks/reach/index.js';
import { tryRead } from '../state/disk.js';
import { type ManifestDigests, manifestDigests, type Omitted } from './manifests.js';

/** A tool may find these by their name or their place, or read them in native code. */
const ALWAYS_SETTINGS = /(?:^|\/)(?:\.[^/]*$|__mocks__\/|\.(?:config|cargo)\/)|\.(?:db|sqlite3?|env)$/;
const MAY_BE_SETTINGS = /\.(?:jsonc?|json5|toml|ya?ml|cfg|ini|txt)$/;
/** A manifest names these too, as its entry points. */
const NEVER_SETTINGS = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|s?css|html|mdx?|py|rs|go|rb|snap)$/;
const IMPORTED_BY_NONE = /\.(?:test|spec)\.[^/]*$/;

/** Its manifests count by what is in them, and so stand apart from the digest of the others. */
interface Settings {
  manifests: Entry[];
  others: string;
}

/** One app's files, sorted by what they are to a part of a step. */
interface Listing {
  files: Entry[];
  /** Less the prose that nothing names. */
  code: Entry[];
  /** Its settings: for its own steps, and for those of its dependents. */
  settings: Record<Side, Settings>;
  /** The paths of its files by `moduleNameOf`, less its tests. */
  modules: Map<string, string[]>;
  manifests: Entry[];
}

const listings = new WeakMap<View, Map<App, Listing>>();
/** By blob id, so they hold in every view. */
const manifestsRead = new Map<string, ManifestDigests>();

function settingsOf(entries: Entry[]): Settings {
  const manifests = entries.filter(({ path }) => isPackageManifest(path));
  return { manifests, others: digestOf(entries.filter(({ path }) => !isPackageManifest(path))) };
}

async function readManifest({ repo, tree }: View, entry: Entry): Promise<ManifestDigests | undefined> {
  if (manifestsRead.has(entry.id)) return manifestsRead.get(entry.id);
  const file = await readEntry(repo, tree, entry);
  // One that was checked out a moment ago may have moved on since, but git has it.
  const text = file?.isSure ? file.text : (await readBlobs(repo, [entry.id]))[0]?.toString();
  const digests = manifestDigests(text ?? '');
  if (digests) manifestsRead.set(entry.id, digests);
  return digests;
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
    own: settingsOf([...sure, ...data.filter(isNamed)]),
    dependents: settingsOf([...sure.filter(({ path }) => !isTestFile(app, path)), ...others.filter(isOffered)]),
  };
  return { files, code, settings, modules, manifests: files.filter(({ path }) => isPackageManifest(path)) };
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
    const known = listings.get(view) ?? new Map<App, Listing>();
    listings.set(view, known);
    this.dependencies = workspace.project.apps.filter((other) => other !== app && closure.has(other.inputs));
    this.all = [app, ...this.dependencies].map((one) => getOrMake(known, one, () => list(view, one)));
    this.own = this.all[0] as Listing;
  }

  /** Each app, with the side of it that counts. */
  get sides(): [App, Side][] {
    return [[this.app, 'own'], ...this.dependencies.map((app): [App, Side] => [app, 'dependents'])];
  }

  /** Where code names a manifest it may read any field, so they all count whole. */
  private async readManifests(): Promise<void> {
    const { view, all, sides } = this;
    if (sides.some(([{ inputs }, side]) => view.reachOf(inputs, side)?.namesManifest)) return;
    for (const entry of all.flatMap(({ manifests }) => manifests))
      this.manifests.set(entry.path, await readManifest(view, entry));
  }

  /** Stands for a file's content, less these fields of a manifest. */
  idOf({ path, mode, id }: Entry, omitted: Omitted): string {
    return this.manifests.get(path)?.[omitted] ?? mode + id;
  }

  /** `sharedOf` stands in for the digest of the files that an app reads beside its own. */
  async digest(omitted: Omitted, sharedOf?: (app: App, side: Side) => Promise<unknown>): Promise<string> {
    const { view, all } = this;
    const gates = [...view.closureOf(this.app.inputs)].filter((inputs) => !view.isApp(inputs));
    const apps = this.sides.map(async ([app, side], index) => {
      const { parts } = await (side === 'own' ? view.fingerprint(app.inputs) : view.shallowFingerprint(app.inputs));
      const { manifests, others } = (all[index] as Listing).settings[side];
      const settings = [others, manifests.map((entry) => [entry.path, this.idOf(entry, omitted)])];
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
}
