import type { App } from './project.js';
import type { Scope } from './snapshot.js';

/** An app, or another check whose scripts are scanned. */
export type Subject = Pick<
  App,
  'id' | 'dir' | 'inputs' | 'stacks' | 'installs' | 'moduleFolders' | 'excluded' | 'needs' | 'cycle'
> & {
  /** Its `paths:` say what data it reads, so only code is followed. */
  followsCodeOnly?: boolean;
};

/** Something that an app reaches, with the file that names it. */
export type Named<T> = [what: T, by: string];

/** A file or folder that git does not see, and that an app loads. */
export interface IgnoredTarget {
  /** As it is imported, so perhaps without its extension. */
  path: string;
  /** The ignored file or folder that holds it. */
  entry: string;
}

/** What the text of an app's files names, and the text of those files in turn. */
export interface Reach {
  /** A digest of an app's own files that count. */
  files: string;
  paths: Named<Scope>[];
  /** The ids of other apps. */
  apps: Named<string>[];
  /** Those of them that it does not import, but only names a path in. */
  mentioned: string[];
  /** A name that ends in `*` is a prefix. */
  variables: Named<string>[];
  ignored: Named<IgnoredTarget>[];
  /** The top-level names of what it imports from outside the repo, with a space between them. */
  packages: string;
  /** The words of its settings and scripts that could name a package, in the same form. */
  words: string;
  /** The programs on PATH that its steps and tests may start. */
  programs: Named<string>[];
  /** Its own prose that is named, and the folders of it that are. */
  prose: string[];
  /** Its code or its scripts may read what a package's manifest says. */
  namesManifest: boolean;
}

/** An app's own steps rest on all of it. Its dependents do not rest on its tests or its Markdown. */
export type Side = 'own' | 'dependents';

export type AppReach = Record<Side, Reach>;

/** The kind of manifest that `namesManifest` is about. */
export function isPackageManifest(path: string): boolean {
  return /(?:^|\/)(?:package|jsr|deno)\.json$/.test(path);
}
