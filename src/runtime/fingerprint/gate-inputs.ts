import { posix, resolve } from 'node:path';
import { mainWorktreeOf, type Repo } from '../git/repo.js';
import type { Inputs } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { POLICY_DIR, REPO_CHECK_ID } from '../model/layout.js';
import { isWithin, ROOT } from '../model/paths.js';
import type { App, Gate, Install } from '../model/project.js';
import type { Subject } from '../model/reach.js';
import type { Scope, Snapshot } from '../model/snapshot.js';
import { statOf } from '../state/disk.js';

const SCRIPT_NAME = /\.(sh|bash|[cm]?[jt]s|py|rb|pl)$/;

/** The `paths:` of a gate with `{files}` name what it judges, and seldom its tool's settings. */
const SETTINGS_FILES: Scope = {
  path: ROOT,
  regex: String.raw`(?:^|/)(?:\.[^/]+|\.config/.+|[^/]+\.(?:config\.\w+|toml|cfg|ini)|(?:package|biome|[jt]sconfig[^/]*)\.jsonc?)$|^[^/]+\.(?:jsonc?|ya?ml)$`,
  role: 'opaque',
};

/** The inputs of the repo check, and the start of those of anything else that may read any file. */
export const WHOLE_TREE: Inputs = {
  own: [{ path: ROOT, without: [POLICY_DIR] }],
  shared: [],
  upstream: [],
  settings: '',
  dir: ROOT,
  files: ['bin/_root-tests', 'tests/run'],
  variables: [],
  tools: [],
};

/** It reads the whole tree anyway. The scan finds its variables and programs, and the apps that it needs built. */
export const REPO_CHECK: Inputs = {
  ...WHOLE_TREE,
  scanned: REPO_CHECK_ID,
  shared: [{ path: 'tests' }, { path: 'checks', shallow: true }],
};

/** A check that is no app, as the scan sees it. */
export function subjectOf(inputs: Inputs): Subject[] {
  const { scanned: id, dir, isOwnScanned } = inputs;
  const none = { stacks: [], installs: [], moduleFolders: [], excluded: [], needs: [] };
  const own = isOwnScanned ? inputs.own : [];
  return id ? [{ ...none, id, dir, inputs: { ...inputs, own }, followsCodeOnly: inputs !== REPO_CHECK }] : [];
}

/** Ignored files do not follow `git worktree add`, so one that is missing is taken from the main worktree. */
export function dotenvFiles(repo: Repo, gate: Gate): string[] {
  return gate.dotenv.map((path) => (statOf(resolve(repo.root, path)) ? path : resolve(mainWorktreeOf(repo), path)));
}

/** Undefined for a gate that always runs. Paths that match nothing are most likely a slip, and would never expire. */
export function cachedPathsOf(disk: Snapshot, { paths, foreignRoot }: Gate): Scope | undefined {
  return paths && !foreignRoot && disk.digest(paths) !== undefined ? paths : undefined;
}

/** The installs of the apps that a gate needs, whole or in part, each with its app. */
export function installsNeeded(apps: Map<string, App>, { needs, steps }: Gate): [App, Install][] {
  return [...needs.map((app) => ({ app, installDir: undefined })), ...steps].flatMap(({ app: id, installDir }) => {
    const app = apps.get(id);
    const installs = app?.installs.filter(({ dir }) => dir === (installDir ?? dir)) ?? [];
    return installs.map((install): [App, Install] => [app as App, install]);
  });
}

interface Checks {
  repo: Repo;
  apps: Map<string, App>;
  gates: Map<string, Gate>;
}

/** The gate runs the tools of the apps whose steps it needs, so it keeps what decides how those behave. */
function followingImports(inputs: Inputs, gate: Gate, apps: App[]): Inputs {
  const ofApps = <T>(pick: (inputs: Inputs) => T[] | undefined): T[] => {
    const all = apps.flatMap((app) => pick(app.inputs) ?? []);
    return [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
  };
  const isAbove = ({ role, path }: Scope): boolean => role === 'config' && !isWithin(path, gate.cwd);
  return {
    ...inputs,
    scanned: gate.name,
    isOwnScanned: true,
    shared: [...inputs.shared, ...ofApps(({ shared }) => shared.filter(isAbove))],
    upstream: inputs.upstream.filter((id) => gate.needs.includes(id)),
    toolVariables: [...(inputs.toolVariables ?? []), ...ofApps(({ toolVariables }) => toolVariables)],
    tools: [...inputs.tools, ...ofApps(({ tools }) => tools)],
  };
}

/** To an app that needs it, a gate without `paths:` reads the whole tree. */
export function gateInputs({ repo, apps, gates }: Checks, disk: Snapshot, gate: Gate): Inputs {
  const paths = cachedPathsOf(disk, gate);
  // What a `readOnly` gate would rewrite decides its result, and may be anywhere.
  const readsAll = !paths || (!gate.withFiles && (!paths.regex || gate.readOnly));
  const installFiles = gate.steps.length > 0 ? installsNeeded(apps, gate).flatMap(([, { files }]) => files) : [];
  const scripts = gate.run.split(/[\s;&|()'"]+/).flatMap((word) => {
    const entry = word && disk.get(posix.join(gate.cwd, word));
    return entry && (entry.mode !== '100644' || SCRIPT_NAME.test(word)) ? [{ path: entry.path }] : [];
  });
  const alwaysRuns = (id: string): boolean => gates.has(id) && !cachedPathsOf(disk, gates.get(id) as Gate);
  const inputs: Inputs = {
    scanned: scripts.length > 0 ? gate.name : undefined,
    own: readsAll ? WHOLE_TREE.own : [paths],
    shared: [
      ...scripts,
      ...gate.dotenv.filter((path) => disk.get(path)).map((path) => ({ path })),
      ...[...new Set(installFiles)].filter((path) => disk.get(path)).map((path): Scope => ({ path, role: 'opaque' })),
      ...(gate.withFiles ? [SETTINGS_FILES] : []),
    ],
    upstream: gate.restsOn.filter((id) => !alwaysRuns(id)),
    settings: digestOf(gate),
    dir: gate.cwd,
    files: dotenvFiles(repo, gate),
    variables: [...gate.requiresEnv, ...(gate.envNames ?? [])],
    toolVariables: gate.run.match(/(?<=\$\{?)[A-Z][A-Z\d_]+/g) ?? undefined,
    // Asking an unknown program for its version could set it to work, so it counts by its bytes.
    tools: gate.requires.map((name) => ({ name, versionArgs: [] })),
  };
  if (!gate.followImports || readsAll) return inputs;
  const needed = gate.steps.flatMap(({ app }) => apps.get(app) ?? []);
  return followingImports(inputs, gate, needed);
}
