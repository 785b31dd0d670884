import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Reach } from '../model/reach.js';
import type { Scope } from '../model/snapshot.js';
import { type Lockfile, lockfileAt } from './lock-slices.js';
import type { View } from './view.js';

interface Folder {
  lockfiles: Lockfile[];
  /** A digest of the other files. */
  others: string;
}

export function isConfigAbove({ role, shallow }: Scope): boolean {
  return role === 'config' && !!shallow;
}

/** The configuration in the folders above the apps. Of a lockfile there, an app counts only its slice. */
export class ConfigAbove {
  private readonly folders = new Map<Scope, Folder>();

  constructor(private readonly view: View) {}

  private folderOf(scope: Scope): Folder {
    return getOrMake(this.folders, scope, () => {
      const { snapshot } = this.view;
      const entries = snapshot.entries(scope);
      const lockfiles = entries.flatMap((entry) => lockfileAt(snapshot, entry) ?? []);
      const others = entries.map((entry) => (lockfiles.some((one) => one.entry === entry) ? entry.path : entry));
      return { lockfiles, others: digestOf(others) };
    });
  }

  /** A digest of any scopes, as the check in `dir` counts them. */
  async digestOf(scopes: Scope[], dir: string, reach: Reach | undefined): Promise<string> {
    const { snapshot, tree, slices } = this.view;
    const digests = new Set<string | undefined>();
    for (const scope of scopes) {
      const folder = isConfigAbove(scope) ? this.folderOf(scope) : undefined;
      if (reach && folder?.lockfiles.length) {
        const parts = await Promise.all(folder.lockfiles.map((one) => slices.digestOf(tree, one, dir, reach)));
        digests.add(digestOf([folder.others, parts]));
      } else digests.add(snapshot.digest(scope));
    }
    return digestOf([...digests].filter(Boolean).sort());
  }
}
