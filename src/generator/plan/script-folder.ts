import { PHASES } from '../../runtime/model/check.js';
import { appId, LIB_DIR, RUNTIME_DIR, scriptFolders } from '../../runtime/model/layout.js';
import { foldersAbove, isWithin } from '../../runtime/model/paths.js';
import { UserError } from '../../runtime/model/user-error.js';

import { entryAt, isMarked } from '../disk.js';

/** A file or a link that stands where the folder, or one above it, would be. */
function obstacleTo(root: string, folder: string): string | undefined {
  return [folder, ...foldersAbove(folder).slice(0, -1)]
    .reverse()
    .find((path) => (entryAt(root, path)?.kind ?? 'folder') !== 'folder');
}

function inTheWay(root: string, path: string): UserError {
  const kind = entryAt(root, path)?.kind === 'link' ? 'link' : 'file';
  return new UserError(`${path} is a ${kind}, and the scripts need a folder there. Move it, then run this again`);
}

export function requireRootFolders(root: string): void {
  const runtime = entryAt(root, RUNTIME_DIR)?.kind === 'link' ? 'bin' : RUNTIME_DIR;
  const obstacle = obstacleTo(root, runtime) ?? obstacleTo(root, LIB_DIR);
  if (obstacle) throw inTheWay(root, obstacle);
}

/** The folder that already holds the app's scripts, or else the first in which none of their names is taken. */
export function chooseScriptFolder(root: string, dir: string, avoidsBin: boolean): string {
  const folders = scriptFolders(dir);
  const usable = folders.filter((folder) => !obstacleTo(root, folder));
  const inUse = usable.find((folder) => PHASES.some((name) => isMarked(root, `${folder}/${name}`)));
  const isFree = (folder: string) =>
    PHASES.every((name) => !entryAt(root, `${folder}/${name}`)) && !(avoidsBin && isWithin(folder, `${dir}/bin`));
  const chosen = inUse ?? usable.find(isFree) ?? usable.at(-1);
  if (chosen) return chosen;
  throw inTheWay(root, obstacleTo(root, folders.at(-1) ?? dir) ?? appId(dir));
}
