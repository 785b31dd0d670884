import type { Repo } from '../git/repo.js';
import type { Pass } from '../model/pass.js';
import { namesIn, statOf } from '../state/disk.js';
import { tryRemove } from '../state/remove.js';
import { tryWriteAnew, tryWriteWhole } from '../state/write-whole.js';
import { cacheFolders, checkFolders, headlineOf, latestName } from './store.js';

export const RECORDS_PER_CHECK = 1024;
const UNUSED_CHECK_MS = 90 * 24 * 3600 * 1000;

function writtenAt(path: string): number {
  return statOf(path)?.mtimeMs ?? 0;
}

/** Stores a pass or a failure's mark in the first folder that takes it. With `step`, a pass becomes its latest. */
export function record(repo: Repo, pass: Pass, step?: string): void {
  const headline = headlineOf(pass);
  const folders = checkFolders(repo, pass.check);
  const home = folders.find((folder) => tryWriteWhole(`${folder}/${pass.key}`, `${headline}${JSON.stringify(pass)}\n`));
  // A read-only folder keeps its record. The one just written is newer, and decides.
  for (const folder of folders) if (folder !== home) tryRemove(`${folder}/${pass.key}`);
  if (home && step && pass.ok) tryWriteAnew(`${home}/${latestName(step)}`, headline);
}

/** Removes every record of a check. */
export function forget(repo: Repo, check: string): void {
  for (const folder of checkFolders(repo, check)) tryRemove(folder);
}

export function forgetKey(repo: Repo, check: string, key: string): void {
  for (const folder of checkFolders(repo, check)) tryRemove(`${folder}/${key}`);
}

function pruneCheck(folder: string): void {
  const names = namesIn(folder).filter((name) => !name.startsWith(latestName('')));
  if (names.length <= RECORDS_PER_CHECK) return;
  const records = names.map((name) => ({ name, at: writtenAt(`${folder}/${name}`) })).sort((a, b) => b.at - a.at);
  // More than it must, so that the next runs need not look at every record again.
  for (const { name } of records.slice(RECORDS_PER_CHECK * 0.875)) tryRemove(`${folder}/${name}`);
}

/** Bounds the records of these checks, and removes those of checks that have not run for a long time. */
export function pruneStore(repo: Repo, checks: Iterable<string>): void {
  for (const check of checks) for (const folder of checkFolders(repo, check)) pruneCheck(folder);
  for (const store of cacheFolders(repo, 'passes')) {
    for (const name of namesIn(store)) {
      if (writtenAt(`${store}/${name}`) < Date.now() - UNUSED_CHECK_MS) tryRemove(`${store}/${name}`);
    }
  }
}
