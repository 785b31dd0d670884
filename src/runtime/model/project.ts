import type { Inputs, Tool } from './check.js';
import type { Scope } from './snapshot.js';
import type { StepName, Traits } from './traits.js';

export type CoverageBar = number | 'added-lines' | 'changed-lines' | 'off';

/** Code of the repo's own that an install runs: `postinstall`, a build hook, the build of an extension. */
export interface LifecycleScript {
  /** Its package. */
  dir: string;
  /** Where it runs, if not there. */
  cwd?: string;
  argv: string[];
  /** What the manifest says that it does. */
  text?: string;
  /** The source of a regular expression for the files that it may read, from `dir` if they are in it. Empty for none. */
  reads: string;
}

/** Where an install puts its packages, and the installer's habits. */
interface PackageEnvironment {
  layout: 'node_modules' | 'venv';
  folders: string[];
  /** The files that name every package of a fresh install, with the lockfile first. */
  listedIn: string[];
  /** The installer leaves a package that the manifest has dropped. */
  keepsRemoved?: boolean;
  /** npm's list of what it has installed. Without that file, the next install starts afresh. */
  treeList?: string;
  /** When the installer is sure to run every lifecycle script. */
  runsScripts?: 'always' | 'first';
}

/** One install, which may serve several apps. Paths are from the repo root. */
export interface Install {
  /** The folder that holds the lockfile. */
  dir: string;
  /** The manifests and the lockfile. They need not exist. */
  files: string[];
  /** Those versions of the repo's own packages that the installer reads. */
  versions?: string[];
  /** Files and folders of changes that the install applies to its packages. */
  patches?: string[];
  /** Archives and folders that it copies. They may be outside the repo. */
  copies?: string[];
  /** In order. Absent when none of them reads a source. */
  scripts?: LifecycleScript[];
  environment?: PackageEnvironment;
  /** Set where a member sees only the packages that it declares, and those in these folders, which are installed at the root. */
  isolation?: { seenByAll: string[] };
  /** Files or folders that the installer makes; when one changes or goes missing, it runs again. */
  installed: string[];
  /** Installs what is locked, in `dir`. Used only in a scratch checkout of a repo that has gates and no apps. */
  command?: string[];
}

/** What a stack learns about one app from its manifests. */
export interface Toolchain {
  /** Folders or files that the manifests name as path or workspace dependencies: `lib`, `../sdk` or `/opt/sdk`. */
  dependsOn: string[];
  /** Those of them that only its development needs. A cycle is cut there. */
  devOnly?: string[];
  /** The language runtime and the package manager. */
  tools: Tool[];
  install?: Install;
  /** The name that its manifest gives the package. */
  packageName?: string;
  outputs?: Omit<OutputHints, 'declared'>;
}

/** What is said beforehand about the files that a task makes. Paths are from the repo root; only ignored ones count. */
export interface OutputHints {
  /** From `outputs:`. */
  declared: Scope[];
  /** Where its tools are told to write. These count only once it is seen to make them. */
  named: string[];
  /** What its manifest offers to others. An install or a gate may make these, so they stay until it writes there. */
  published: string[];
}

export interface App {
  /** The folder, or `_root` for an app at the repo root. */
  id: string;
  dir: string;
  /** The folder of its seven scripts. */
  scripts: string;
  stacks: string[];
  packageNames: string[];
  traits: Record<StepName, Traits>;
  outputs: OutputHints;
  /** Stubs that someone has edited; the root runs these scripts in place of its own logic. */
  editedStubs: ('ci' | 'changed')[];
  coverage: CoverageBar;
  /** The names of the tasks whose failure is only shown, or true for all but the install. */
  allowFail?: boolean | string[];
  /** Gitignore-style patterns, relative to the app. */
  untested: string[];
  /** Ids of the apps that run before it. A cycle is cut into a chain, so these never loop. */
  needs: string[];
  /** The gates under its `needs:`. */
  gates: string[];
  /** Those of its needs that only its development has. */
  devNeeds: string[];
  /** For an app in a cycle: its dependencies as they were declared, and the app that ends the chain. */
  cycle?: { needs: string[]; last: string };
  inputs: Inputs;
  /** The `inputs:` patterns with their scopes, so that one which matches nothing can be named. */
  patterns: { pattern: string; scopes: Scope[] }[];
  /** The patterns of `inputs:` that start with `!`, without it, and relative to the root. */
  excluded: string[];
  /** Where its modules are, for a language that searches folders for them. */
  moduleFolders: string[];
  installs: Install[];
  /** Variables to set for its scripts. */
  env?: Record<string, string>;
  lock?: string;
  retries: number;
  timeout?: number;
  /** From the manifest's `defaults:`. */
  defaultTimeout?: number;
}

/** One step of an app, under a gate's `needs:`. */
export interface StepNeed {
  app: string;
  step: StepName | 'dependencies';
  /** Only the app's install in this folder is meant. */
  installDir?: string;
}

/** A gate with `each:`, `include:` and `defaults:` applied. Paths are from the repo root, and may leave it. */
export interface Gate {
  name: string;
  /** The file that declares it. */
  manifest: string;
  run: string;
  /** For a gate that takes `{files}`: the text of its commands around each. */
  withFiles?: { run: string[]; fix?: string[] };
  readOnly?: boolean;
  /** It rests on what the files among its `paths` import, and not on every app in `steps`. */
  followImports?: boolean;
  cwd: string;
  /** The gates and the whole apps under its `needs:`. */
  needs: string[];
  steps: StepNeed[];
  /** Its needs, and the apps that come before it and count among its inputs because of `steps`. */
  restsOn: string[];
  requires: string[];
  requiresEnv: string[];
  /** Variables that affect its result, and may be unset. */
  envNames?: string[];
  /** Its `paths:` as one scope. */
  paths?: Scope;
  outputs: Scope[];
  /** It comes from another repo, whose root this is; `paths` is then relative to that root. */
  foreignRoot?: string;
  commentOnly: boolean;
  env: Record<string, string>;
  dotenv: string[];
  timeout?: number;
  /** From its manifest's `defaults:`. */
  defaultTimeout?: number;
  allowFail: boolean;
  match?: string[];
  ignore?: string[];
  warn?: string;
  excerptLines?: number;
  fix?: string;
  retries: number;
  tags: string[];
  when?: string;
  manual: boolean;
  lock?: string;
}

/** The stop hook's settings, under the names that its files use. */
export interface StopSettings {
  gate_quality_checks: boolean;
  gate_uncommitted_changes: boolean;
  gate_unpushed_commits: boolean;
  gate_pr_rebase: boolean;
  base_branch_default: string;
  primary_remote?: string;
  protected_branches: string[];
  github_timeout_seconds: number;
}

/** The manifest, resolved against the repo. Plain data, so that it can be memoised. */
export interface Project {
  /** The manifest's path from the repo root; absent when there is none. */
  manifest?: string;
  /** Dependencies first. */
  apps: App[];
  gates: Gate[];
  jobs?: number;
  /** The patterns of `inert:`. */
  inert: string[];
  /** Workspace members that are neither listed nor inert. */
  unlisted: string[];
  /** Absent when the repo has no `bin/_root-tests`. */
  repoCheck?: { edited: boolean; changedEdited: boolean };
  /** The `stop:` block, as written. */
  stop?: Partial<StopSettings>;
}

export const EMPTY_PROJECT: Project = { apps: [], gates: [], inert: [], unlisted: [] };
