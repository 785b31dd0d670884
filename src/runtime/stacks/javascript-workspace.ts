import { PNPM_WORKSPACE } from '../model/layout.js';
import { foldersAbove, inDir, parentOf } from '../model/paths.js';
import { dependencyPaths } from './manifest-values.js';
import type { PlainFiles, RepoFiles } from './stack.js';

export const MANIFEST = 'package.json';
/** In order of trust: a stray `npm install` is what most often leaves a second lockfile. */
export const LOCKFILES = {
  'pnpm-lock.yaml': 'pnpm',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'yarn.lock': 'yarn',
  'npm-shrinkwrap.json': 'npm',
  'package-lock.json': 'npm',
} as const;
export type ManagerName = (typeof LOCKFILES)[keyof typeof LOCKFILES];

const DEPENDENCY_FIELDS = ['peerDependencies', 'optionalDependencies', 'devDependencies', 'dependencies'];
export const RUNTIME_FIELDS = DEPENDENCY_FIELDS.filter((field) => field !== 'devDependencies');

/** The packages that share one install. A package on its own is a workspace with no members. */
export interface Workspace {
  dir: string;
  members: Set<string>;
  /** Folders by package name. */
  packages: Map<string, string>;
  /** Absent when neither a lockfile nor a manifest names one. */
  manager?: ManagerName;
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

export function manifestIn(dir: string, files: PlainFiles): Record<string, unknown> {
  return fieldsOf(files.data(inDir(dir, MANIFEST)));
}

/** Version ranges by package name, of every kind of dependency. */
export function dependenciesIn(dir: string, files: PlainFiles, fields = DEPENDENCY_FIELDS): Record<string, unknown> {
  return Object.assign({}, ...fields.map((field) => fieldsOf(manifestIn(dir, files)[field])));
}

export function memberGlobs(dir: string, files: RepoFiles): string[] {
  const { workspaces } = manifestIn(dir, files);
  const globs =
    fieldsOf(files.data(inDir(dir, PNPM_WORKSPACE))).packages ?? fieldsOf(workspaces).packages ?? workspaces;
  return Array.isArray(globs) ? globs.filter((glob) => typeof glob === 'string') : [];
}

function membersUnder(dir: string, files: RepoFiles): string[] {
  const globs = memberGlobs(dir, files);
  if (globs.length === 0) return [];
  const listed = files.members(dir, [...globs, '!**/node_modules/**'], MANIFEST).map(parentOf);
  return listed.flatMap((member) => [member, ...membersUnder(member, files)]);
}

function readWorkspace(dir: string, files: RepoFiles): Workspace {
  const members = new Set(membersUnder(dir, files));
  const folders = [dir, ...members];
  const here = (name: string): string => inDir(dir, name);
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(manifestIn(dir, files).packageManager))?.[1] as ManagerName;
  const locked = Object.entries(LOCKFILES).find(([name]) => files.has(here(name)))?.[1];
  const manager = declared ?? locked ?? (files.has(here(PNPM_WORKSPACE)) ? 'pnpm' : undefined);
  return {
    dir,
    members,
    manager,
    packages: new Map(folders.map((folder) => [String(manifestIn(folder, files).name), folder])),
  };
}

const workspacesRead = new WeakMap<RepoFiles, Map<string, Workspace>>();

function workspaceAt(dir: string, files: RepoFiles): Workspace {
  const known = workspacesRead.get(files) ?? new Map<string, Workspace>();
  const workspace = known.get(dir) ?? readWorkspace(dir, files);
  workspacesRead.set(files, known.set(dir, workspace));
  return workspace;
}

/** The outermost workspace that lists `dir`, or else the one that `dir` itself heads. */
export function workspaceOf(dir: string, files: RepoFiles): Workspace {
  const owner = foldersAbove(dir).findLast(
    (above) => memberGlobs(above, files).length > 0 && workspaceAt(above, files).members.has(dir),
  );
  return workspaceAt(owner ?? dir, files);
}

/** The folders and archives that the package in `dir` names as dependencies. */
export function localDependencies(dir: string, files: RepoFiles, fields?: string[]): string[] {
  const { packages } = workspaceOf(dir, files);
  return Object.entries(dependenciesIn(dir, files, fields)).flatMap(([name, range]) => {
    const path = /^(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?(?:\/|$)|\/))(.+)/.exec(String(range))?.[1];
    const alias = /^(?:workspace|npm):(.+)@/.exec(String(range))?.[1];
    const target = path ? dependencyPaths(dir, [path])[0] : packages.get(alias ?? name);
    return target && target !== dir ? [target] : [];
  });
}
