import { mkdirSync, rmSync } from 'node:fs';
import type { Workspace } from '../fingerprint/workspace.js';
import { digestOf } from '../model/digest.js';
import { withinAny } from '../model/paths.js';
import { lstatOf } from '../state/disk.js';
import { stampOf } from '../state/stamp.js';
import { type Backup, type Backups, removeEmptyFolders } from './backups.js';
import { findOutputs, hintedRoots, namedRoots, type Producer, type ProducerRun } from './find-outputs.js';
import { emptyFoldersAt, ignoredFilesAt, isBuildInfo } from './ignored-files.js';
import {
  emptyLedger,
  isIntact,
  type Ledger,
  mayBuildOn,
  readLedger,
  readOutputs,
  removeLedger,
  type Sources,
  sourcesToKeep,
  stampAt,
  writeLedger,
} from './ledger.js';
import { isSameOutput, type OutputFiles, readOutput } from './output-file.js';
import { secretValues } from './secrets.js';
import type { OutputStore } from './store.js';

/** A run of a producer that has begun. */
export interface Build {
  sources: () => Sources;
  run: Omit<ProducerRun, 'isContested'>;
  /** It starts from the outputs of the last run. */
  isIncremental: boolean;
  /** The roots that an earlier run here was seen to make. */
  provenRoots: string[];
  /** What was moved out of its way, and whether a recorded run had written it. */
  moved: Map<Backup, boolean>;
}

/** What a run left, ready to be kept under a cache key. */
export interface Built {
  ledger: Ledger;
  holdsCheckoutPath: boolean;
  holdsSecret: boolean;
  /** It wrote into a folder that holds older files too, so it has to run again without them. */
  hasLeftovers: boolean;
}

/** The outputs that have been written or removed since they were provided, and those that now hold other bytes. */
export interface Disturbance {
  written: string[];
  changed: string[];
}

