import { cacheFolders } from '../cache/store.js';
import type { Repo } from '../git/repo.js';
import { digest } from '../model/digest.js';
import type { FileCoverage } from '../model/pass.js';
import { namesIn, statOf } from '../state/disk.js';
import { seal, unseal } from '../state/memo.js';
import { tryRemove } from '../state/remove.js';
import { tryWriteAnew } from '../state/write-whole.js';
import type { Fact } from './facts.js';

const VERSION = 'parts 2';
/** One for each set of settings and tools that the step has lately run under. */
const FILES_PER_STEP = 8;

/** What passed in one run of a step. The numbers are positions in `facts`. */
export interface PartsRun {
  facts: [fact: Fact, value: string][];
  /** What every part of this run rests on. */
  shared: number[];
  parts: [part: string, facts: number[], usages?: number[]][];
  /** As in `Observation`. A part's third field has positions in this. */
  usages: string[];
  /** The step passed as a whole. While these facts hold, it has these parts and no others. */
  step?: { facts: number[]; parts: string[]; key: string };
  /** For each source that was measured: its id, how many parts loaded it, and what they left unrun. */
  coverage?: [source: string, id: string, loaders: number, file?: FileCoverage][];
}

/** The runs of one step under one key of `Surroundings`, newest first. Worktrees share them. */
export class PartsStore {
  private readonly folder: string;

  constructor(
    repo: Repo,
    step: string,
    private readonly key: string,
  ) {
    this.folder = `${cacheFolders(repo, 'passes')[0]}/${digest(`${step}\0parts`)}`;
  }

  read(): PartsRun[] {
    return JSON.parse(`${unseal(`${this.folder}/${this.key}`, VERSION) ?? '[]'}`);
  }

  write(runs: PartsRun[]): void {
    tryWriteAnew(`${this.folder}/${this.key}`, seal(Buffer.from(JSON.stringify(runs)), VERSION));
    const writtenAt = (path: string): number => statOf(path)?.mtimeMs ?? 0;
    const files = namesIn(this.folder).map((name) => `${this.folder}/${name}`);
    for (const path of files.sort((a, b) => writtenAt(b) - writtenAt(a)).slice(FILES_PER_STEP)) tryRemove(path);
  }
}
