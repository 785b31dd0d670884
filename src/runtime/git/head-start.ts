import { closeSync, fstatSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { readDescriptor, statOf } from '../state/disk.js';
import { removeIfThere } from '../state/remove.js';
import { stampOf } from '../state/stamp.js';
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
  /** Whether the index is still that one. */
  isCurrent(): boolean;
  status(): Buffer | undefined;
  listing(): Buffer | undefined;
}

const INDEX_FD = 3;
const STATUS_FD = 4;
const LISTING_FD = 5;
const PATIENCE_MS = 20_000;
const PROBE_EVERY_MS = 250;

/** Throws when the disk is full. The launcher could then not end its files, and we would wait for nothing. */
function requireRoom(probe: string): void {
  try {
    writeFileSync(probe, 'room');
  } finally {
    removeIfThere(probe);
  }
}

function awaitOutput(fd: number, stem: string): Buffer | undefined {
  const sleeper = new Int32Array(new SharedArrayBuffer(4));
  const ending = Buffer.alloc(3);
  for (let waited = 0, pause = 0.1; waited < PATIENCE_MS; waited += pause, pause = Math.min(pause * 1.1, 1)) {
    readSync(fd, ending, 0, 3, Math.max(0, fstatSync(fd).size - 3));
    // No record of git's starts with these letters, so this cannot be output that is still being written.
    if (ending.toString() === '\0no') break;
    if (ending.toString() === '\0ok') return readDescriptor(fd).subarray(0, -3);
    if (waited % PROBE_EVERY_MS > PROBE_EVERY_MS - pause) requireRoom(`${stem}.probe`);
    Atomics.wait(sleeper, 0, 0, pause);
  }
  return undefined;
}

/** Removes one of the launcher's files. False when a wrapper around `node` did not pass its descriptor on. */
function takeOver(path: string, fd: number): boolean {
  try {
    const ino = statOf(path)?.ino;
    unlinkSync(path);
    return fstatSync(fd).ino === ino;
  } catch {
    return false;
  }
}

/**
 * `started` is the launcher's process id, which is not ours where a shim starts Node as its child, and then what it
 * began: `status`, and maybe `listing`.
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
    isCurrent: () => stampOf(statOf(`${gitDir}/index`)) === indexStamp,
    status() {
      status ??= awaitOutput(STATUS_FD, stem);
      return status;
    },
    listing: () => (hasListing ? awaitOutput(LISTING_FD, stem) : undefined),
  };
}
