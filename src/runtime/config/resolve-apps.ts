import { posix } from 'node:path';
import { PHASES, type Tool } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { appId, LIB_DIR, scriptFolders } from '../model/layout.js';
import { authorship } from '../model/marker.js';
import { inDir, isWithin, parentOf, ROOT } from '../model/paths.js';
import type { App, Gate } from '../model/project.js';
import { suggest } from '../model/suggest.js';
import type { StepName, Traits } from '../model/traits.js';
import { stacksNamed } from '../stacks/index.js';
import { isInRepo } from '../stacks/manifest-values.js';
import { languagesOf } from '../stacks/reach/index.js';
import type { RepoFiles } from '../stacks/stack.js';
import { type AppScopes, patternsFromRoot } from './app-scopes.js';
import { cycleThrough, dependencyGroups } from './dependency-order.js';
import { outputScopes } from './gate-paths.js';
import type { AppEntry } from './manifest-schema.js';
import type { ManifestSource } from './read-manifest.js';
import { withoutBraces } from './spellings.js';
import { traitsOf } from './step-traits.js';

const STUBS = ['ci', 'changed'] as const;

/** An app's folder as people write it: `./api/`, or `_root` for `.`. */
export function appDirOf(key: string): string {
  return key === appId(ROOT) ? ROOT : posix.normalize(key).replace(/\/+$/, '');
}

/** The folder of a key under `apps:`, which must be in the repo. */
export function appDirIn(source: ManifestSource, key: string): string {
  const dir = appDirOf(key);
  if (!isWithin(dir, '..') && !key.startsWith('/')) return dir;
  throw source.errorAt(['apps', key], `"${key}" is outside the repo. Name a folder inside it`);
}

function findScripts(dir: string, files: RepoFiles): Pick<App, 'scripts' | 'editedStubs'> {
  const authorOf = (path: string): string => authorship(files.text(path) ?? '');
  const folders = scriptFolders(dir);
  const ours = folders.find((folder) => PHASES.some((phase) => authorOf(`${folder}/${phase}`) !== 'foreign'));
  // With no stub of ours, the scripts in `bin/` were there before us; the last folder is one that only we make.
  const scripts = ours ?? (folders.at(-1) as string);
  const isEdited = (path: string): boolean => files.has(path) && authorOf(path) !== 'ours';
  return { scripts, editedStubs: STUBS.filter((stub) => isEdited(`${scripts}/${stub}`)) };
}

/** What every app is resolved against. */
interface AppContext {
  source: ManifestSource;
  scopes: AppScopes;
  files: RepoFiles;
  gates: Gate[];
}

function resolveApp(key: string, entry: AppEntry, { source, scopes, files, gates }: AppContext): App {
  const { defaults } = source.manifest;
  const dir = appDirIn(source, key);
  const stacks = stacksNamed(entry.stack);
  const toolchains = stacks.map((stack) => stack.describe(dir, files));
  const installs = toolchains.flatMap((toolchain) => toolchain.install ?? []);
  const dependencies = toolchains.flatMap((toolchain) => toolchain.dependsOn);
  const dependsOn = dependencies.filter(isInRepo);
  const languages = languagesOf(entry.stack);
  const appHolding = (path: string): string | undefined => {
    const owner = scopes.ownerOf(path);
    return owner === ROOT && path !== ROOT ? undefined : owner;
  };
  const isGate = (name: string): boolean => gates.some((gate) => gate.name === name);
  const neededGates = (entry.needs ?? []).filter(isGate);
  const declared = (entry.needs ?? []).flatMap((name, index) => {
    if (isGate(name)) return [];
    if (scopes.ownerOf(appDirOf(name)) === appDirOf(name)) return appDirOf(name);
    const known = [...Object.keys(source.manifest.apps ?? {}), ...gates.map((gate) => gate.name)];
    throw source.errorAt(['apps', key, 'needs', index], `no app or gate is named "${name}". ${suggest(name, known)}`);
  });
  const needs = [...new Set([...dependsOn.flatMap((path) => appHolding(path) ?? []), ...declared])]
    .filter((other) => other !== dir)
    .map(appId);
  const isExclusion = (pattern: string): boolean => pattern.startsWith('!');
  const excluded = (entry.inputs ?? [])
    .filter(isExclusion)
    .flatMap(withoutBraces)
    .flatMap((pattern) => patternsFromRoot(dir, pattern.slice(1)));
  const patterns = (entry.inputs ?? [])
    .filter((pattern) => !isExclusion(pattern))
    .map((pattern) => ({
      pattern,
      scopes: withoutBraces(pattern).flatMap((one) => scopes.forPattern(dir, one, excluded)),
    }));
  const own = scopes.own(dir, excluded, stacks);
  const tools: Tool[] = [
    ...toolchains.flatMap((toolchain) => toolchain.tools),
    ...(entry.requires ?? []).map((name) => ({ name, declared: true })),
  ];
  const { scripts, editedStubs } = findScripts(dir, files);
  const traits = (step: StepName): Traits => traitsOf(step, inDir(scripts, step), dir, files);
  const canMeasure = stacks.some((stack) => stack.tests ?? stack.isMeasured);
  const coverage = canMeasure ? (entry.coverage ?? defaults?.coverage ?? 100) : 'off';
  return {
    id: appId(dir),
    dir,
    scripts,
    editedStubs,
    stacks: entry.stack,
    packageNames: toolchains.flatMap((toolchain) => toolchain.packageName ?? []),
    traits: { format: traits('format'), lint: traits('lint'), build: traits('build'), test: traits('test') },
    outputs: {
      declared: outputScopes(dir, entry.outputs ?? []),
      named: toolchains.flatMap((toolchain) => toolchain.outputs?.named ?? []),
      published: toolchains.flatMap((toolchain) => toolchain.outputs?.published ?? []),
    },
    coverage,
    allowFail: entry.allowFail,
    untested: entry.untested ?? [],
    needs,
    devNeeds: toolchains.flatMap(({ devOnly = [] }) => devOnly.flatMap((path) => appHolding(path) ?? [])).map(appId),
    gates: neededGates,
    patterns,
    excluded,
    moduleFolders: languages.flatMap(({ moduleFolders = [] }) => moduleFolders.map((name) => posix.join(dir, name))),
    installs,
    env: entry.env,
    lock: entry.lock,
    retries: entry.retries ?? 0,
    timeout: entry.timeout,
    defaultTimeout: defaults?.timeout,
    inputs: {
      scanned: appId(dir),
      own: [own],
      shared: [
        ...scopes.above(dir, languages, excluded),
        scopes.intern({ path: LIB_DIR, role: 'opaque' }),
        ...installs.flatMap(({ scripts = [] }) => scripts).flatMap((script) => scopes.readAbove(dir, script)),
        ...dependsOn.filter((path) => !appHolding(path)).map((path) => scopes.beyond(own, path)),
        ...patterns.flatMap((pattern) => pattern.scopes),
      ],
      upstream: [...needs, ...neededGates],
      // A pass from while coverage was off has none to hold to a bar.
      // Of the passes, only that of an edited stub rests on `allowFail`.
      settings: digestOf([editedStubs.length > 0 ? entry : { ...entry, allowFail: undefined }, coverage]),
      dir,
      files: [
        ...['format', 'lint', 'build', 'test', 'dependencies', ...editedStubs].map((step) => inDir(scripts, step)),
        ...installs.flatMap((install) => install.files.filter((path) => isWithin(dir, parentOf(path)))),
      ],
      outside: dependencies.filter((path) => !isInRepo(path)),
      variables: entry.envNames ?? [],
      toolVariables: ['TZ', ...languages.flatMap((language) => language.variables)],
      userSettings: languages.flatMap((language) => language.userSettings ?? []),
      tools,
    },
  };
}

