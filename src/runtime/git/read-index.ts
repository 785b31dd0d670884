import { statOf } from '../state/disk.js';
import { readMemoBytes, writeMemoBytes } from '../state/memo.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import { git } from './git.js';
import type { HeadStart } from './head-start.js';
import { LISTING_ARGS, Listing } from './listing.js';
import type { Repo } from './repo.js';
import { parseStatus, STATUS_ARGS, type Status } from './status.js';

export interface IndexState {
  listing: Listing;
  status: Status;
  /** Git looked at the disk no earlier than this. */
  startedAt: number;
}

export interface IndexOptions {
  headStart?: HeadStart;
  /** Called while git is still at work, for whatever can be done with the listing alone. */
  meanwhile?(listing: Listing): void;
}

const loaded = new Map<string, { stamp: string; listing: Listing }>();

function memoisedListing(repo: Repo, stamp: string): Listing | undefined {
  const inMemory = loaded.get(repo.root);
  if (inMemory?.stamp === stamp) return inMemory.listing;
  const memo = readMemoBytes(repo.stateDir, 'listing');
  if (!memo) return undefined;
  const headerEnd = memo.indexOf('\n');
  const header = JSON.parse(memo.toString('utf8', 0, headerEnd));
  return header.stamp === stamp ? new Listing(memo.subarray(headerEnd + 1), header.notable) : undefined;
}

/** The index and the status, both of one and the same index, however often git replaces it meanwhile. */
export async function readIndex(repo: Repo, { headStart, meanwhile }: IndexOptions): Promise<IndexState> {
  const index = `${repo.gitDir}/index`;
  const before = statOf(index);
  const stamp = stampOf(before);
  const fits = headStart?.root === repo.root && headStart.indexStamp === stamp;
  const early = fits ? headStart : undefined;
  const startedAt = early?.startedAt ?? Date.now();
  const memoisable = before && settledBefore(before, Date.now());
  const isCurrent = (): boolean => stampOf(statOf(index)) === stamp;

  const readListing = async (): Promise<Listing> => {
    let listing = memoisedListing(repo, stamp);
    if (!listing) {
      listing = new Listing(early?.listing() ?? (await git(repo.root, LISTING_ARGS)));
      const header = Buffer.from(`${JSON.stringify({ stamp, notable: listing.notable })}\n`);
      if (memoisable && isCurrent()) writeMemoBytes(repo.stateDir, 'listing', Buffer.concat([header, listing.bytes]));
    }
    meanwhile?.(listing);
    return listing;
  };
  const [lateStatus, listing] = await Promise.all([early ? undefined : git(repo.root, STATUS_ARGS), readListing()]);
  const status = lateStatus ?? early?.status() ?? (await git(repo.root, STATUS_ARGS));
  if (!isCurrent()) return readIndex(repo, {});
  if (memoisable) loaded.set(repo.root, { stamp, listing });
  return { listing, status: parseStatus(status), startedAt };
}
