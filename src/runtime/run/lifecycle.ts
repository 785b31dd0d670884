import { installName } from '../installed/install-record.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isWithin, nameOf, withinAny } from '../model/paths.js';
import type { Install } from '../model/project.js';
import { type Backup, removeEmptyFolders } from '../outputs/backups.js';
import { ignoredFilesAt, mayBeOutput } from '../outputs/ignored-files.js';
import { readOutput } from '../outputs/output-file.js';
import { lstatOf, namesIn } from '../state/disk.js';
import { readMemo, writeMemo } from '../state/memo.js';
import type { Sources } from './install-keys.js';
import type { RunState } from './run-state.js';

/** A generator's cache goes with what it generated, or it would not write that again. */
const CACHE = /cache|\.te?mp\b/;
/** Under `node_modules`, the folders that installers and dependencies write. */
const INSTALLERS = /^(?:[^.]|\.(?:bin|pnpm|bun|store|ignored|old|prisma|modules|package-lock|yarn))/;

interface LifecycleRecord {
  /** Absent until the scripts are known to have run on their present sources. */
  key?: string;
  /** The ignored files that they wrote, with digests. */
  generated: Record<string, string | undefined>;
  /** The sources that they write themselves. */
  rewritten: string[];
}

/** The repo's own lifecycle scripts of one install: whether they are due, and what they generated. */
export class Lifecycle {
  private readonly name: string;
  private readonly root: string;
  private record: LifecycleRecord = { generated: {}, rewritten: [] };
  private readonly keys = new Map<Sources, string>();
  private held: { backup: Backup; isEdited: boolean }[] = [];
  private sources: Sources = new Map();

  constructor(
    private readonly run: RunState,
    readonly install: Install,
  ) {
    this.root = run.workspace.repo.root;
    this.name = `${installName(install)}-scripts`;
  }

  /** Another run may have written the record before we took the lock. */
  reread(): this {
    this.record = readMemo(this.run.workspace.repo.stateDir, this.name) ?? this.record;
    return this;
  }

  private save(change: Partial<LifecycleRecord>): void {
    this.record = { ...this.record, ...change };
    writeMemo(this.run.workspace.repo.stateDir, this.name, this.record);
  }

  private contentOf(path: string): string | undefined {
    return this.run.workspace.view.files.of(`${this.root}/${path}`);
  }

  async key(): Promise<string> {
    return this.keyOf(await this.run.installKeys.sourcesOf(this.install));
  }

  private keyOf(sources: Sources): string {
    return getOrMake(this.keys, sources, () => {
      const rewritten = new Set(this.record.rewritten);
      return digestOf([this.install.scripts, [...sources].filter(([path]) => !rewritten.has(path))]);
    });
  }

  /** What a script generated before it was taken out of the manifest. */
  hasLeftovers(): boolean {
    return !this.install.scripts && Object.keys(this.record.generated).length > 0;
  }

  async isCurrent(): Promise<boolean> {
    if (!this.install.scripts) return true;
    // A build may write its outputs again, in its own way.
    const isBuilt = withinAny(this.run.workspace.project.apps.flatMap(({ outputs }) => outputs.named));
    const isIntact = ([path, content]: [string, string | undefined]): boolean =>
      CACHE.test(path) || (isBuilt(path) ? !!lstatOf(`${this.root}/${path}`) : this.contentOf(path) === content);
    return this.record.key === (await this.key()) && Object.entries(this.record.generated).every(isIntact);
  }

  /** Moves what was generated out of the way, so that the output of a deleted source does not live on. */
  async begin(): Promise<void> {
    const { workspace, producers, installKeys } = this.run;
    this.sources = await installKeys.sourcesOf(this.install);
    this.save({ key: undefined });
    for (const [path, content] of Object.entries(this.record.generated)) {
      const stats = lstatOf(`${this.root}/${path}`);
      if (!stats || stats.isDirectory() || workspace.view.snapshot.get(path)) continue;
      const isEdited = this.contentOf(path) !== content;
      const backup = producers.backups.take(path, await readOutput(`${this.root}/${path}`, stats));
      this.held.push({ backup, isEdited });
      removeEmptyFolders(`${this.root}/${path}`, this.root);
    }
  }

  /** Drops the old copies of what has been generated again. After a failure, puts the others back. */
  release(hasPassed: boolean): void {
    const { backups } = this.run.producers;
    for (const { backup, isEdited } of this.held.splice(0)) {
      const isBack = lstatOf(`${this.root}/${backup.path}`);
      if (isBack && !isEdited) backups.discard(backup);
      else if (!isBack && !hasPassed) backups.putBack(backup);
    }
  }

  private ignoredFiles(): string[] {
    const { view } = this.run.workspace;
    const entries = view.tree.ignored.map((path) => path.replace(/\/$/, ''));
    const tops = entries.flatMap((path) => {
      if (!isWithin(path, this.install.dir)) return [];
      if (nameOf(path) === 'node_modules') {
        return namesIn(`${this.root}/${path}`).flatMap((name) => (INSTALLERS.test(name) ? [] : `${path}/${name}`));
      }
      return nameOf(path) !== 'target' && (mayBeOutput(path) || /\.cache$/.test(path)) ? path : [];
    });
    const skips = (name: string): boolean => /^(?:node_modules|__pycache__|\.git|\.venv)$/.test(name);
    return [...ignoredFilesAt(this.root, view, tops, { skips }).keys()];
  }

  /**
   * Records a run that passed. `wrote` tells which files it wrote, and `isWhole` that every script has run.
   * Returns false when their sources moved meanwhile.
   */
  async end(wrote: (path: string) => boolean, isWhole: boolean): Promise<boolean> {
    if (!this.install.scripts) {
      this.save({ generated: {} });
      return true;
    }
    const sources = await this.run.installKeys.sourcesOf(this.install);
    const stoodStill = this.keyOf(this.sources) === this.keyOf(sources);
    const known = this.record.generated;
    const generated = this.ignoredFiles().filter((path) => path in known || wrote(path));
    this.record.rewritten = [...sources.keys()].filter(wrote);
    this.keys.delete(sources);
    this.save({
      generated: Object.fromEntries(generated.map((path) => [path, this.contentOf(path)])),
      key: isWhole && stoodStill ? this.keyOf(sources) : undefined,
    });
    return stoodStill;
  }
}
