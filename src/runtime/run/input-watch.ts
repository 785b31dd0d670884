import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { diskPath, fromRaw, type RawPath, toRaw } from '../git/raw-path.js';
import { walkScope } from '../git/walk-scope.js';
import type { Inputs } from '../model/check.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Scope } from '../model/snapshot.js';
import { lstatOf, statOf } from '../state/disk.js';
import { CLOCK_TICK_MS, settledBefore, stampOf } from '../state/stamp.js';

/** A scope, or the path of one file that git does not see. */
export type Watched = Scope | string;

const FOLDER = 0;
const FILES_PER_MS = 200;
const FREE_MS = 0.5;
const LOOKING_SHARE = 0.05;

interface Trail {
  marks: Map<RawPath, number>;
  /** The ctime of each folder, which moves when a name in it comes or goes, even an ignored one. */
  folders: Map<RawPath, number>;
  /** Something was written so close to git's look that git may have missed it. */
  unsure: boolean;
  moves: { path: string; at: number }[];
  /** When it was last held against the disk, by `performance.now()`. */
  lookedAt: number;
}

/** A file's stamp as one number, which is quicker to keep and compare. A folder moves only when its names do. */
function markOf(stats: Stats | undefined): number {
  return !stats || stats.isDirectory() ? FOLDER : stats.ctimeMs + stats.ino + stats.size;
}

/**
 * Notices inputs that move while steps run, even if they are put back, and keeps the workspace's view in step with
 * them. It asks git only when something moved.
 */
