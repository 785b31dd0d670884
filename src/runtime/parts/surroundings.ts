import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isWithin, nameOf, relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { Reach } from '../model/reach.js';
import { moduleNameOf } from '../model/reads.js';
import type { Entry } from '../model/snapshot.js';
import { isTestFile } from '../reach/for-dependents.js';
import { isUnreadProse } from '../reach/prose.js';
import { languagesOf } from '../stacks/reach/index.js';
import { tryRead } from '../state/disk.js';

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
  /** Digests of its settings: for its own steps, and for those of its dependents. */
  settings: Record<'own' | 'dependents', string>;
  /** The paths of its files by `moduleNameOf`, less its tests. */
  modules: Map<string, string[]>;
}

const listings = new WeakMap<View, Map<App, Listing>>();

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
    own: digestOf([sure, data.filter(isNamed)]),
    dependents: digestOf([sure.filter(({ path }) => !isTestFile(app, path)), others.filter(isOffered)]),
  };
  return { files, code, settings, modules };
}

/** An app with those that it depends on, in one content. */
export class Surroundings {
  readonly own: Listing;
  readonly dependencies: App[];
  readonly all: Listing[];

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

  /** A digest of every input but the apps' ordinary files. Each part of a step rests on all of it. */
  async key(): Promise<string> {
    const { view, app, dependencies, all } = this;
    const gates = [...view.closureOf(app.inputs)].filter((inputs) => !view.isApp(inputs));
    const apps = await Promise.all([
      view.fingerprint(app.inputs),
      ...dependencies.map(({ inputs }) => view.shallowFingerprint(inputs)),
    ]);
    return digestOf([
      apps.map(({ parts }) => ({ ...parts, files: undefined, upstream: undefined })),
      all.map(({ settings }, index) => (index === 0 ? settings.own : settings.dependents)),
      (await Promise.all(gates.map((inputs) => view.fingerprint(inputs)))).map(({ id }) => id),
    ]);
  }
}