/** The outputs of one producer in this checkout. Call it only while holding the producer's lock. */
export class Outputs {
  private ledger: Ledger | undefined;
  /** This run has made the disk hold the outputs of a key, and nothing else. */
  private isProvided = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly check: string,
    private readonly producer: Producer,
    private readonly store: OutputStore,
    private readonly backups: Backups,
  ) {}

  private get root(): string {
    return this.workspace.repo.root;
  }

  get size(): number {
    return Object.keys(this.ledger?.files ?? {}).length;
  }

  private hintedRoots(): string[] {
    return hintedRoots(this.root, this.workspace.view, this.producer);
  }

  private read(roots: string[]): Promise<OutputFiles> {
    return readOutputs(this.root, this.workspace.view, roots, this.ledger);
  }

  /** Another run may have built since this one last looked. */
  private async reload(): Promise<{ onDisk: OutputFiles; intactKey?: string }> {
    const ledger = readLedger(this.workspace.repo, this.check);
    this.ledger = ledger;
    const onDisk = await this.read(ledger?.roots ?? []);
    return { onDisk, intactKey: ledger && isIntact(this.root, ledger, onDisk) ? ledger.key : undefined };
  }

  private note(ledger: Ledger): void {
    this.ledger = ledger;
    this.workspace.generated.noteOutputs(this.check, ledger.roots);
    writeLedger(this.workspace.repo, this.check, ledger);
  }

  private stamped(files: OutputFiles): Pick<Ledger, 'at' | 'files'> {
    const entries = Object.entries(files).map(([path, file]) => [path, { ...file, stamp: stampAt(this.root, path) }]);
    return { at: Date.now(), files: Object.fromEntries(entries) };
  }

  private isRecorded(path: string, onDisk: OutputFiles): boolean {
    return isBuildInfo(path) || isSameOutput(this.ledger?.files[path], onDisk[path]);
  }

  /** Removes the files. One that is not surely a recorded run's, and under a root that is surely ours, is backed up. */
  private evict(paths: string[], onDisk: OutputFiles, storedRoots: string[] = []): Backup[] {
    if (paths.length === 0) return [];
    const isSure = withinAny([...storedRoots, ...this.hintedRoots()]);
    return paths.flatMap((path) => {
      const isOurs = this.isRecorded(path, onDisk) && isSure(path);
      if (isOurs) rmSync(`${this.root}/${path}`, { force: true });
      const backup = isOurs ? [] : this.backups.take(path, onDisk[path] as OutputFiles[string]);
      removeEmptyFolders(`${this.root}/${path}`, this.root);
      return backup;
    });
  }

  /**
   * Makes the disk hold the outputs of `key` without building. Undefined when that cannot be done. `builtAs` is the key
   * of a run that read the same, and so made the same.
   */
  async provide(key: string, sources: () => Sources, builtAs = key): Promise<'current' | 'restored' | undefined> {
    const { onDisk: known, intactKey } = await this.reload();
    if (this.ledger && intactKey && [intactKey, this.ledger.builtAs].includes(builtAs)) {
      const { files } = this.ledger;
      const hadToRead = Object.keys(files).some((path) => known[path] !== files[path]);
      if (intactKey !== key) this.note({ ...this.ledger, key, builtAs });
      if (hadToRead) this.note({ ...this.ledger, ...this.stamped(files) });
      this.isProvided = true;
      return 'current';
    }
    const entry = await this.store.open(this.check, builtAs, known);
    const wanted = entry?.files ?? {};
    if (!entry || Object.keys(wanted).some((path) => this.workspace.view.snapshot.get(path))) return undefined;
    const onDisk = await this.read([...new Set([...(this.ledger?.roots ?? []), ...entry.roots])]);
    const isWrong = (path: string): boolean => !isSameOutput(onDisk[path], wanted[path]);
    this.evict(Object.keys(onDisk).filter(isWrong), onDisk, entry.roots);
    // Build info comes last, so that it is not older than what it describes.
    const missing = Object.keys(wanted).filter(isWrong);
    try {
      for (const folder of entry.folders) mkdirSync(`${this.root}/${folder}`, { recursive: true });
      for (const path of missing.sort((a, b) => Number(isBuildInfo(a)) - Number(isBuildInfo(b)))) entry.restore(path);
    } catch {
      // Another run has pruned the entry under us.
      return undefined;
    }
    this.note({
      ...emptyLedger(),
      madeFrom: sourcesToKeep(wanted, sources),
      key,
      builtAs,
      roots: entry.roots,
      ...this.stamped(wanted),
    });
    this.isProvided = true;
    return 'restored';
  }

  /** Readies the disk for a run, which gets the old outputs only if they are intact and it can build on them. */
  async beginBuild(sources: () => Sources, isForced: boolean): Promise<Build> {
    const { intactKey } = await this.reload();
    const last = this.ledger;
    const isIncremental = !!last && intactKey !== undefined && !isForced && mayBuildOn(this.root, last, sources);
    const named = isIncremental ? [] : namedRoots(this.root, this.workspace.view, this.producer);
    const given = [...new Set([...(last?.roots ?? []), ...named])];
    const before = await this.read(given);
    const recorded = new Set(Object.keys(before).filter((path) => this.isRecorded(path, before)));
    const evicted = Object.keys(before).filter((path) => !isIncremental || !recorded.has(path));
    const moved = new Map(this.evict(evicted, before).map((backup) => [backup, recorded.has(backup.path)]));
    const provenRoots = last?.roots ?? [];
    // Should this run be killed, what is there is no longer taken for the outputs of any key.
    this.note({ ...emptyLedger(), roots: provenRoots, files: last?.files ?? {} });
    return { sources, isIncremental, provenRoots, moved, run: { startedAt: Date.now(), roots: given } };
  }

  /** Notes what the run wrote. `isContested` tells whether another task may have written a path meanwhile. */
  async endBuild(build: Build, passed: boolean, isContested: ProducerRun['isContested']): Promise<Built> {
    const { root, backups } = this;
    const { view } = this.workspace;
    for (const [backup, wasRecorded] of passed ? [] : build.moved) {
      if (wasRecorded && !lstatOf(`${root}/${backup.path}`)) backups.putBack(backup);
    }
    const found = findOutputs(root, view, this.producer, { ...build.run, isContested });
    const roots = found.roots.filter((path) => ignoredFilesAt(root, view, [path], { most: 1 }).size > 0);
    const [isMadeNow, wasMadeBefore] = [withinAny(roots), withinAny(build.provenRoots)];
    for (const [backup, wasRecorded] of build.moved) {
      if (isMadeNow(backup.path) && wasRecorded) backups.discard(backup);
      // A manifest names the folder, but something other than this build makes it.
      if (!isMadeNow(backup.path) && !wasMadeBefore(backup.path)) backups.putBack(backup);
    }
    const held = new Set<string>();
    const needles = [root, ...secretValues()];
    const files: OutputFiles = {};
    for (const [path, stats] of ignoredFilesAt(root, view, roots)) {
      files[path] = await readOutput(`${root}/${path}`, stats, needles, (needle) => held.add(needle));
    }
    for (const path of found.leftovers) delete files[path];
    const unclear = Object.fromEntries([...found.unclear].map(([path, stats]) => [path, stampOf(stats)]));
    const ledger = {
      ...emptyLedger(),
      madeFrom: this.producer.remembers && roots.length > 0 ? build.sources() : sourcesToKeep(files, build.sources),
      roots,
      ...this.stamped(files),
      unclear,
    };
    this.note(ledger);
    const holdsCheckoutPath = held.delete(root);
    return { ledger, holdsCheckoutPath, holdsSecret: held.size > 0, hasLeftovers: found.leftovers.length > 0 };
  }

  /** For a run that passed on inputs that stood still. Unless `mayStore`, only the digests of its outputs are kept. */
  async keep({ ledger, holdsCheckoutPath, holdsSecret }: Built, key: string, mayStore: boolean): Promise<void> {
    // The lock may have been given up since, and another run may have built.
    if (readLedger(this.workspace.repo, this.check)?.at !== ledger.at) return;
    this.note({ ...ledger, key });
    this.isProvided = true;
    // With no outputs that we can see, it may have written where we cannot, so each checkout runs it itself.
    const isWhole = ledger.roots.length > 0 && Object.keys(ledger.unclear).length === 0;
    if (isWhole && mayStore && !holdsSecret) {
      const { roots, files } = ledger;
      await this.store.save(
        this.check,
        key,
        { roots, files, folders: emptyFoldersAt(this.root, roots) },
        holdsCheckoutPath,
      );
    }
  }

  /** For a build that no longer makes anything: what it once made must not pass for the outputs of its sources. */
  async retire(): Promise<void> {
    const { onDisk } = await this.reload();
    if (!this.ledger) return;
    const recorded = Object.keys(onDisk).filter((path) => this.isRecorded(path, onDisk));
    this.evict(recorded, onDisk);
    removeLedger(this.workspace.repo, this.check);
  }

  /** Undefined when the disk holds the outputs of `key`. Otherwise a digest of what it holds. */
  async staleState(key: string): Promise<string | undefined> {
    const { intactKey } = await this.reload();
    if (intactKey === key) return undefined;
    const { roots = [], unclear = {}, key: builtFor } = this.ledger ?? {};
    const paths = ignoredFilesAt(this.root, this.workspace.view, [...roots, ...this.hintedRoots()]).keys();
    return digestOf([builtFor, [...paths, ...Object.keys(unclear)].map((path) => path + stampAt(this.root, path))]);
  }

  async disturbed(): Promise<Disturbance> {
    const files = Object.entries(this.ledger?.files ?? {});
    const written = files.flatMap(([path, { stamp }]) => (stampAt(this.root, path) === stamp ? [] : path));
    const now = await this.read(written);
    // Another program may go on writing the unclear ones, so only their removal counts.
    const gone = Object.keys(this.ledger?.unclear ?? {}).filter((path) => !stampAt(this.root, path));
    const isChanged = (path: string): boolean => !isSameOutput(now[path], this.ledger?.files[path]);
    return { written: [...written, ...gone], changed: written.filter((path) => !isBuildInfo(path) && isChanged(path)) };
  }

  /** At the end of a run: what has appeared among the outputs meanwhile was most likely written by its other tasks. */
  admitGuests(): void {
    const { ledger } = this;
    if (!ledger || !this.isProvided) return;
    const paths = [...ignoredFilesAt(this.root, this.workspace.view, ledger.roots).keys()];
    const guests = paths.filter((path) => !ledger.files[path]).map((path) => [path, stampAt(this.root, path)]);
    if (guests.length === 0 || readLedger(this.workspace.repo, this.check)?.at !== ledger.at) return;
    this.note({ ...ledger, guests: Object.fromEntries(guests) });
  }
}
