import { readdirSync } from 'node:fs';
import type { Workspace } from '../fingerprint/workspace.js';
import { digest, digestOf } from '../model/digest.js';
import type { App, Install } from '../model/project.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { lstatOf, stampOf, statOf } from '../state/stamp.js';
import { tryRead } from '../state/try-read.js';

const LARGEST_MANIFEST_BYTES = 32_768;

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
    install.patches && view.snapshot.digest({ path: install.patches }),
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

/** A digest that a formatter leaves alone. Large files are lockfiles, which nothing formats. */
function gistOf({ repo, view }: Workspace, path: string): string | undefined {
  const file = `${repo.root}/${path}`;
  const stats = statOf(file);
  if (!stats || stats.size > LARGEST_MANIFEST_BYTES) return view.files.of(file);
  return digest((tryRead(file) ?? '').replace(/[\s,'"]/g, ''));
}

export function noteInstalled(workspace: Workspace, install: Install): void {
  const { stateDir } = workspace.repo;
  const gists = Object.fromEntries(install.files.map((path) => [path, gistOf(workspace, path)]));
  writeMemo(stateDir, `${installName(install)}-files`, gists);
  writeMemo(stateDir, installName(install), stateOf(workspace, install));
}

/** Whether the app's own manifests and lockfile still ask for what was installed. */
export function installsStand(workspace: Workspace, app: App): boolean {
  return app.installs.every((install) => {
    const gists = readMemo<Record<string, string>>(workspace.repo.stateDir, `${installName(install)}-files`) ?? {};
    return app.inputs.files.every((path) => !gists[path] || gists[path] === gistOf(workspace, path));
  });
}
