import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { digest, digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Install } from '../model/project.js';
import { lstatOf, namesIn, statOf } from '../state/disk.js';
import { MemoTable, readMemo, writeMemo } from '../state/memo.js';
import { stampOf } from '../state/stamp.js';

const LARGEST_MANIFEST_BYTES = 32_768;
const MOST_MANIFESTS = 10_000;

/** Names the install's lock and its memo. */
export function installName({ dir, files }: Install): string {
  return `install-${digest(`${dir} ${files[0]}`)}`;
}

/** Names with a dot are caches that the tools write as they run. */
function stateOfInstalled(path: string): string {
  const stats = statOf(path);
  if (!stats?.isDirectory()) return stampOf(stats);
  const names = namesIn(path).filter((name) => !name.startsWith('.') && name !== '__pycache__');
  return names.map((name) => `${name} ${lstatOf(`${path}/${name}`)?.ino}`).join();
}

/** What each install of a checkout was made from, and what it would be made from now. */
export class Installs {
  private readonly meanings: MemoTable;
  private keys = { view: undefined as View | undefined, byInstall: new Map<Install, Promise<string>>() };

  constructor(private readonly workspace: Workspace) {
    this.meanings = new MemoTable(workspace.repo.stateDir, 'manifests', MOST_MANIFESTS);
  }

  /** A digest that a formatter leaves alone. Large files are lockfiles, which nothing formats. */
  private async meaningOf(path: string): Promise<string | undefined> {
    const file = `${this.workspace.repo.root}/${path}`;
    const bytes = this.workspace.view.files.of(file);
    if (!bytes || !/\.(json|toml|ya?ml)$/.test(path) || (statOf(file)?.size ?? 0) > LARGEST_MANIFEST_BYTES)
      return bytes;
    if (!this.meanings.get(bytes)) {
      const { parseData, readText } = await import('../config/parsers.js');
      try {
        this.meanings.set(bytes, digestOf([parseData(path, readText(file) ?? '')]));
      } catch {
        // The installer will say what is wrong with it.
        return bytes;
      }
    }
    return this.meanings.get(bytes);
  }

  private async readKey({ files, patches }: Install): Promise<string> {
    const meanings = await Promise.all(files.map((path) => this.meaningOf(path)));
    this.meanings.save();
    return digestOf([meanings, patches && this.workspace.view.snapshot.digest({ path: patches })]);
  }

  /** A digest of the manifests and lockfiles. Unless `afresh`, they are read once for each look at the checkout. */
  async keyOf(installs: Install[], afresh = false): Promise<string> {
    const { view } = this.workspace;
    if (afresh || this.keys.view !== view) this.keys = { view, byInstall: new Map() };
    const { byInstall } = this.keys;
    return (await Promise.all(installs.map((one) => getOrMake(byInstall, one, () => this.readKey(one))))).join();
  }

  private async stateOf(install: Install): Promise<string> {
    const { root } = this.workspace.repo;
    return digestOf([
      await this.keyOf([install]),
      install.installed.map((path) => stateOfInstalled(`${root}/${path}`)),
    ]);
  }

  /** Whether this checkout was installed from the present manifests and lockfiles, and is as that left it. */
  async areCurrent(installs: Install[]): Promise<boolean> {
    for (const install of installs) {
      if (readMemo(this.workspace.repo.stateDir, installName(install)) !== (await this.stateOf(install))) return false;
    }
    return true;
  }

  /** With `areCurrent` false, for an install that has begun and may not end well. */
  async record(installs: Install[], areCurrent: boolean): Promise<void> {
    for (const install of installs) {
      writeMemo(this.workspace.repo.stateDir, installName(install), areCurrent && (await this.stateOf(install)));
    }
  }
}