/** Most cycles are closed by a test helper, and without those edges they have an order. */
function inBuildOrder(members: App[]): string[] {
  const ids = new Set(members.map(({ id }) => id));
  const runsOn = ({ needs, devNeeds }: App): string[] => needs.filter((id) => ids.has(id) && !devNeeds.includes(id));
  return dependencyGroups(new Map(members.map((app) => [app.id, runsOn(app)]))).flat();
}

/** Has the apps of a cycle run one after another, the first after all that any of them needs. */
function cutCycle(group: [App, ...App[]]): void {
  const [first, ...others] = group;
  const members = new Set(group.map((app) => app.id));
  const needs = new Set(group.flatMap((app) => app.needs));
  for (const app of group) {
    app.cycle = { needs: app.needs, last: (others.at(-1) as App).id };
    app.inputs.peers = app.needs.filter((id) => members.has(id));
    app.inputs.upstream = app.inputs.upstream.filter((id) => !members.has(id));
  }
  for (const [index, app] of others.entries()) app.needs = [(group[index] as App).id];
  first.needs = [...needs].filter((id) => !members.has(id));
  first.gates = [...new Set(group.flatMap((app) => app.gates))];
}

/** Apps may form a cycle among themselves, but a gate in one could never run. */
function refuseGateCycle(apps: App[], { source, gates }: AppContext): void {
  if (!apps.some((app) => app.gates.length > 0)) return;
  const edges = new Map([
    ...apps.map((app): [string, string[]] => [app.id, [...app.gates, ...app.needs]]),
    ...gates.map((gate): [string, string[]] => [gate.name, gate.restsOn]),
  ]);
  const cycle = cycleThrough(
    gates.map((gate) => gate.name),
    edges,
  );
  if (cycle) throw source.errorAt(['apps'], `needs cycle: ${cycle.join(' → ')}. Remove one of these needs`);
}

/** The manifest's apps, dependencies first. */
export function resolveApps(context: AppContext): App[] {
  const { source } = context;
  const apps = new Map<string, App>();
  for (const [key, entry] of Object.entries(source.manifest.apps ?? {})) {
    const app = resolveApp(key, entry, context);
    if (apps.has(app.id)) throw source.errorAt(['apps', key], `"${app.dir}" is listed twice. Remove one entry`);
    apps.set(app.id, app);
  }
  refuseGateCycle([...apps.values()], context);
  const edges = new Map([...apps.keys()].sort().map((id) => [id, (apps.get(id) as App).needs]));
  return dependencyGroups(edges).flatMap((ids) => {
    const appOf = (id: string): App => apps.get(id) as App;
    const group = inBuildOrder(ids.map(appOf)).map(appOf) as [App, ...App[]];
    if (group.length > 1) cutCycle(group);
    return group;
  });
}
