export interface Change {
  path: string;
  isRemoved?: boolean;
  /** Its mtime may not show the change, as after `mv`, `cp -p` or two edits in one second. */
  isHidden?: boolean;
}

/** A folder in which tools are about to run. Paths are from the repo root. */
export interface CacheSite {
  root: string;
  dir: string;
  /** The inputs that were written, added or removed since a task last ran here. */
  changes(): Change[];
  /** The files in which `tsc` notes what it has checked. */
  buildInfo(): string[];
  /** Whether this is the app's first task of the run, or the inputs' content differs from that of its last task. */
  isNew(): boolean;
  /** This folder and those under it, as far as they hold a file with one of these names. */
  folders(...names: string[]): string[];
  /** The entries of a folder whose names match. */
  list(folder: string, name?: RegExp): string[];
  /** Removes a file or folder, unless git sees something there. */
  remove(path: string): void;
  /** Removes the folders above a path, as far as they are empty. */
  prune(path: string): void;
}

/** What a tool remembers between runs, and might trust after our inputs have changed. */
export interface ToolCache {
  /** One of these is in each folder where the tool may run. One that is `*ending` may be further down. */
  markers: string[];
  /** The tool also uses this cache when it runs in a dependent. */
  servesDependents?: boolean;
  invalidate(site: CacheSite): void;
}
