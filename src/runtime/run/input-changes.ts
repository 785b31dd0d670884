import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { fromRaw } from '../git/raw-path.js';
import { walkScope } from '../git/walk-scope.js';
import { statOf } from '../state/disk.js';
import { stampOf } from '../state/stamp.js';
import type { Change } from '../tools/caches/tool-cache.js';
import type { Watched } from './input-watch.js';

/** An editor that saves through a rename leaves this much between a file's mtime and its ctime. */
const SAVE_MS = 100;

/** The inputs as a task found them: each file's stamp, and its size with its mtime in whole seconds. */
export interface Survey {
  at: number;
  files: Record<string, [stamp: string, sizeAndSecond: string]>;
}

/** With no earlier survey, every file may have changed in any way. */
export function changesSince(
  last: Survey | undefined,
  { repo, tree }: Workspace,
  targets: Watched[],
): { changes: Change[]; survey: Survey } {
  const survey: Survey = { at: Date.now(), files: {} };
  const changes: Change[] = [];
  const note = (path: string, stats: Stats | undefined): boolean => {
    if (!stats || stats.isDirectory()) return true;
    const { size, mtimeMs, ctimeMs } = stats;
    const [stamp, sizeAndSecond] = [stampOf(stats), `${size}:${Math.floor(mtimeMs / 1000)}`];
    const before = last?.files[path];
    survey.files[path] = [stamp, sizeAndSecond];
    if (stamp === before?.[0]) return true;
    // A link has the mtime of whatever it now points to.
    const isBackdated = !last || mtimeMs < last.at || ctimeMs - mtimeMs > SAVE_MS || stats.isSymbolicLink();
    changes.push({ path, isHidden: isBackdated || sizeAndSecond === before?.[1] });
    return true;
  };
  for (const target of targets) {
    if (typeof target === 'string') note(target, statOf(resolve(repo.root, target)));
    else walkScope(repo.root, tree, target, (path, stats) => note(fromRaw(path), stats));
  }
  for (const path in last?.files) if (!survey.files[path]) changes.push({ path, isRemoved: true });
  return { changes, survey };
}
