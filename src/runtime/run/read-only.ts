import { constants, copyFileSync, mkdirSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { diskPath, fromRaw, type RawPath } from '../git/raw-path.js';
import { newBackupFolder } from '../state/backup-folder.js';
import { lstatOf } from '../state/disk.js';
import { tryRemove } from '../state/remove.js';
import type { TaskResult } from './run-command.js';
import type { RunState } from './run-state.js';

/**
 * Runs a `readOnly` gate, and fails it if any file that git sees is different afterwards. What it wrote stays, since
 * the user may have saved a file meanwhile. The uncommitted content that it replaced is kept in the backups.
 */
export async function runReadOnly(
  { workspace, watch }: RunState,
  execute: () => Promise<TaskResult>,
): Promise<TaskResult> {
  const { root, stateDir } = workspace.repo;
  await watch.look([], true);
  const { disk: before, head } = workspace.tree;
  const folder = newBackupFolder(stateDir);
  const copy = (from: string, to: string, path: RawPath): void => {
    mkdirSync(diskPath(to, dirname(path)), { recursive: true });
    copyFileSync(diskPath(from, path), diskPath(to, path), constants.COPYFILE_FICLONE);
  };
  const uncommitted = new Set(before.rawDifferences(head).filter((path) => lstatOf(diskPath(root, path))?.isFile()));
  const held = `${folder}-held`;
  for (const path of uncommitted) copy(root, held, path);

  const result = await execute();
  await watch.look([], true);
  const changed = workspace.tree.disk.rawDifferences(before);
  const replaced = changed.filter((path) => uncommitted.has(path));
  for (const path of replaced) copy(held, folder, path);
  tryRemove(held);
  // A fix is there to change files.
  if (changed.length === 0 || result.status === 'skip' || result.fixed) return result;
  const kept = replaced.length > 0 ? `. Your uncommitted versions are in ${relative(root, folder)}` : '';
  const log = result.status === 'fail' ? ', and it failed as well' : '';
  const advice = `This gate is readOnly${log}: run it in your checkout, and commit what it changes${kept}`;
  return { ...result, status: 'fail', reason: { kind: 'rewrote', paths: changed.map(fromRaw), advice } };
}
