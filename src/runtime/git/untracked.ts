import { dirname, resolve } from 'node:path';
import { POLICY_DIR, STATE_DIR, scriptFolders, TOOL_FOLDERS } from '../model/layout.js';
import { isWithin, parentOf, ROOT } from '../model/paths.js';
import { linkTextOf, lstatOf } from '../state/disk.js';
import type { Listing } from './listing.js';
import { diskPath, fromRaw, type RawPath } from './raw-path.js';
import { type Repo, repoAt } from './repo.js';

interface Untracked {
  files: RawPath[];
  nestedRepos: RawPath[];
  /** Files and folders that are no input, though git does not ignore them. */
  passedOver: Set<RawPath>;
}

export function leavesRepo(root: string, path: RawPath): boolean {
  const target = linkTextOf(diskPath(root, path)).toString();
  return !isWithin(resolve(root, dirname(fromRaw(path)), target), root);
}

export function sortUntracked(repo: Repo, listing: Listing, paths: RawPath[]): Untracked {
  const untracked: Untracked = { files: [], nestedRepos: [], passedOver: new Set([STATE_DIR, POLICY_DIR]) };
  const isApp = (dir: RawPath): boolean =>
    dir === ROOT || scriptFolders(dir).some((folder) => lstatOf(diskPath(repo.root, `${folder}/dependencies`)));
  const isPassedOver = (path: RawPath): boolean => {
    let folder = '';
    for (const name of path.split('/').slice(0, -1)) {
      folder += folder ? `/${name}` : name;
      if (untracked.passedOver.has(folder)) return true;
      if (TOOL_FOLDERS.includes(name) && !listing.hasFolder(folder) && isApp(parentOf(folder))) {
        untracked.passedOver.add(folder);
        return true;
      }
    }
    return false;
  };
  for (const path of paths) {
    if (isPassedOver(path)) continue;
    const folder = path.slice(0, -1);
    if (!path.endsWith('/')) untracked.files.push(path);
    else if (repoAt(`${repo.root}/${fromRaw(folder)}`).commonDir === repo.commonDir) untracked.passedOver.add(folder);
    else untracked.nestedRepos.push(folder);
  }
  return untracked;
}
