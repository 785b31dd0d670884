import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { RUNTIME_DIR } from '../../runtime/model/layout.js';
import { UserError } from '../../runtime/model/user-error.js';
import { compareVersions } from '../../runtime/model/version-order.js';
import { tryRead } from '../../runtime/state/disk.js';
import { entryAt } from '../disk.js';
import { overwrite } from './file-actions.js';
import type { FileAction } from './plan.js';

/** Makes the runtime's folder hold these files. A link in its place is someone's own build, and is left alone. */
export function runtimeActions(root: string, wanted: Map<string, Buffer>): FileAction[] {
  const folder = entryAt(root, RUNTIME_DIR);
  if (folder && folder.kind !== 'folder') return [];
  const present = folder ? readdirSync(join(root, RUNTIME_DIR)) : [];
  return [...new Set([...wanted.keys(), ...present])].flatMap((name): FileAction[] => {
    const path = `${RUNTIME_DIR}/${name}`;
    const before = entryAt(root, path);
    const content = wanted.get(name);
    if (content) return [overwrite(path, before, content)];
    // No file of the runtime has ever had a dot in its name.
    return before?.kind === 'file' && !name.includes('.') ? [{ path, status: 'remove', before }] : [];
  });
}

/** A newer release may have written scripts and settings that this one's runtime cannot run. */
export function refuseDowngrade(root: string): void {
  const present = /^# create-snuff-bins (\S+)\. /.exec(tryRead(`${root}/${RUNTIME_DIR}/launch`) ?? '')?.[1];
  if (!present || compareVersions(present, VERSION) <= 0) return;
  throw new UserError(
    `${RUNTIME_DIR} is version ${present}, and this is ${VERSION}. Run create-snuff-bins@${present} or newer, or downgrade with --force`,
  );
}
