import { appendFileSync, chmodSync, constants, copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { cacheFolders } from '../cache/store.js';
import type { Repo } from '../git/repo.js';
import { digestOf } from '../model/digest.js';
import { positiveVariable } from '../model/numbers.js';
import { chunksOf, namesIn, statOf, tryRead } from '../state/disk.js';
import { seal, unseal } from '../state/memo.js';
import { tryRemove } from '../state/remove.js';
import { touch } from '../state/touch.js';
import { replaceWhole, writeWhole } from '../state/write-whole.js';
import { hashOf, isSameOutput, type OutputFile, type OutputFiles } from './output-file.js';

const VERSION = 'outputs 2';
const DEFAULT_LIMIT_MB = 2048;
/** Pruning leaves this share free, and is next due when that much has been added. */
const SLACK = 0.125;
const BLOCK_BYTES = 4096;

/** The outputs of one cache key. The files' contents are stored apart, each once, under its hash. */
export interface Entry {
  roots: string[];
  files: OutputFiles;
  /** Those that hold nothing. */
  folders: string[];
}

function blocksFor(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}

/**
 * Outputs by cache key, shared by worktrees. It takes no lock: every file appears whole or not at all, and one that is
 * missing or damaged makes its entry a miss. The files that were used longest ago go first.
 */
export class OutputStore {
  private readonly folders: string[];

  constructor(private readonly repo: Repo) {
    this.folders = cacheFolders(repo, 'outputs');
  }

  /** Outputs that hold the checkout's path are kept for that checkout alone. */
  private entryName(check: string, key: string, isBound: boolean): string {
    return `entry-${digestOf([check, key, isBound && this.repo.root])}`;
  }

  /** Whether the content is stored, undamaged. It then counts as used. */
  private async holds(folder: string, hash: string): Promise<boolean> {
    const path = `${folder}/${hash}`;
    if (!statOf(path) || (await hashOf(chunksOf(path)).catch(() => '')) !== hash) return false;
    touch(path);
    return true;
  }

  /** The entry, with a function that writes one of its files into the checkout. Those `onDisk` has are not verified. */
  async open(
    check: string,
    key: string,
    onDisk: OutputFiles,
  ): Promise<(Entry & { restore(path: string): void }) | undefined> {
    for (const folder of this.folders) {
      const paths = [true, false].map((isBound) => `${folder}/${this.entryName(check, key, isBound)}`);
      const path = paths.find((one) => statOf(one));
      const content = path && unseal(path, VERSION);
      if (!content) continue;
      const entry: Entry = JSON.parse(content.toString());
      for (const [name, file] of Object.entries(entry.files)) {
        const isNeeded = file.link === undefined && !isSameOutput(onDisk[name], file);
        if (isNeeded && !(await this.holds(folder, file.hash))) return undefined;
      }
      touch(path);
      return { ...entry, restore: (name) => this.restore(folder, name, entry.files[name] as OutputFile) };
    }
    return undefined;
  }

  private restore(folder: string, name: string, { hash, mode, link }: OutputFile): void {
    const path = `${this.repo.root}/${name}`;
    mkdirSync(dirname(path), { recursive: true });
    if (link !== undefined) symlinkSync(link, path);
    else {
      copyFileSync(`${folder}/${hash}`, path, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      chmodSync(path, mode);
      // Some systems copy the time too, and a tool that goes by times would then take the file for out of date.
      touch(path);
    }
  }

  private async saveIn(folder: string, name: string, entry: Entry, limit: number): Promise<void> {
    const sealed = seal(Buffer.from(JSON.stringify(entry)), VERSION);
    const sources = new Map(Object.entries(entry.files).map(([path, file]) => [file.link ? '' : file.hash, path]));
    sources.delete('');
    const sizeOf = (hash: string): number => blocksFor(statOf(`${this.repo.root}/${sources.get(hash)}`)?.size ?? 0);
    const sum = (hashes: string[]): number => hashes.reduce((bytes, hash) => bytes + sizeOf(hash), 0);
    // It would push out everything else.
    if (sum([...sources.keys()]) > limit / 2) return;
    const missing: string[] = [];
    for (const hash of sources.keys()) if (!(await this.holds(folder, hash))) missing.push(hash);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Counted first, so that what a killed run leaves behind is counted too.
    appendFileSync(`${folder}/added`, `${sum(missing) + blocksFor(sealed.length)}\n`);
    for (const hash of missing) {
      const path = `${this.repo.root}/${sources.get(hash)}`;
      replaceWhole(`${folder}/${hash}`, (draft) => copyFileSync(path, draft, constants.COPYFILE_FICLONE));
      touch(`${folder}/${hash}`);
    }
    writeWhole(`${folder}/${name}`, sealed);
    const added = (tryRead(`${folder}/added`) ?? '').split('\n').reduce((bytes, line) => bytes + Number(line), 0);
    if (!(added <= limit * SLACK)) prune(folder, limit * (1 - SLACK));
  }

  /** Copies the entry's files out of the checkout, into the first folder that takes them. */
  async save(check: string, key: string, entry: Entry, isBound: boolean): Promise<void> {
    const limit = (positiveVariable('SNUFF_OUTPUTS_MB') ?? DEFAULT_LIMIT_MB) * 2 ** 20;
    for (const folder of this.folders) {
      try {
        await this.saveIn(folder, this.entryName(check, key, isBound), entry, limit);
        return;
      } catch {
        // It is only a cache. The outputs are built again when they are next needed.
      }
    }
  }
}

function prune(folder: string, limit: number): void {
  tryRemove(`${folder}/added`);
  const files = namesIn(folder).flatMap((name) => {
    const stats = statOf(`${folder}/${name}`);
    return stats && name !== 'added' ? { name, usedAt: stats.mtimeMs, bytes: blocksFor(stats.size) } : [];
  });
  let kept = 0;
  for (const { name, bytes } of files.sort((a, b) => b.usedAt - a.usedAt)) {
    kept += bytes;
    if (kept > limit) tryRemove(`${folder}/${name}`);
  }
}
