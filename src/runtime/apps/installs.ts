import { readdirSync } from 'node:fs';
import { digest, digestOf } from '../model/digest.js';
import type { Install } from '../model/project.js';
import type { Workspace } from '../sentinel/workspace.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { lstatOf, stampOf, statOf } from '../state/stamp.js';

/** Names with a dot are caches that the tools write as they run. */
function stateOfInstalled(path: string): string {
  const stats = statOf(path);
  if (!stats?.isDirectory()) return stampOf(stats);
  const names = readdirSync(path).filter((name) => !name.startsWith('.') && name !== '__pycache__');
  return names.map((name) => `${name} ${lstatOf(`${path}/${name}`)?.ino}`).join();
}

function stateOf({ repo, view }: Workspace, install: Install): string {
  return digestOf([
    install.files.map((path) => view.files.of(`${repo.root}/${path}`)),
    install.installed.map((path) => stateOfInstalled(`${repo.root}/${path}`)),
  ]);
}

/** Names the install's lock and its memo. */
export function installName({ dir, files }: Install): string {
  return `install-${digest(`${dir} ${files[0]}`)}`;
}

/** Whether this checkout was installed from the present manifests and lockfile, and is as that left it. */
export function isInstalled(workspace: Workspace, install: Install): boolean {
  return readMemo(workspace.repo.stateDir, installName(install)) === stateOf(workspace, install);
}

export function noteInstalled(workspace: Workspace, install: Install): void {
  writeMemo(workspace.repo.stateDir, installName(install), stateOf(workspace, install));
}
