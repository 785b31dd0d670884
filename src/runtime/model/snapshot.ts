/** One path as git would commit it. */
export interface Entry {
  path: string;
  /** `100644`, `100755`, `120000` (a link) or `160000` (a submodule). */
  mode: string;
  /** The blob id. */
  id: string;
}

/** A part of the repo: one file or folder, narrowed by the optional fields. */
export interface Scope {
  path: string;
  /** Files and folders inside `path` to leave out. */
  without?: string[];
  /** Only the files directly in `path`. */
  shallow?: boolean;
  /** Gitignore-style patterns, relative to the root. A file must match. */
  only?: string[];
  /** Gitignore-style patterns, relative to the root. A file must not match. */
  except?: string[];
  /** The same, except for the files whose paths match the regular expression `unless`. */
  inert?: { patterns: string[]; unless: string };
  /** The source of a regular expression that a file's path must match. */
  regex?: string;
  /** Files that git ignores count too. */
  ignoredToo?: boolean;
  /** For the scan: `config` is in a folder above an app, and `opaque` is not scanned. */
  role?: 'config' | 'opaque';
}

/** Paths with mode and blob id, from the disk, an index or a commit. */
export interface Snapshot {
  get(path: string): Entry | undefined;
  entries(scope: Scope): Entry[];
  /** The names directly in a folder. */
  children(folder: string): [name: string, kind: 'file' | 'folder'][];
  /** The same for the same entries, wherever they came from. Undefined when the scope holds nothing. */
  digest(scope: Scope): string | undefined;
  /** The entries whose last path segment is one of `names`. */
  named(names: string[]): Entry[];
  links(): Entry[];
  /** The paths whose entries differ from those of another snapshot of this checkout. */
  differences(other: Snapshot): string[];
}

/** Content small enough to store: a commit, and `mode id` (or null, for deleted) of each path that differs from it. */
export interface Revision {
  commit: string | null;
  changes: Record<string, string | null>;
}
