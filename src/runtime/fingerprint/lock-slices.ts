import { readEntry } from '../git/file-content.js';
import { LINK_MODE } from '../git/listing.js';
import { mainStateDirOf, type Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import { COMPANIONS, isInSlice, isLockfileName, type LockfileName } from '../lockfiles/names.js';
import type { Request, Slice, Slicer } from '../lockfiles/slicer.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { inDir, isWithin, nameOf, parentOf, ROOT, relativeTo } from '../model/paths.js';
import type { Reach } from '../model/reach.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import { MemoTable } from '../state/memo.js';

const MOST_SLICES = 10_000;

/** A lockfile above an app, in one snapshot. */
export interface Lockfile {
  entry: Entry;
  companions: Entry[];
  /** The one among them that counts through the slice. */
  settings?: Entry;
  /** A digest of all these. */
  id: string;
}

interface Opened {
  slicer?: Slicer;
  /** The text that was read is surely that of the snapshot. */
  isSure: boolean;
}

/** Undefined for a file of any other kind. */
export function lockfileAt(snapshot: Snapshot, entry: Entry): Lockfile | undefined {
  const [dir, name] = [parentOf(entry.path), nameOf(entry.path)];
  if (!isLockfileName(name) || entry.mode === LINK_MODE) return undefined;
  const companions = COMPANIONS[name].flatMap((other: string) =>
    other.startsWith('**/')
      ? snapshot.named([nameOf(other)]).filter(({ path }) => isWithin(path, dir))
      : (snapshot.get(inDir(dir, other)) ?? []),
  );
  const settings = companions.find(({ path, mode }) => isInSlice(nameOf(path)) && mode !== LINK_MODE);
  return { entry, companions, settings, id: digestOf([entry, companions]) };
}

function requestOf({ entry }: Lockfile, dir: string, reach: Reach): Request {
  const top = parentOf(entry.path);
  const inside = (path: string): string[] =>
    isWithin(top, path) ? [ROOT] : isWithin(path, top) ? [relativeTo(top, path)] : [];
  const listed = (names: string): string[] => names.split(' ').filter(Boolean);
  return {
    dir: relativeTo(top, dir),
    reached: reach.paths.flatMap(([{ path }]) => inside(path)),
    imports: listed(reach.packages),
    programs: reach.programs.map(([name]) => name),
    words: listed(reach.words),
  };
}

/** What each app can resolve in the lockfiles above it. A lockfile is parsed only for a slice that is not remembered. */
export class LockSlices {
  private memo: MemoTable | undefined;
  private readonly opened = new Map<string, Promise<Opened>>();

  constructor(private readonly repo: Repo) {}

  private async read(tree: WorkingTree, { entry, companions }: Lockfile): Promise<Opened> {
    const { openLockfile } = await import('../config/parsers.js');
    const texts = new Map<string, string>();
    let isSure = true;
    for (const one of [entry, ...companions]) {
      const file = await readEntry(this.repo, tree, one);
      if (!file) return { isSure: false };
      isSure &&= file.isSure;
      texts.set(relativeTo(parentOf(entry.path), one.path), file.text.replaceAll('\r\n', '\n'));
    }
    const name = nameOf(entry.path) as LockfileName;
    const text = texts.get(name) as string;
    texts.delete(name);
    return { slicer: openLockfile(name, text, texts), isSure };
  }

  private open(tree: WorkingTree, lockfile: Lockfile): Promise<Opened> {
    return getOrMake(this.opened, lockfile.id, () => this.read(tree, lockfile));
  }

  /** Undefined when the lockfile counts whole. */
  async sliceOf(tree: WorkingTree, lockfile: Lockfile, dir: string, reach: Reach): Promise<Slice | undefined> {
    return (await this.open(tree, lockfile)).slicer?.slice(requestOf(lockfile, dir, reach));
  }

  async digestOf(tree: WorkingTree, lockfile: Lockfile, dir: string, reach: Reach): Promise<string> {
    const { repo } = this;
    this.memo ??= new MemoTable(repo.stateDir, 'slices', MOST_SLICES, mainStateDirOf(repo));
    const key = digestOf([lockfile.id, requestOf(lockfile, dir, reach)]);
    const known = this.memo.get(key);
    if (known) return known;
    const { isSure } = await this.open(tree, lockfile);
    const slice = await this.sliceOf(tree, lockfile, dir, reach);
    const digest = slice?.digest ?? digestOf([lockfile.entry.id, lockfile.settings?.id]);
    if (isSure) this.memo.set(key, digest);
    return digest;
  }

  save(): void {
    this.memo?.save();
  }
}
