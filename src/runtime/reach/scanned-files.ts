import { isAsListed } from '../git/file-content.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { LINK_MODE, SUBMODULE_MODE } from '../git/listing.js';
import { isPartialClone, readBlobs } from '../git/read-blobs.js';
import { mainStateDirOf, type Repo } from '../git/repo.js';
import { isAbsent, type WorkingTree } from '../git/working-tree.js';
import { digest } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Entry, Scope } from '../model/snapshot.js';
import { readOpening } from '../state/disk.js';
import { MemoTable } from '../state/memo.js';
import { isScanned, type Mention, mentionsIn, syntaxOf } from './mentions.js';

/** A longer file is generated, and has its imports at the top. */
const SCANNED_BYTES = 1 << 19;
const BLOBS_AT_ONCE = 2000;
const SPARE_ANSWERS = 5000;
const MOST_IN_COMMON_MEMO = 200;
/** A stored mention starts with its place here, as one hexadecimal digit. */
const KINDS: Mention['kind'][] = [
  'import',
  'module',
  'path',
  'joined',
  'rooted',
  'variable',
  'alias',
  'program',
  'read',
  'base',
  'constant',
  'word',
  'sample',
];

function encode(mentions: Mention[]): string {
  return [...new Set(mentions.map(({ kind, text }) => KINDS.indexOf(kind).toString(16) + text))].join('\n');
}

export type Scan = [path: string, mentions: Mention[]][];

/** What each file names. A file is read once for each content, in any worktree. */
export class ScannedFiles {
  private readonly tables = new Map<string, MemoTable>();
  private readonly mentions = new Map<string, Mention>();
  private readonly byScope = new Map<string, Scan>();
  private readonly notOnDisk: Set<string>;
  private isPartial: boolean | undefined;
  /** Counts the times that a file was read which may no longer be the one that git saw. */
  doubts = 0;

  constructor(
    private readonly repo: Repo,
    private readonly tree: WorkingTree,
    private readonly snapshot: LayeredSnapshot,
  ) {
    this.notOnDisk = new Set(snapshot.differences(tree.disk));
  }

  private tableOf(group: string, size: number): MemoTable {
    const [name, limit] = [`scan-${digest(group)}`, 2 * size + SPARE_ANSWERS];
    const seed = mainStateDirOf(this.repo);
    return getOrMake(this.tables, group, () => new MemoTable(this.repo.stateDir, name, limit, seed));
  }

  /** Equal mentions are one object, which saves memory and makes them quick to compare. */
  private decode(lines: string): Mention[] {
    const toMention = (line: string): Mention => {
      let mention = this.mentions.get(line);
      if (!mention) {
        mention = { kind: KINDS[Number(`0x${line[0]}`)] as Mention['kind'], text: line.slice(1) };
        this.mentions.set(line, mention);
      }
      return mention;
    };
    return lines ? lines.split('\n').map(toMention) : [];
  }

  /** Undefined when the disk has other content. */
  private readFromDisk({ path }: Entry): { text: string; isSure: boolean } | undefined {
    const file = !this.notOnDisk.has(path) && readOpening(`${this.repo.root}/${path}`, SCANNED_BYTES);
    if (!file) return undefined;
    return { text: file.text, isSure: isAsListed(this.tree, path, file.stats) };
  }

  /**
   * `group` names the memo that holds these files, so that an edit rewrites only a small one. Files that `areOthers`
   * do not belong to the app that reaches them.
   */
  async mentionsOf(entries: Entry[], group: string, areOthers = false): Promise<Scan> {
    const table = this.tableOf(group, entries.length);
    const found: Scan = [];
    const inGit: [Entry, key: string][] = [];
    const scan = ({ path, mode }: Entry, text: string, key?: string): void => {
      const lines = encode(
        mode === LINK_MODE ? [{ kind: 'path', text }] : mentionsIn(path, text.replace(/^\uFEFF/, ''), areOthers),
      );
      if (key) table.set(key, lines);
      else this.doubts++;
      found.push([path, this.decode(lines)]);
    };
    for (const entry of entries) {
      if (entry.mode === SUBMODULE_MODE || !isScanned(entry.path)) continue;
      const key = entry.id.slice(0, 16) + syntaxOf(entry.path) + (areOthers ? '' : '.');
      const known = table.get(key);
      const file = known === undefined ? this.readFromDisk(entry) : undefined;
      if (known !== undefined) found.push([entry.path, this.decode(known)]);
      else if (file) scan(entry, file.text, file.isSure ? key : undefined);
      else inGit.push([entry, key]);
    }
    const isAway = ([{ path }]: [Entry, string]): boolean => isAbsent(this.tree, path);
    // A partial clone would download what its sparse checkout leaves out.
    if (inGit.some(isAway)) this.isPartial ??= await isPartialClone(this.repo);
    const wanted = this.isPartial ? inGit.filter((one) => !isAway(one)) : inGit;
    while (wanted.length > 0) {
      const batch = wanted.splice(-BLOBS_AT_ONCE);
      const blobs = await readBlobs(
        this.repo,
        batch.map(([{ id }]) => id),
      );
      for (const [index, [entry, key]] of batch.entries()) {
        const bytes = blobs[index];
        scan(entry, bytes?.toString('utf8', 0, SCANNED_BYTES) ?? '', bytes && key);
      }
    }
    return found.sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Many apps reach the same files, so these stay in memory. */
  async inScope(scope: Scope): Promise<Scan> {
    const [key, doubts] = [JSON.stringify(scope), this.doubts];
    const entries = this.byScope.has(key) ? [] : this.snapshot.entries(scope);
    const found =
      this.byScope.get(key) ?? (await this.mentionsOf(entries, entries.length > MOST_IN_COMMON_MEMO ? key : '', true));
    if (this.doubts === doubts) this.byScope.set(key, found);
    return found;
  }

  /** Saves a group's memo and lets go of it, so that memory does not grow with the repo. */
  release(group: string): void {
    this.tables.get(group)?.save();
    this.tables.delete(group);
    this.mentions.clear();
  }

  save(): void {
    for (const table of this.tables.values()) table.save();
  }
}
