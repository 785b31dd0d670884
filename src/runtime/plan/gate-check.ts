import { posix, resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { mainWorktreeOf } from '../git/repo.js';
import { type Check, DEFAULT_TIMEOUT_SECONDS, type Inputs } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { positiveVariable } from '../model/numbers.js';
import { isWithin } from '../model/paths.js';
import type { App, Gate } from '../model/project.js';
import { statOf } from '../state/stamp.js';

const SCRIPT_NAME = /\.(sh|bash|[cm]?[jt]s|py|rb|pl)$/;

/** Ignored files do not follow `git worktree add`, so one that is missing is taken from the main worktree. */
export function dotenvFiles({ repo }: Workspace, gate: Gate): string[] {
  return gate.dotenv.map((path) => (statOf(resolve(repo.root, path)) ? path : resolve(mainWorktreeOf(repo), path)));
}

/** The apps whose files the gate may read. */
export function appsReadBy({ project }: Workspace, { paths, foreignRoot }: Gate): App[] {
  if (foreignRoot) return [];
  return project.apps.filter(({ dir }) => !paths || isWithin(dir, paths.path) || isWithin(paths.path, dir));
}

function inputsOf(workspace: Workspace, gate: Gate): Inputs | undefined {
  const { disk } = workspace.tree;
  // Paths that match nothing are most likely a slip, and a sentinel on them would never expire.
  if (!gate.paths || gate.foreignRoot || disk.digest(gate.paths) === undefined) return undefined;
  const scripts = gate.run.split(/[\s;&|()'"]+/).flatMap((word) => {
    const entry = word && disk.get(posix.join(gate.cwd, word));
    return entry && (entry.mode !== '100644' || SCRIPT_NAME.test(word)) ? [{ path: entry.path }] : [];
  });
  return {
    own: [gate.paths],
    shared: [...scripts, ...gate.dotenv.filter((path) => disk.get(path)).map((path) => ({ path }))],
    upstream: gate.needs.filter((id) => workspace.apps.has(id)),
    settings: digestOf(gate),
    dir: gate.cwd,
    files: dotenvFiles(workspace, gate),
    variables: gate.requiresEnv,
    // Asking an unknown program for its version could set it to work, so it counts by its bytes.
    tools: gate.requires.map((name) => ({ name, versionArgs: [] })),
  };
}

export function gateCheck(workspace: Workspace, gate: Gate): Check {
  const { name, match, ignore, excerptLines: lines } = gate;
  const timeoutSeconds =
    gate.timeout ?? positiveVariable('SNUFF_TIMEOUT') ?? gate.defaultTimeout ?? DEFAULT_TIMEOUT_SECONDS;
  const cwd = resolve(workspace.repo.root, gate.cwd);
  return {
    id: name,
    kind: 'gate',
    inputs: inputsOf(workspace, gate),
    needs: gate.needs,
    after: appsReadBy(workspace, gate).map((app) => app.id),
    locks: gate.lock ? [gate.lock] : [],
    steps: [{ name: 'run', argv: ['sh', '-c', gate.run], cwd, env: gate.env, timeoutSeconds, retries: gate.retries }],
    allowFail: gate.allowFail,
    warn: gate.warn,
    excerpt: { match, ignore, lines },
  };
}

/** The ids with all that they need, near and far. */
export function withNeeds(gates: Pick<Gate, 'name' | 'needs'>[], ids: Iterable<string>): Set<string> {
  const needs = new Map(gates.map((gate) => [gate.name, gate.needs]));
  const all = new Set(ids);
  for (const id of all) for (const need of needs.get(id) ?? []) all.add(need);
  return all;
}
