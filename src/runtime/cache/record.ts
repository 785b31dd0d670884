import { readdirSync, rmSync } from 'node:fs';
import type { Repo } from '../git/repo.js';
import type { Pass } from '../model/pass.js';
import { statOf } from '../state/stamp.js';
import { tryWriteWhole } from '../state/write-whole.js';
import { checkFolders, encodePass, LATEST, storeFolders } from './store.js';

export const RECORDS_PER_CHECK = 128;
const UNUSED_CHECK_MS = 90 * 24 * 3600 * 1000;

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function tryRemove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // A read-only store keeps it; what was written to the other store is newer, and decides.
  }
}

function writtenAt(path: string): number {
  return statOf(path)?.mtimeMs ?? 0;
}

function pruneCheck(folder: string): void {
  const names = namesIn(folder).filter((name) => name !== LATEST);
  if (names.length <= RECORDS_PER_CHECK) return;
  const newestFirst = names.map((name) => `${folder}/${name}`).sort((a, b) => writtenAt(b) - writtenAt(a));
  for (const path of newestFirst.slice(RECORDS_PER_CHECK)) tryRemove(path);
}

/** Stores a pass or a failure's mark in the first folder that takes it. `asLatest` is off for another machine's. */
export function record(repo: Repo, pass: Pass, asLatest = true): void {
  const text = encodePass(pass);
  const name = pass.fingerprint.id;
  const folders = checkFolders(repo, pass.check);
  const home = folders.find((folder) => tryWriteWhole(`${folder}/${name}`, text));
  for (const folder of folders) if (folder !== home) tryRemove(`${folder}/${name}`);
  if (!home) return;
  if (pass.ok && asLatest) tryWriteWhole(`${home}/${LATEST}`, encodePass({ ...pass, coverage: undefined }));
  pruneCheck(home);
}

/** Removes every record of a check. */
export function forget(repo: Repo, check: string): void {
  for (const folder of checkFolders(repo, check)) tryRemove(folder);
}

/** Removes the records of checks that have not run for a long time, such as those of a deleted app. */
export function pruneStore(repo: Repo): void {
  for (const store of storeFolders(repo)) {
    for (const name of namesIn(store)) {
      if (writtenAt(`${store}/${name}`) < Date.now() - UNUSED_CHECK_MS) tryRemove(`${store}/${name}`);
    }
  }
}
