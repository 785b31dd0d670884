import { cpSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Repo } from '../git/repo.js';
import { isWithin } from '../model/paths.js';
import { codeOf } from '../model/user-error.js';
import { newBackupFolder } from '../state/backup-folder.js';
import { lstatOf } from '../state/disk.js';
import { isSameOutput, type OutputFile, readOutput } from './output-file.js';

/** Removes the folders that a removal has left empty, up to but without `top`. */
export function removeEmptyFolders(path: string, top: string): void {
  try {
    for (let folder = dirname(path); folder !== top && isWithin(folder, top); folder = dirname(folder))
      rmdirSync(folder);
  } catch {
    // This one holds something else.
  }
}

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    // In a container, an output folder is often a volume of its own.
    if (codeOf(error) !== 'EXDEV') throw error;
    cpSync(from, to, { verbatimSymlinks: true, preserveTimestamps: true });
    rmSync(from);
  }
}

export interface Backup {
  path: string;
  copy: string;
  file: OutputFile;
}

/** Files that were in the way of a producer's outputs, and that we cannot make again. */
export class Backups {
  private readonly held = new Set<Backup>();
  private readonly folder: string;

  constructor(private readonly repo: Repo) {
    this.folder = newBackupFolder(repo.stateDir);
  }

  take(path: string, file: OutputFile): Backup {
    let copy = `${this.folder}/${path}`;
    while (lstatOf(copy)) copy += '~';
    move(`${this.repo.root}/${path}`, copy);
    const backup = { path, copy, file };
    this.held.add(backup);
    return backup;
  }

  discard(backup: Backup): void {
    rmSync(backup.copy, { force: true });
    removeEmptyFolders(backup.copy, this.repo.stateDir);
    this.held.delete(backup);
  }

  putBack(backup: Backup): void {
    move(backup.copy, `${this.repo.root}/${backup.path}`);
    this.discard(backup);
  }

  /** Drops the copies of files that the run has made again, byte for byte. Returns the others. */
  async settle(): Promise<{ path: string; copy: string }[]> {
    for (const backup of this.held) {
      const path = `${this.repo.root}/${backup.path}`;
      const stats = lstatOf(path);
      if (stats && !stats.isDirectory() && isSameOutput(await readOutput(path, stats), backup.file))
        this.discard(backup);
    }
    return [...this.held].map(({ path, copy }) => ({ path, copy }));
  }
}
