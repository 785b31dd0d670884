import { posix } from 'node:path';
import { PHASES, type Tool } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { appId, scriptFolders } from '../model/layout.js';
import { authorship } from '../model/marker.js';
import { inDir, isWithin, parentOf, ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import { suggest } from '../model/suggest.js';
import { stacksNamed } from '../stacks/index.js';
import type { RepoFiles } from '../stacks/stack.js';
import type { AppScopes } from './app-scopes.js';
import { dependencyGroups } from './dependency-order.js';
import type { AppEntry } from './manifest-schema.js';
import type { ManifestSource } from './read-manifest.js';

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

function resolveApp(key: string, entry: AppEntry, source: ManifestSource, scopes: AppScopes, files: RepoFiles): App {
  const dir = appDirIn(source, key);
  const stacks = stacksNamed(entry.stack);
  const toolchains = stacks.map((stack) => stack.describe(dir, files));
  const installs = toolchains.flatMap((toolchain) => toolchain.install ?? []);
  const dependsOn = toolchains.flatMap((toolchain) => toolchain.dependsOn).filter((path) => !isWithin(path, '..'));
  const appHolding = (path: string): string | undefined => {
    const owner = scopes.ownerOf(path);
    return owner === ROOT && path !== ROOT ? undefined : owner;
  };
  const declared = (entry.needs ?? []).map((name, index) => {
    if (scopes.ownerOf(appDirOf(name)) === appDirOf(name)) return appDirOf(name);
    const known = Object.keys(source.manifest.apps ?? {});
    throw source.errorAt(['apps', key, 'needs', index], `no app is named "${name}". ${suggest(name, known)}`);
  });
  const needs = [...new Set([...dependsOn.flatMap((path) => appHolding(path) ?? []), ...declared])]
    .filter((other) => other !== dir)
    .map(appId);
  const patterns = (entry.inputs ?? []).map((pattern) => ({ pattern, scopes: scopes.forPattern(dir, pattern) }));
  const tools: Tool[] = [
    ...toolchains.flatMap((toolchain) => toolchain.tools),
    ...(entry.tools ?? []).map((name) => ({ name, declared: true })),
  ];
  const { scripts, editedStubs } = findScripts(dir, files);
  return {
    id: appId(dir),
    dir,
    scripts,
    editedStubs,
    stacks: entry.stack,
    coverage: stacks.some((stack) => stack.tests ?? stack.isMeasured) ? (entry.coverage ?? 100) : 'off',
    untested: entry.untested ?? [],
    needs,
    patterns,
    installs,
    lock: entry.lock,
    timeout: entry.timeout,
    inputs: {
      own: [scopes.own(dir)],
      shared: [
        ...scopes.around(
          dir,
          stacks.flatMap((stack) => stack.configFolders ?? []),
        ),
        ...dependsOn.filter((path) => !appHolding(path)).map((path) => scopes.intern({ path })),
        ...patterns.flatMap((pattern) => pattern.scopes),
      ],
      upstream: needs,
      settings: digestOf(entry),
      dir,
      files: [
        ...['format', 'lint', 'build', 'test', 'dependencies', ...editedStubs].map((step) => inDir(scripts, step)),
        ...installs.flatMap((install) => install.files.filter((path) => isWithin(dir, parentOf(path)))),
      ],
      variables: entry.env ?? [],
      tools,
    },
  };
}

/** Gives the first app of a cycle the inputs of them all, and makes each of the others depend on the one before. */
function cutCycle([first, ...others]: [App, ...App[]]): void {
  const members = new Set([first, ...others].map((app) => app.id));
  for (const app of [first, ...others]) app.uncutNeeds = app.needs;
  const { inputs } = first;
  const shared = new Set(inputs.shared);
  const needs = new Set(first.needs);
  inputs.settings = digestOf([first, ...others].map((app) => app.inputs.settings));
  for (const [index, app] of others.entries()) {
    const secrets = { path: app.dir, only: ['.env*'], ignoredToo: true };
    for (const scope of [...app.inputs.own, ...app.inputs.shared, secrets]) shared.add(scope);
    for (const need of app.needs) needs.add(need);
    inputs.files.push(...app.inputs.files);
    inputs.variables.push(...app.inputs.variables);
    inputs.tools.push(...app.inputs.tools);
    app.needs = app.inputs.upstream = [(others[index - 1] ?? first).id];
  }
  inputs.shared = [...shared];
  first.needs = inputs.upstream = [...needs].filter((id) => !members.has(id));
}

/** The manifest's apps, dependencies first. */
export function resolveApps(source: ManifestSource, scopes: AppScopes, files: RepoFiles): App[] {
  const apps = new Map<string, App>();
  for (const [key, entry] of Object.entries(source.manifest.apps ?? {})) {
    const app = resolveApp(key, entry, source, scopes, files);
    if (apps.has(app.id)) throw source.errorAt(['apps', key], `"${app.dir}" is listed twice. Remove one entry`);
    apps.set(app.id, app);
  }
  const edges = new Map([...apps.keys()].sort().map((id) => [id, (apps.get(id) as App).needs]));
  return dependencyGroups(edges).flatMap((ids) => {
    const group = ids.map((id) => apps.get(id)) as [App, ...App[]];
    if (group.length > 1) cutCycle(group);
    return group;
  });
}
