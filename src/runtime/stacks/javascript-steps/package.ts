import { posix } from 'node:path';
import { foldersAbove, inDir, isWithin } from '../../model/paths.js';
import type { Language } from '../../tools/javascript/tool.js';
import { dependenciesIn, fieldsOf, type ManagerName, manifestIn } from '../javascript-workspace.js';
import type { PlainFiles } from '../stack.js';

export interface Manager {
  name: ManagerName;
  /** Yarn 2 and later. */
  isBerry: boolean;
  /** Yarn's Plug'n'Play: there is no node_modules, and only Yarn can start a package's program. */
  isPlugAndPlay: boolean;
}

/** What a step's script says about its app, since finding it out would take a look at the whole repo. */
export interface AppFacts {
  language: Language;
  manager: Manager;
  /** From the repo root. Absent unless the app heads a workspace that has members, or is one of them. */
  workspaceRoot?: string;
  /** Its code is older than the step: the formatter, and any tool that no script runs, take only changed files. */
  isGradual: boolean;
  /** The generator adds no tools to it, so a step that has none is no error. */
  getsNoTools: boolean;
}

/** A folder with a package.json: an app, or the root of its workspace. */
export interface Package extends AppFacts {
  dir: string;
  files: PlainFiles;
  scripts: Record<string, string>;
  /** True only while the generator plans, since it installs what is wanted. */
  mayAddTools: boolean;
  /** Set only while the generator plans: it has checks of its own, or settings for another linter. */
  getsNoBiome?: boolean;
  /** Whether a path from the repo root is a file or a folder. Absent where only traits are wanted. */
  exists?(path: string): boolean;
}

export interface PackageApp extends Package {
  /** Relative to the app, without what git ignores and nested apps. A step lists them only when it has to. */
  ownFiles(): string[];
  /** Whether a path is one of those files, or a folder above one. */
  holds(path: string): boolean;
}

/** An empty script, or the one that `npm init` writes. */
const PLACEHOLDER = /^\s*(?:echo [^&|;\n]*no test specified[^&|;\n]*(?:(?:&&|;) *exit \d)?\s*)?$/;

function scriptsIn(dir: string, files: PlainFiles): Record<string, string> {
  const entries = Object.entries(fieldsOf(manifestIn(dir, files).scripts));
  const written = entries.filter(([, text]) => typeof text === 'string' && !PLACEHOLDER.test(text));
  return Object.assign(Object.create(null), Object.fromEntries(written));
}

export function openApp(dir: string, files: PlainFiles, facts: AppFacts, ownFiles: () => string[]): PackageApp {
  const holds = (path: string): boolean => {
    const plain = posix.join(path, '.');
    return ownFiles().some((file) => isWithin(file, plain));
  };
  return { ...facts, dir, files, scripts: scriptsIn(dir, files), mayAddTools: false, ownFiles, holds };
}

/** Absent for a package that is no workspace's member. */
export function rootPackage(pkg: Package): Package | undefined {
  const dir = pkg.workspaceRoot ?? pkg.dir;
  return dir === pkg.dir ? undefined : { ...pkg, dir, scripts: scriptsIn(dir, pkg.files) };
}

/** Its own folder and those above it, up to its workspace's root. */
export function foldersInReach({ dir, workspaceRoot = dir }: Package): string[] {
  return [dir, ...foldersAbove(dir).filter((above) => isWithin(above, workspaceRoot))];
}

/** The folder of the manifest that installs `name` for this package. */
export function declaredIn(pkg: Package, name: string): string | undefined {
  return foldersInReach(pkg).find((dir) => name in dependenciesIn(dir, pkg.files));
}

export function pathFrom(from: string, to: string): string {
  return posix.relative(`/${from}`, `/${to}`) || '.';
}

/** `path` is relative to the app. */
export function textOf(app: PackageApp, path: string): string {
  return app.files.text(inDir(app.dir, path)) ?? '';
}
