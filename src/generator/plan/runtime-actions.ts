import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ciCommands, SEEN_COMMANDS } from '../../runtime/doctor/ci-commands.js';
import { RUNTIME_DIR } from '../../runtime/model/layout.js';
import { nameOf } from '../../runtime/model/paths.js';
import { UserError } from '../../runtime/model/user-error.js';
import { compareVersions } from '../../runtime/model/version-order.js';
import { tryRead } from '../../runtime/state/disk.js';
import { entryAt } from '../disk.js';
import { runtimeFiles } from '../package-files.js';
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

/**
 * The runtime, with the list by which `doctor` notices a new command in CI. Most new commands are no checks, so
 * `--check` does not ask for that list to be up to date.
 */
export async function planRuntime(root: string, isCheck: boolean): Promise<FileAction[]> {
  const seen = [...(await ciCommands(root)).keys()].sort().map((id) => `${id}\n`);
  const files = new Map(runtimeFiles());
  if (seen.length > 0) files.set(SEEN_COMMANDS, Buffer.from(seen.join('')));
  return runtimeActions(root, files).filter(({ path }) => !isCheck || nameOf(path) !== SEEN_COMMANDS);
}

/** A newer release may have written scripts and settings that this one's runtime cannot run. */
export function refuseDowngrade(root: string): void {
  const present = /^# create-snuff-bins (\S+)\. /.exec(tryRead(`${root}/${RUNTIME_DIR}/launch`) ?? '')?.[1];
  if (!present || compareVersions(present, VERSION) <= 0) return;
  throw new UserError(
    `${RUNTIME_DIR} is version ${present}, and this is ${VERSION}. Run npx create-snuff-bins@${present} or newer, or downgrade with --force`,
  );
}
