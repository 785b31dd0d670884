import { posix } from 'node:path';
import { foldersAbove, inDir, isWithin } from '../../../runtime/model/paths.js';
import { CODE } from '../../../runtime/stacks/javascript-tests.js';
import {
  dependenciesIn,
  fieldsOf,
  manifestIn,
  type Workspace,
  workspaceOf,
} from '../../../runtime/stacks/javascript-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { DetectionContext } from '../detector.js';
import type { Language } from './claims.js';
import { type Manager, managerOf } from './manager.js';

/** A folder with a package.json: an app, or the root of its workspace. */
export interface Package {
  dir: string;
  files: RepoFiles;
  scripts: Record<string, string>;
  workspace: Workspace;
  manager: Manager;
}

export interface PackageApp extends Package {
  language: Language;
  /** Relative to the app. */
  ownFiles: string[];
  nested: string[];
  hasDependents: boolean;
  mayAddTools: boolean;
}

export function scriptsIn(dir: string, files: RepoFiles): Record<string, string> {
  const entries = Object.entries(fieldsOf(manifestIn(dir, files).scripts));
  const written = entries.filter(([, text]) => typeof text === 'string' && !/^\s*$|no test specified/.test(text));
  return Object.assign(Object.create(null), Object.fromEntries(written));
}

/** A plain version would fail the repo's lint, and pnpm reorders the whole file when it adds to a catalog. */
export function enforcesCatalog({ dir }: Workspace, files: RepoFiles): boolean {
  const declared = dependenciesIn(dir, files);
  return ['eslint-plugin-pnpm', '@antfu/eslint-config'].some((name) => String(declared[name]).startsWith('catalog:'));
}

export function openApp(dir: string, language: Language, context: DetectionContext): PackageApp {
  const { files } = context;
  const workspace = workspaceOf(dir, files);
  const ownFiles = context.filesOf(dir);
  const isOnlySettings = workspace.members.has(dir) && !ownFiles.some((path) => CODE.test(path));
  return {
    dir,
    files,
    language,
    workspace,
    ownFiles,
    scripts: scriptsIn(dir, files),
    manager: managerOf(workspace, files, context.mayAddTools),
    nested: context.nestedIn(dir),
    hasDependents: context.dependentsOf(dir).length > 0,
    mayAddTools: context.mayAddTools && !isOnlySettings && !enforcesCatalog(workspace, files),
  };
}

/** Absent for a package that is no workspace's member. */
export function workspaceRoot({ dir, files, workspace, manager }: Package): Package | undefined {
  if (workspace.dir === dir) return undefined;
  return { dir: workspace.dir, files, workspace, manager, scripts: scriptsIn(workspace.dir, files) };
}

/** Its own folder and those above it, up to its workspace's root. */
export function foldersInReach({ dir, workspace }: Package): string[] {
  return [dir, ...foldersAbove(dir).filter((above) => isWithin(above, workspace.dir))];
}

/** The folder of the manifest that installs `name` for this package. */
export function declaredIn(pkg: Package, name: string): string | undefined {
  return foldersInReach(pkg).find((dir) => name in dependenciesIn(dir, pkg.files));
}

export function pathFrom(from: string, to: string): string {
  return posix.relative(`/${from}`, `/${to}`) || '.';
}

/** The text of each of the app's files whose path matches. */
export function textsOf(app: PackageApp, matches: (path: string) => boolean): string[] {
  return app.ownFiles.filter(matches).map((path) => app.files.text(inDir(app.dir, path)) ?? '');
}

export function holds(app: PackageApp, path: string): boolean {
  const plain = posix.join(path, '.');
  return app.ownFiles.some((file) => isWithin(file, plain));
}