export class InputWatch {
  /** Counts the looks that found something. */
  clock = 0;
  private readonly trails = new Map<string, Trail>();
  private readonly keys = new WeakMap<Scope, string>();
  private targets = {
    view: undefined as View | undefined,
    direct: new Map<Inputs, Watched[]>(),
    all: new Map<Inputs, Watched[]>(),
  };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly workspace: Workspace) {}

  private keyOf(target: Watched): string {
    if (typeof target === 'string') return `/${target}`;
    if (!this.keys.has(target)) this.keys.set(target, JSON.stringify(target));
    return this.keys.get(target) as string;
  }

  private trailOf(target: Watched): Trail | undefined {
    return this.trails.get(this.keyOf(target));
  }

  private walk(target: Watched, visit: (path: RawPath, stats: Stats) => boolean): boolean {
    const { repo, tree } = this.workspace;
    if (typeof target !== 'string') return walkScope(repo.root, tree, target, visit);
    const stats = statOf(resolve(repo.root, target));
    return !stats || visit(toRaw(target), stats);
  }

  /** `giveUp` spares a walk through a new ignored folder, which git has not told us about yet. */
  private survey(target: Watched, giveUp: boolean): Trail {
    const { startedAt, hashedAs } = this.workspace.tree;
    const trail: Trail = {
      marks: new Map(),
      folders: new Map(),
      unsure: false,
      moves: [],
      lookedAt: performance.now(),
    };
    this.walk(target, (path, stats) => {
      trail.marks.set(path, markOf(stats));
      if (stats.isDirectory()) trail.folders.set(path, stats.ctimeMs);
      trail.unsure ||= !settledBefore(stats, startedAt) && hashedAs.get(path) !== stampOf(stats);
      return !(giveUp && trail.unsure);
    });
    return trail;
  }

  private lstat(path: RawPath): Stats | undefined {
    return lstatOf(diskPath(this.workspace.repo.root, path));
  }

  /** While no folder has moved, the names are those that we know, and none has to be listed. */
  private hasSameNames(trail: Trail | undefined): boolean {
    return !!trail?.folders.size && [...trail.folders].every(([path, ctime]) => this.lstat(path)?.ctimeMs === ctime);
  }

  private standsStill(target: Watched, trail: Trail): boolean {
    const { marks, unsure } = trail;
    if (unsure) return false;
    if (this.hasSameNames(trail)) {
      for (const [path, mark] of marks) if (mark !== FOLDER && markOf(this.lstat(path)) !== mark) return false;
      return true;
    }
    let seen = 0;
    const matches = (path: RawPath, stats: Stats): boolean => ++seen > 0 && marks.get(path) === markOf(stats);
    return this.walk(target, matches) && seen === marks.size;
  }

  private resurvey(target: Watched): void {
    const before = this.trailOf(target);
    const after = { ...this.survey(target, false), moves: before?.moves ?? [] };
    for (const path of before ? new Set([...before.marks.keys(), ...after.marks.keys()]) : []) {
      const [was = FOLDER, is = FOLDER] = [before?.marks.get(path), after.marks.get(path)];
      if (was !== is) after.moves.push({ path: fromRaw(path), at: this.clock });
    }
    this.trails.set(this.keyOf(target), after);
  }

  private async lookNow(targets: Watched[], askGit: boolean): Promise<void> {
    const doubtful = targets.filter((target) => {
      const trail = this.trailOf(target);
      if (trail) {
        trail.lookedAt = performance.now();
        return !this.standsStill(target, trail);
      }
      const first = this.survey(target, true);
      if (!first.unsure) this.trails.set(this.keyOf(target), first);
      return first.unsure;
    });
    if (doubtful.length === 0 && !askGit) return;
    // After this pause, a later write cannot share its ctime with the one that we just saw.
    if (doubtful.length > 0) await sleep(CLOCK_TICK_MS + 1);
    await this.workspace.refresh();
    this.clock++;
    for (const target of doubtful) this.resurvey(target);
  }

  /** Brings the workspace's view up to date for these targets, or for everything with `askGit`. */
  look(targets: Watched[], askGit = false): Promise<void> {
    const looked = this.queue.then(() => this.lookNow(targets, askGit));
    this.queue = looked.catch(() => {});
    return looked;
  }

  /**
   * Whether a look at the targets, and at `moreFiles`, would take only a small share of the time that has gone by since
   * the last one. One that would take more is put off, and covers more tasks later.
   */
  isLookDue(targets: Watched[], moreFiles = 0): boolean {
    let files = moreFiles;
    let oldest = Infinity;
    for (const target of targets) {
      const trail = this.trailOf(target);
      files += trail?.marks.size ?? 0;
      oldest = Math.min(oldest, trail?.lookedAt ?? Infinity);
    }
    return files / FILES_PER_MS < FREE_MS + LOOKING_SHARE * Math.max(0, performance.now() - oldest);
  }

  /** Looks at the targets in which a name has come or gone, an ignored one too. It reads only their folders. */
  lookAtNames(targets: Watched[]): Promise<void> {
    return this.look(targets.filter((target) => !this.hasSameNames(this.trailOf(target))));
  }

  /** Looks at the targets in which one of `paths`, or else of the edited files, has moved. It reads only those. */
  lookAtEdits(targets: Watched[], paths?: string[]): Promise<void> {
    const edited = paths?.map(toRaw) ?? [...this.workspace.tree.hashedAs.keys()];
    const hasMoved = (marks: Trail['marks'] | undefined): boolean =>
      !marks || edited.some((path) => marks.has(path) && marks.get(path) !== markOf(this.lstat(path)));
    return this.look(targets.filter((target) => hasMoved(this.trailOf(target)?.marks)));
  }

  /** Begins to follow the targets that are new, and looks at the others if that is due. */
  follow(targets: Watched[], askGit: boolean): Promise<void> {
    const all = askGit || this.isLookDue(targets);
    return this.look(all ? targets : targets.filter((target) => !this.trailOf(target)), askGit);
  }

  /** All that goes into a fingerprint, near and far. */
  targetsOf(inputs: Inputs): Watched[] {
    const { view } = this.workspace;
    if (this.targets.view !== view) this.targets = { view, direct: new Map(), all: new Map() };
    const { direct, all } = this.targets;
    const directOf = (one: Inputs): Watched[] =>
      getOrMake(direct, one, () => [
        ...view.scopesOf(one),
        ...view.foundFor(one).unseen,
        ...view.localInputsOf(one).files,
      ]);
    return getOrMake(all, inputs, () => [...new Set([...view.closureOf(inputs)].flatMap(directOf))]);
  }

  /** The files that looks after `clock` found written, added or removed. */
  movedSince(targets: Watched[], clock: number): string[] {
    if (clock === this.clock) return [];
    const moves = targets.flatMap((target) => this.trailOf(target)?.moves ?? []);
    return [...new Set(moves.flatMap((move) => (move.at > clock ? [move.path] : [])))];
  }
}
