import { mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { STATE_DIR } from '../../runtime/model/layout.js';
import { foldersAbove } from '../../runtime/model/paths.js';
import { messageOf, UserError } from '../../runtime/model/user-error.js';
import { newBackupFolder } from '../../runtime/state/backup-folder.js';
import { type DiskEntry, entryAt } from '../disk.js';
import { PLAIN } from '../plan/file-actions.js';
import { type FileAction, isChange } from '../plan/plan.js';

interface Change {
  path: string;
  before?: DiskEntry;
  after?: DiskEntry;
}

/** Without the system call and the draft's name, which Node adds. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/,.*/s, '');
}

/** By rename, so that a script which is running meanwhile is never seen half-written. */
function put(target: string, entry: DiskEntry | undefined): void {
  if (!entry) {
    rmSync(target, { force: true });
    return;
  }
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    if (entry.kind === 'link') symlinkSync(entry.target, draft);
    if (entry.kind === 'file') writeFileSync(draft, entry.content, { mode: entry.mode });
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

function removeIfEmpty(root: string, folders: Iterable<string>): void {
  for (const folder of [...new Set(folders)].sort().reverse()) {
    try {
      rmdirSync(join(root, folder));
    } catch {
      // It holds something else, and stays.
    }
  }
}

function foldersOf(changes: Change[]): Set<string> {
  return new Set(changes.flatMap(({ path }) => foldersAbove(path).slice(0, -1)));
}

function backups(root: string, folder: string, actions: FileAction[]): Change[] {
  const copies = actions
    .filter(({ backUp }) => backUp)
    .map((it) => ({ path: `${folder}/${it.path}`, after: it.before }));
  const ignoreFile = `${STATE_DIR}/.gitignore`;
  if (copies.length === 0 || entryAt(root, ignoreFile)) return copies;
  return [{ path: ignoreFile, after: { kind: 'file', content: Buffer.from('*\n'), mode: PLAIN } }, ...copies];
}

/** Makes every change or none. Returns the folder of the backups, if there are any. */
export function writeFiles(root: string, actions: FileAction[]): string | undefined {
  const backupFolder = newBackupFolder(STATE_DIR);
  const copies = backups(root, backupFolder, actions);
  const changes: Change[] = [...copies, ...actions.filter(isChange)];
  const moved = changes.find(({ path, before }) => !isDeepStrictEqual(entryAt(root, path), before));
  if (moved)
    throw new UserError(`${moved.path} changed after the plan was made, so nothing was written. Run this again`);

  const newFolders = [...foldersOf(changes)].filter((folder) => !entryAt(root, folder));
  // With a listener, a signal waits until this synchronous stretch has ended.
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const holdSignal = () => {};
  for (const signal of signals) process.on(signal, holdSignal);
  let done = 0;
  try {
    for (const { path, after } of changes) {
      put(join(root, path), after);
      done++;
    }
  } catch (error) {
    for (const { path, before } of changes.slice(0, done).reverse()) put(join(root, path), before);
    removeIfEmpty(root, newFolders);
    throw new UserError(
      `cannot write ${changes[done]?.path} (${causeOf(error)}), so nothing was written. Fix that, then run this again`,
    );
  } finally {
    for (const signal of signals) process.off(signal, holdSignal);
  }
  removeIfEmpty(root, foldersOf(changes.filter(({ after }) => !after)));
  return copies.length > 0 ? backupFolder : undefined;
}
