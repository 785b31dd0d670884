import { cpSync, renameSync } from 'node:fs';
import { installName } from '../installed/install-record.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isWithin, nameOf, parentOf, withinAny } from '../model/paths.js';
import type { Install } from '../model/project.js';
import { type Backup, removeEmptyFolders } from '../outputs/backups.js';
import { ignoredFilesAt, mayBeOutput } from '../outputs/ignored-files.js';
import { type OutputFile, readOutput } from '../outputs/output-file.js';
import { lstatOf, namesIn } from '../state/disk.js';
import { readMemo, writeMemo } from '../state/memo.js';
import type { Sources } from './install-keys.js';
import type { RunState } from './run-state.js';
import { afterRun, CACHE, isScriptsOwn, type ScriptOutput } from './script-outputs.js';

/** Under `node_modules`, the folders that installers and dependencies write. */
const INSTALLERS = /^(?:[^.]|\.(?:bin|pnpm|bun|store|ignored|old|prisma|modules|package-lock|yarn))/;

interface LifecycleRecord {
  /** Absent until the scripts are known to have run on their present sources. */
  key?: string;
  /** The ignored files that were written while they ran. */
  generated: Record<string, ScriptOutput>;
  /** The paths of their sources, and their texts, at the last run. */
  origins?: string[];
  /** The sources that they write themselves. */
  rewritten: string[];
}

/** The repo's own lifecycle scripts of one install: whether they are due, and what they generated. */
export class Lifecycle {
  private readonly name: string;
  private readonly root: string;
  private record: LifecycleRecord = { generated: {}, rewritten: [] };
  private readonly keys = new Map<Sources, string>();
  private held: { backup: Backup; content?: string; isMoved: boolean }[] = [];
  private sources: Sources = new Map();
  private hasRun = false;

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
    if (this.run.isForced && !this.hasRun) return false;
    // A build may write its outputs again, in its own way.
    const isBuilt = withinAny(this.run.workspace.project.apps.flatMap(({ outputs }) => outputs.named));
    const isIntact = ([path, { content, isEdited }]: [string, ScriptOutput]): boolean =>
      CACHE.test(path) ||
      (isEdited || isBuilt(path) ? !!lstatOf(`${this.root}/${path}`) : this.contentOf(path) === content);
    return this.record.key === (await this.key()) && Object.entries(this.record.generated).every(isIntact);
  }

  private originsOf(sources: Sources): string[] {
    return [...sources.keys(), ...(this.install.scripts ?? []).map(digestOf)];
  }

  private isInIgnoredFolder(path: string): boolean {
    return !this.run.workspace.view.snapshot.digest({ path: parentOf(path) });
  }

  /** The file itself is not touched, or it would seem to have been written during the run. */
  private backUpInPlace(path: string, file: OutputFile): Backup {
    const suffix = `.${process.pid}.edited`;
    cpSync(`${this.root}/${path}`, `${this.root}/${path}${suffix}`, { verbatimSymlinks: true });
    const backup = this.run.producers.backups.take(path + suffix, file);
    let copy = backup.copy.replace(suffix, '');
    while (lstatOf(copy)) copy += '~';
    renameSync(backup.copy, copy);
    return Object.assign(backup, { path, copy });
  }

  /**
   * Moves what was surely generated out of the way, so that the output of a deleted source does not live on.
   * Any other file stays where it is. An edited one is backed up, since a script may overwrite it.
   */
  async begin(): Promise<void> {
    const { workspace, producers, installKeys } = this.run;
    this.sources = await installKeys.sourcesOf(this.install);
    const origins = new Set(this.originsOf(this.sources));
    const gone = this.record.origins?.filter((origin) => !origins.has(origin)) ?? [];
    for (const [path, output] of Object.entries(this.record.generated)) {
      const file = `${this.root}/${path}`;
      const stats = lstatOf(file);
      if (!stats || stats.isDirectory() || workspace.view.snapshot.get(path)) continue;
      const content = this.contentOf(path);
      output.isEdited = content !== output.content;
      const isMoved = isScriptsOwn(path, output, this.isInIgnoredFolder(path), gone);
      if (!isMoved && !output.isEdited) continue;
      const old = await readOutput(file, stats);
      const backup = isMoved ? producers.backups.take(path, old) : this.backUpInPlace(path, old);
      this.held.push({ backup, content, isMoved });
      removeEmptyFolders(file, this.root);
    }
    this.save({ key: undefined });
  }

  /** Drops the old copies of what has been generated again. After a failure, puts the others back. */
  release(hasPassed: boolean): void {
    const { backups } = this.run.producers;
    for (const { backup, content, isMoved } of this.held.splice(0)) {
      const { path } = backup;
      const output = this.record.generated[path];
      if (!isMoved) {
        if (this.contentOf(path) === content) backups.discard(backup);
      } else if (lstatOf(`${this.root}/${path}`)) {
        if (!output?.isEdited) backups.discard(backup);
        // What a failed script wrote is no edit.
        if (output) Object.assign(output, { content: this.contentOf(path), isEdited: false });
      } else if (!hasPassed) backups.putBack(backup);
    }
    this.save({});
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
    const files = this.ignoredFiles();
    const written = new Set(files.filter(wrote));
    const counts = new Map<string, number>();
    for (const folder of [...written].map(parentOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
    const outputOf = (path: string): ScriptOutput =>
      afterRun(path, known[path], {
        content: this.contentOf(path),
        wasWritten: written.has(path),
        hasSiblings: (counts.get(parentOf(path)) ?? 0) > 1 && this.isInIgnoredFolder(path),
      });
    const generated = files.filter((path) => path in known || written.has(path));
    this.record.rewritten = [...sources.keys()].filter(wrote);
    this.keys.delete(sources);
    this.hasRun = true;
    this.save({
      generated: Object.fromEntries(generated.map((path) => [path, outputOf(path)])),
      origins: this.originsOf(sources),
      key: isWhole && stoodStill ? this.keyOf(sources) : undefined,
    });
    return stoodStill;
  }
}
