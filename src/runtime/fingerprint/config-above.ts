import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Reach } from '../model/reach.js';
import type { Entry, Scope } from '../model/snapshot.js';
import { IgnoreRules, isIgnoreFile } from './ignore-rules.js';
import { type Lockfile, lockfileAt } from './lock-slices.js';
import type { View } from './view.js';

interface Folder {
  lockfiles: Lockfile[];
  ignoreFiles: Entry[];
  /** A digest of the other files. */
  others: string;
}

export function isConfigAbove({ role, shallow }: Scope): boolean {
  return role === 'config' && !!shallow;
}

/** The configuration in the folders above the apps. Of a lockfile or an ignore file there, an app counts only its part. */
export class ConfigAbove {
  private readonly folders = new Map<Scope, Folder>();
  readonly ignoreRules: IgnoreRules;

  constructor(private readonly view: View) {
    this.ignoreRules = new IgnoreRules(view);
  }

  private folderOf(scope: Scope): Folder {
    return getOrMake(this.folders, scope, () => {
      const { snapshot } = this.view;
      const entries = snapshot.entries(scope);
      const lockfiles = entries.flatMap((entry) => lockfileAt(snapshot, entry) ?? []);
      const ignoreFiles = entries.filter(isIgnoreFile);
      const sliced = lockfiles.flatMap(({ entry, settings }) => [entry.path, settings?.path]);
      const inPart = new Set([...sliced, ...ignoreFiles.map(({ path }) => path)]);
      const others = entries.map((entry) => (inPart.has(entry.path) ? entry.path : entry));
      return { lockfiles, ignoreFiles, others: digestOf(others) };
    });
  }

  lockfilesIn(scopes: Scope[]): Lockfile[] {
    return scopes.filter(isConfigAbove).flatMap((scope) => this.folderOf(scope).lockfiles);
  }

  /** A digest of any scopes, as the check in `dir` counts them. */
  async digestOf(scopes: Scope[], dir: string, reach: Reach | undefined, withLockfiles = true): Promise<string> {
    const { snapshot, tree, slices } = this.view;
    const digests = new Set<string | undefined>();
    for (const scope of scopes) {
      const folder = isConfigAbove(scope) ? this.folderOf(scope) : undefined;
      if (reach && folder && folder.lockfiles.length + folder.ignoreFiles.length > 0) {
        const parts = await Promise.all([
          ...(withLockfiles ? folder.lockfiles : []).map((one) => slices.digestOf(tree, one, dir, reach)),
          ...folder.ignoreFiles.map((one) => this.ignoreRules.linesFor(one, dir, reach)),
        ]);
        digests.add(digestOf([folder.others, parts]));
      } else digests.add(snapshot.digest(scope));
    }
    return digestOf([...digests].filter(Boolean).sort());
  }
}
