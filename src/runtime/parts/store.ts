import { cacheFolders } from '../cache/store.js';
import type { Repo } from '../git/repo.js';
import { digest } from '../model/digest.js';
import type { FileCoverage } from '../model/pass.js';
import { namesIn, statOf } from '../state/disk.js';
import { seal, unseal } from '../state/memo.js';
import { tryRemove } from '../state/remove.js';
import { tryWriteAnew } from '../state/write-whole.js';
import type { Fact } from './facts.js';
import type { Installed } from './installed.js';

const VERSION = 'parts 3';
/** `LATEST`, and one for each set of settings and tools that the step has lately run under. */
const FILES_PER_STEP = 9;
const LATEST = 'latest';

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
  /** Set for a key that is new, which the next write makes the latest. */
  installed: Installed | undefined;

  constructor(
    repo: Repo,
    step: string,
    private readonly key: string,
  ) {
    this.folder = `${cacheFolders(repo, 'passes')[0]}/${digest(`${step}\0parts`)}`;
  }

  private load<T>(name: string): T[] {
    return JSON.parse(`${unseal(`${this.folder}/${name}`, VERSION) ?? '[]'}`);
  }

  private store(name: string, values: unknown[]): void {
    tryWriteAnew(`${this.folder}/${name}`, seal(Buffer.from(JSON.stringify(values)), VERSION));
  }

  read(): PartsRun[] {
    return this.load(this.key);
  }

  /** What was installed under the key that was last new, and that key's runs. */
  readLatest(): [Installed, PartsRun[]] | undefined {
    const [latest] = this.load<{ key: string; installed: Installed }>(LATEST);
    return latest && [latest.installed, this.load(latest.key)];
  }

  write(runs: PartsRun[]): void {
    const { key, installed } = this;
    this.store(key, runs);
    if (installed) this.store(LATEST, [{ key, installed }]);
    const writtenAt = (path: string): number => statOf(path)?.mtimeMs ?? 0;
    const files = namesIn(this.folder).map((name) => `${this.folder}/${name}`);
    for (const path of files.sort((a, b) => writtenAt(b) - writtenAt(a)).slice(FILES_PER_STEP)) tryRemove(path);
  }
}
