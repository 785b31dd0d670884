import type { Stats } from 'node:fs';
import type { Repo } from '../git/repo.js';
import { digestOf } from '../model/digest.js';
import { foldersAbove, isWithin } from '../model/paths.js';
import type { App, Project } from '../model/project.js';
import { inReach, inScope } from '../model/scope.js';
import type { Snapshot } from '../model/snapshot.js';
import { statOf } from '../state/disk.js';
import { MemoTable, readMemo, writeMemo } from '../state/memo.js';
import { CLOCK_TICK_MS } from '../state/stamp.js';
import type { FileDigests } from './file-digests.js';

/** When a task was at work in this checkout, in milliseconds since the epoch, and where. */
export interface Shift {
  /** Names the task. */
  name: string;
  dir: string;
  from: number;
  to: number;
  /** It is an install, a build or a gate, so writing files is what it is for. */
  generates: boolean;
  /** For an app's step: a digest of its scripts and manifest. With others, a fresh clone may no longer get the file. */
  recipe?: string;
}

interface History {
  shifts: Shift[];
  /** By producer: the files and folders that hold its outputs. */
  roots: Record<string, string[]>;
}

const SHIFTS_PER_TASK = 8;
const MOST_FILES = 5000;

/** Tells an ignored file that an install or a task wrote, and that a fresh clone will get too, from a person's. */
export class GeneratedFiles {
  private stored: History | undefined;
  private table: MemoTable | undefined;
  /** Those of the run in progress. */
  current: () => Shift[] = () => [];

  constructor(
    private readonly repo: Repo,
    private readonly project: Project,
    private readonly snapshot: () => Snapshot,
  ) {}

  private get history(): History {
    this.stored ??= readMemo<History>(this.repo.stateDir, 'shifts') ?? { shifts: [], roots: {} };
    return this.stored;
  }

  /** Shared by worktrees and the scratch checkout, so that what one has seen generated, all know. */
  private get seen(): MemoTable {
    const { commonDir, stateDir } = this.repo;
    this.table ??= new MemoTable(commonDir ? `${commonDir}/snuff` : stateDir, 'generated', MOST_FILES);
    return this.table;
  }

  /** Whether the path is, or holds, what a build or a gate is known to make. */
  isOutput(path: string): boolean {
    const overlaps = (root: string): boolean => isWithin(path, root) || isWithin(root, path);
    const { apps, gates } = this.project;
    const builds = apps.filter(({ traits }) => traits.build.makesOutputs).map(({ outputs }) => outputs);
    const declared = [...builds.flatMap((one) => one.declared), ...gates.flatMap((gate) => gate.outputs)];
    return (
      declared.some((scope) => inReach(scope, path) && [path, `${path}/any`].some((one) => inScope(scope, one))) ||
      [...builds.flatMap((one) => one.named), ...Object.values(this.history.roots).flat()].some(overlaps)
    );
  }

  recipeOf(app: App | undefined): string | undefined {
    const files = app?.inputs.files.filter((path) => isWithin(path, app.dir) && !/lock/.test(path));
    return files && digestOf(files.map((path) => this.snapshot().get(path)?.id));
  }

  private shiftThatWrote(path: string, { ctimeMs, birthtimeMs }: Stats, recipes: string[]): Shift | undefined {
    const folders = new Set(foldersAbove(path));
    const covers = ({ from, to }: Shift, time: number): boolean => from - CLOCK_TICK_MS <= time && time <= to;
    const shifts = [...this.current(), ...this.history.shifts].filter(
      (one) => folders.has(one.dir) && covers(one, ctimeMs) && recipes.includes(one.recipe ?? ''),
    );
    const sure = shifts.find((shift) => shift.generates || covers(shift, birthtimeMs));
    if (sure || shifts.length === 0) return sure;
    // Someone may well save a file while the tests run. Only a file that changes under them again is theirs.
    const before = this.seen.get(path);
    if (!before) this.seen.set(path, `${ctimeMs}`);
    return before && before !== `${ctimeMs}` ? shifts[0] : undefined;
  }

  has(path: string, digests: FileDigests): boolean {
    const file = `${this.repo.root}/${path}`;
    const [stats, content] = [statOf(file), `${path} ${digests.of(file)}`];
    const holders = this.project.apps.filter(({ dir }) => isWithin(path, dir));
    const recipes = ['', ...holders.flatMap((app) => this.recipeOf(app) ?? [])];
    if (recipes.some((recipe) => this.seen.get(content + recipe))) return true;
    const shift = stats && this.shiftThatWrote(path, stats, recipes);
    if (shift) for (const key of [content + (shift.recipe ?? ''), path]) this.seen.set(key, 'generated');
    return !!shift;
  }

  noteOutputs(producer: string, roots: string[]): void {
    this.history.roots[producer] = roots;
  }

  /** At the end of a run. */
  keepShifts(): void {
    const now = Date.now();
    const ended = this.current().map((shift) => ({ ...shift, to: Math.min(shift.to, now) }));
    if (ended.length === 0) return;
    // Another run may have ended meanwhile.
    const others = readMemo<History>(this.repo.stateDir, 'shifts') ?? this.history;
    const counts = new Map<string, number>();
    const isRecent = ({ name }: Shift): boolean => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return (counts.get(name) as number) <= SHIFTS_PER_TASK;
    };
    const shifts = [...ended, ...others.shifts].filter(isRecent);
    this.stored = { shifts, roots: { ...others.roots, ...this.history.roots } };
    this.current = () => [];
    writeMemo(this.repo.stateDir, 'shifts', this.stored);
  }

  save(): void {
    this.table?.save();
  }
}
