import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { fromRaw } from '../git/raw-path.js';
import type { WorkingTree } from '../git/working-tree.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isNeverSource } from '../model/litter.js';
import { foldersAbove, nameOf, parentOf, ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { Subject } from '../model/reach.js';

export type Names = Map<string, 'file' | 'folder' | 'ignored'>;

/** The names in each folder of a snapshot, with those that the checkout ignores, and the app that holds each. */
export class RepoNames {
  /** Changes with what a sparse checkout leaves out. */
  readonly absent: string;
  private readonly apps: Map<string, App>;
  private readonly packages = new Map<string, App[]>();
  private readonly holders: Set<string>;
  private readonly modules = new Map<string, Map<string, string>>();
  private readonly listed = new Map<string, Names>();
  private readonly digests = new Map<string, string>();
  private readonly ignoredNames = new Map<string, Names>();
  private readonly ignoredByApp = new Map<Subject | undefined, string[]>();

  constructor(
    private readonly snapshot: LayeredSnapshot,
    tree: WorkingTree,
    apps: App[],
  ) {
    this.apps = new Map(apps.map((app) => [app.dir, app]));
    this.absent = digestOf(tree.absent);
    this.holders = new Set(apps.flatMap((app) => foldersAbove(app.dir)));
    for (const app of apps) for (const name of app.packageNames) getOrMake(this.packages, name, () => []).push(app);
    // An untracked vendor folder is passed over as an install, and a commit lacks it all the same.
    const vendored = [...tree.passedOver].map(fromRaw).filter((path) => nameOf(path) === 'vendor');
    for (const entry of [...tree.ignored, ...vendored]) {
      const path = entry.replace(/\/$/, '');
      if (path.split('/').some(isNeverSource)) continue;
      getOrMake(this.ignoredByApp, this.ownerOf(parentOf(path)), () => []).push(path);
      for (const at of [path, ...foldersAbove(path).slice(0, -1)]) {
        getOrMake(this.ignoredNames, parentOf(at), () => new Map()).set(nameOf(at), at === path ? 'ignored' : 'folder');
      }
    }
  }

  /** The innermost app that holds the path. */
  ownerOf(path: string): App | undefined {
    let at = path;
    while (at !== ROOT && !this.apps.has(at)) at = parentOf(at);
    return this.apps.get(at);
  }

  /** The ignored files and folders that may be sources, in an app or outside them all. */
  ignoredIn(app: Subject | undefined): string[] {
    return this.ignoredByApp.get(app) ?? [];
  }

  appsNamed(name: string): App[] {
    return this.packages.get(name) ?? [];
  }

  /** Whether an app lies under the folder. */
  holdsApps(folder: string): boolean {
    return this.holders.has(folder);
  }

  /** The folder of each top-level module of the apps that share the install in `dir`. */
  modulesOf(dir: string): Map<string, string> {
    return getOrMake(this.modules, dir, () => {
      const sharing = [...this.apps.values()].filter((app) => app.installs.some((install) => install.dir === dir));
      const folders = sharing.flatMap((app) => app.moduleFolders);
      const modulesIn = (folder: string): [string, string][] =>
        this.snapshot.children(folder).map(([name]) => [name.replace(/\.(?:py|rb)$/, ''), folder]);
      return new Map(folders.flatMap(modulesIn));
    });
  }

  digestOfModules(dir: string): string {
    return getOrMake(this.digests, `/${dir}`, () => digestOf([...this.modulesOf(dir)]));
  }

  in(folder: string): Names {
    return getOrMake(
      this.listed,
      folder,
      () => new Map([...(this.ignoredNames.get(folder) ?? []), ...this.snapshot.children(folder)]),
    );
  }

  digestOf(folder: string): string {
    return getOrMake(this.digests, folder, () => digestOf([...this.in(folder)]));
  }
}
