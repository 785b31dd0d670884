import type { Stats } from 'node:fs';
import { digest } from '../model/digest.js';
import { isWithin, ROOT } from '../model/paths.js';
import { lstatOf } from '../state/disk.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import { sortFlagged } from './flagged.js';
import { hashFiles, UnreadableFile } from './hash-files.js';
import { LayeredSnapshot, type Overlay } from './layered-snapshot.js';
import { LINK_MODE, Listing, SUBMODULE_MODE } from './listing.js';
import { diskPath, fromRaw, type RawPath } from './raw-path.js';
import { type IndexOptions, type IndexState, readIndex } from './read-index.js';
import { type Repo, repoAt } from './repo.js';
import { NO_MODE, parseStatus } from './status.js';
import { leavesRepo, sortUntracked } from './untracked.js';

/** One look at a checkout. */
export interface WorkingTree {
  /** The files as they are on disk. */
  disk: LayeredSnapshot;
  head: LayeredSnapshot;
  commit: string | null;
  branch?: string;
  /** Paths that are edited, staged or new since the last commit. */
  changed: string[];
  /** Paths whose entry in the index may differ from HEAD's, and what the index holds for them. */
  staged(): Overlay;
  /** What git has staged for a merge, a rebase, a cherry-pick or a revert that is not yet committed. */
  incoming: Set<string>;
  mayHaveConflicts: boolean;
  /** A folder ends in `/`. */
  ignored: string[];
  /** Files and folders that are no input, though git does not ignore them. */
  passedOver: Set<RawPath>;
  /** What a sparse checkout leaves out, and submodules that are not initialised. */
  absent: string[];
  /** Initialised submodules and nested repos. Their files are in the snapshots, under their folders. */
  nested: Map<RawPath, WorkingTree>;
  startedAt: number;
  /** The stamps under which files were hashed, where a later write is sure to change them. */
  hashedAs: Map<RawPath, string>;
}

/** Git keeps one of these until the commit is made. `REBASE_HEAD` will not do, since it can outlast its rebase. */
const MERGE_STATE = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'MERGE_MSG', 'SQUASH_MSG', 'rebase-apply'];

function modeOf(stats: Stats): string {
  if (stats.isSymbolicLink()) return LINK_MODE;
  return stats.mode & 0o100 ? '100755' : '100644';
}

function graft(overlay: Overlay, folder: RawPath, snapshot: LayeredSnapshot): void {
  for (const [path, blob] of snapshot.blobs({ path: ROOT })) overlay.set(`${folder}/${path}`, blob);
}

async function layerDisk(repo: Repo, { listing, status, startedAt }: IndexState): Promise<WorkingTree> {
  const { files, nestedRepos, passedOver } = sortUntracked(repo, listing, status.untracked);
  const flagged = await sortFlagged(repo.root, listing);
  const { submodules } = listing.notable;
  const onDisk: Overlay = new Map();
  const inHead: Overlay = new Map(status.inHead);
  const toHash = new Map<RawPath, Stats>();
  const now = Date.now();

  for (const path of [...status.edited.keys(), ...flagged.onDisk, ...files]) {
    const stats = status.edited.get(path) === NO_MODE ? undefined : lstatOf(diskPath(repo.root, path));
    const isTracked = listing.get(path) !== undefined;
    if (!isTracked && stats?.isSymbolicLink() && leavesRepo(repo.root, path)) passedOver.add(path);
    else if (stats?.isFile() || stats?.isSymbolicLink()) toHash.set(path, stats);
    else if (!stats || !submodules.includes(path)) onDisk.set(path, null);
  }
  const hashedAs = new Map<RawPath, string>();
  for (const [path, id] of await hashFiles(repo, toHash)) {
    const stats = toHash.get(path) as Stats;
    onDisk.set(path, `${status.edited.get(path) ?? modeOf(stats)} ${id}`);
    if (settledBefore(stats, now)) hashedAs.set(path, stampOf(stats));
  }

  const { ignored } = status;
  const absent = flagged.absent.map(fromRaw);
  const nested = new Map<RawPath, WorkingTree>();
  for (const folder of [...submodules, ...nestedRepos]) {
    const name = fromRaw(folder);
    const inner = repoAt(`${repo.root}/${name}`);
    if (!inner.gitDir) {
      absent.push(name);
      continue;
    }
    const tree = await readWorkingTree({ ...inner, stateDir: `${repo.stateDir}/nested/${digest(name)}` });
    nested.set(folder, tree);
    graft(onDisk, folder, tree.disk);
    if (tree.commit && submodules.includes(folder)) onDisk.set(folder, `${SUBMODULE_MODE} ${tree.commit}`);
    const pinned = inHead.has(folder) ? inHead.get(folder) : listing.get(folder);
    if (pinned?.endsWith(` ${tree.commit}`)) graft(inHead, folder, tree.head);
    for (const path of tree.ignored) ignored.push(`${name}/${path}`);
    for (const path of tree.absent) absent.push(`${name}/${path}`);
  }

  const disk = new LayeredSnapshot(listing, onDisk);
  const head = new LayeredSnapshot(listing, inHead);
  const listed = [...status.inHead.keys()];
  const isMerging = status.staged.length > 0 && MERGE_STATE.some((name) => lstatOf(`${repo.gitDir}/${name}`));
  return {
    disk,
    head,
    commit: status.commit,
    branch: status.branch,
    changed: [...new Set([...listed, ...disk.rawDifferences(head)])].sort().map(fromRaw),
    staged: () => new Map(listed.map((path) => [path, status.intended.has(path) ? null : (listing.get(path) ?? null)])),
    incoming: new Set(isMerging ? status.staged.map(fromRaw) : []),
    mayHaveConflicts: isMerging || status.hasUnmerged,
    ignored,
    passedOver,
    absent,
    nested,
    startedAt,
    hashedAs,
  };
}

/** Outside git the tree is empty. */
export async function readWorkingTree(repo: Repo, options: IndexOptions = {}, retries = 3): Promise<WorkingTree> {
  const nothing = Buffer.alloc(0);
  const index = repo.gitDir
    ? await readIndex(repo, options)
    : { listing: new Listing(nothing), status: parseStatus(nothing), startedAt: Date.now() };
  try {
    return await layerDisk(repo, index);
  } catch (error) {
    if (error instanceof UnreadableFile && retries > 0) return readWorkingTree(repo, {}, retries - 1);
    throw error;
  }
}

/** Whether a sparse checkout, or a submodule that is not initialised, leaves the path out. */
export function isAbsent(tree: WorkingTree, path: string): boolean {
  return tree.absent.some((gap) => isWithin(path, gap));
}
