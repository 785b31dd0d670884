import { digestOf } from '../model/digest.js';
import { foldersAbove, nameOf, ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { IgnoredTarget, Reach, Subject } from '../model/reach.js';
import { gitignoreTest, type PathTest } from '../model/scope.js';
import type { Entry, Scope } from '../model/snapshot.js';

/** A file that names something. One that `isShared` is configuration that several apps use, or is loaded by that. */
export interface Source {
  path: string;
  isShared: boolean;
}

/** A scope whose files have yet to be scanned, as sources of this kind. */
export interface Unscanned {
  scope: Scope;
  isShared: boolean;
}

/** What one app has been found to reach so far, less what its `inputs:` exclude. */
export class Reached {
  readonly variables = new Map<string, string>();
  readonly packages = new Set<string>();
  readonly words = new Set<string>();
  readonly programs = new Map<string, string>();
  readonly prose = new Set<string>();
  namesManifest = false;
  readonly unscanned: Unscanned[] = [];
  private readonly paths = new Map<string, [Scope, by: string]>();
  private readonly queued = new Set<string>();
  private readonly wholeFolders = new Set<string>();
  private readonly apps = new Map<string, string>();
  private readonly imported = new Set<string>();
  private readonly ignored = new Map<string, [IgnoredTarget, by: string]>();
  private readonly isExcluded: PathTest;

  constructor(private readonly app: Subject) {
    const test = gitignoreTest(app.excluded);
    this.isExcluded = (path) => app.excluded.length > 0 && !path.startsWith(`${ROOT}/`) && test(path);
  }

  private add(scope: Scope, { path: by, isShared }: Source): void {
    const key = JSON.stringify(scope);
    if (!this.paths.has(key)) this.paths.set(key, [scope, by]);
    if (!this.queued.has(key + isShared)) this.unscanned.push({ scope, isShared });
    this.queued.add(key + isShared);
  }

  addFile(path: string, source: Source): void {
    if (!this.isExcluded(path)) this.add({ path }, source);
  }

  addFolder(path: string, source: Source, regex?: string): void {
    if (this.isExcluded(`${path}/`)) return;
    if (!regex) this.wholeFolders.add(path);
    this.add({ path, regex, except: this.app.excluded.length > 0 ? this.app.excluded : undefined }, source);
  }

  addApp(other: App, source: Source, isImport = false): void {
    if (isImport) this.imported.add(other.id);
    const isNew = other !== this.app && !this.apps.has(other.id);
    if (isNew && !this.isExcluded(`${other.dir}/`)) this.apps.set(other.id, source.path);
  }

  addIgnored(target: IgnoredTarget, by: string): void {
    // A file of secrets counts anyway, and a clone is not meant to have it.
    const isNew = !nameOf(target.entry).startsWith('.env') && !this.ignored.has(target.path);
    if (isNew && !this.isExcluded(target.path)) this.ignored.set(target.path, [target, by]);
  }

  /** `files` are those of its own that count. */
  toReach(files: Entry[]): Reach {
    const own = new Set(files.map(({ path }) => path));
    const isCovered = (path: string): boolean =>
      own.has(path) || foldersAbove(path).some((folder) => this.wholeFolders.has(folder));
    return {
      files: digestOf(files),
      paths: [...this.paths.values()].filter(([{ path }]) => !isCovered(path)),
      apps: [...this.apps],
      mentioned: [...this.apps.keys()].filter((id) => !this.imported.has(id)),
      variables: [...this.variables],
      ignored: [...this.ignored.values()],
      packages: [...this.packages].join(' '),
      words: [...this.words].join(' '),
      programs: [...this.programs],
      prose: [...this.prose],
      namesManifest: this.namesManifest,
    };
  }
}
