import { closeSync, fstatSync, readFileSync, readSync, statSync, unlinkSync } from 'node:fs';
import { stampOf, statOf } from '../state/stamp.js';
import type { Repo } from './repo.js';

/**
 * Starting Node takes about as long as `git status`, so the launcher starts git first and leaves its output in files.
 * Each ends in a NUL and `ok` or `no`.
 */
export interface HeadStart {
  root: string;
  startedAt: number;
  /** Of the index as it was before git started. */
  indexStamp: string;
  /** Git was asked about some paths only. */
  isNarrow: boolean;
  /** Whether the index is still that one. */
  isCurrent(): boolean;
  status(): Buffer | undefined;
  listing(): Buffer | undefined;
}

const INDEX_FD = 3;
const STATUS_FD = 4;
const LISTING_FD = 5;
const PATIENCE_MS = 20_000;

function awaitOutput(fd: number): Buffer | undefined {
  const sleeper = new Int32Array(new SharedArrayBuffer(4));
  const ending = Buffer.alloc(3);
  for (let waited = 0, pause = 0.1; waited < PATIENCE_MS; waited += pause, pause = Math.min(pause * 1.1, 1)) {
    readSync(fd, ending, 0, 3, Math.max(0, fstatSync(fd).size - 3));
    // No record of git's starts with these letters, so this cannot be output that is still being written.
    if (ending.toString() === '\0no') break;
    if (ending.toString() === '\0ok') return readFileSync(fd).subarray(0, -3);
    Atomics.wait(sleeper, 0, 0, pause);
  }
  return undefined;
}

/** Removes one of the launcher's files. False when a wrapper around `node` did not pass its descriptor on. */
function takeOver(path: string, fd: number): boolean {
  try {
    const { ino } = statSync(path);
    unlinkSync(path);
    return fstatSync(fd).ino === ino;
  } catch {
    return false;
  }
}

/**
 * `started` is the launcher's process id, which is not ours where a shim starts Node as its child, and then what it
 * began: any of `status`, `listing` and `narrow`.
 */
export function adoptHeadStart({ root, gitDir, stateDir }: Repo, started: string): HeadStart | undefined {
  if (!started) return undefined;
  const stem = `${stateDir}/memo/${Number.parseInt(started, 10)}`;
  const hasListing = started.includes('listing') && takeOver(`${stem}.listing`, LISTING_FD);
  if (!takeOver(`${stem}.status`, STATUS_FD)) return undefined;
  const indexStamp = stampOf(fstatSync(INDEX_FD));
  closeSync(INDEX_FD);
  let status: Buffer | undefined;
  return {
    root,
    startedAt: Math.min(fstatSync(STATUS_FD).birthtimeMs, Date.now() - process.uptime() * 1000),
    indexStamp,
    isNarrow: started.includes('narrow'),
    isCurrent: () => stampOf(statOf(`${gitDir}/index`)) === indexStamp,
    status() {
      status ??= awaitOutput(STATUS_FD);
      return status;
    },
    listing: () => (hasListing ? awaitOutput(LISTING_FD) : undefined),
  };
}
