import { type FSWatcher, watch } from 'node:fs';
import { diskPath, type RawPath } from '../git/raw-path.js';
import { skippedPaths, walkScope } from '../git/walk-scope.js';
import type { WorkingTree } from '../git/working-tree.js';
import { TOOL_FOLDERS } from '../model/layout.js';
import { inDir, isWithin, nameOf, parentOf, ROOT } from '../model/paths.js';
import { codeOf } from '../model/user-error.js';
import { lstatOf } from '../state/disk.js';

const POLL_MS = 1000;

/**
 * Hears writes in the folders that git does not ignore. Node's recursive watch would also follow every installed
 * package, and on Linux run out of watches.
 */
export class FolderWatch {
  /** The paths that were written since the owner last cleared this. */
  readonly heard = new Set<RawPath>();
  private readonly watchers = new Map<RawPath, FSWatcher>();
  private ignored = new Set<RawPath>();
  private foldersChanged = true;
  private isDeaf = false;
  private hasNews = false;
  private wake = (): void => {};

  constructor(private readonly root: string) {}

  private drop(isGone: (folder: RawPath) => boolean): void {
    for (const [folder, watcher] of this.watchers) {
      if (!isGone(folder)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }

  private hear(path: RawPath): void {
    if (this.ignored.has(path) || nameOf(path) === '.git') return;
    const wasFolder = this.watchers.has(path);
    // A watch stays with a folder that is moved or deleted, and knows nothing of one that takes its place.
    if (wasFolder) this.drop((folder) => isWithin(folder, path));
    this.foldersChanged ||=
      wasFolder || nameOf(path) === '.gitignore' || !!lstatOf(diskPath(this.root, path))?.isDirectory();
    this.heard.add(path);
    this.hasNews = true;
    this.wake();
  }

  private noteRefusal(error: unknown): void {
    this.isDeaf ||= codeOf(error) !== 'ENOENT';
  }

  private add(folder: RawPath): void {
    try {
      const listener = (_: string, name: string | null): void => this.hear(name ? inDir(folder, name) : folder);
      const watcher = watch(diskPath(this.root, folder), { encoding: 'latin1' }, listener);
      // macOS reports that it has no watches left here, and Linux by throwing.
      watcher.on('error', (error) => {
        this.noteRefusal(error);
        this.hear(folder);
      });
      this.watchers.set(folder, watcher);
      // Something may have been written there since git looked.
      this.hasNews = true;
    } catch (error) {
      this.noteRefusal(error);
    }
  }

  /** Brings the watches in line with a fresh look at the checkout. */
  follow(tree: WorkingTree): void {
    this.ignored = skippedPaths(tree);
    if (!this.foldersChanged || this.isDeaf) return;
    this.foldersChanged = false;
    const folders = new Set<RawPath>();
    walkScope(this.root, tree, { path: ROOT }, (path, stats) => {
      // An install that began after git looked is not known to be ignored yet.
      const isInstall = TOOL_FOLDERS.includes(nameOf(path)) && stats.ctimeMs > tree.startedAt;
      this.foldersChanged ||= isInstall;
      if (stats.isDirectory() && (path === ROOT || folders.has(parentOf(path))) && !isInstall) folders.add(path);
      return true;
    });
    this.drop((folder) => !folders.has(folder));
    for (const folder of folders) if (!this.watchers.has(folder)) this.add(folder);
    this.hasNews ||= this.foldersChanged;
  }

  /** Resolves when it is worth asking git again, or after `mostMs`. Where the system has no watches left, it polls. */
  async news(mostMs = 2 ** 30): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      timer = setTimeout(resolve, this.hasNews ? 0 : Math.min(mostMs, this.isDeaf ? POLL_MS : mostMs));
    });
    clearTimeout(timer);
    this.hasNews = false;
  }
}
