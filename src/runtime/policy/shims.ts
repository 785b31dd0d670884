import { renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Repo } from '../git/repo.js';
import { LOAD_AS_COMMONJS } from '../model/loader.js';
import { authorship } from '../model/marker.js';
import { UserError } from '../model/user-error.js';
import { findProgram } from '../process/find-program.js';
import { namesIn, readBytes, statOf } from '../state/disk.js';
import { readScript } from '../state/read-script.js';
import { writeWhole } from '../state/write-whole.js';
import { keptFolder, policyHome } from './home.js';
import type { Mode, Policy, Tool } from './model.js';
import { shimScript, tagOf } from './shim-script.js';

const KEPT_LAUNCHER = `#!/bin/sh
exec node -e '${LOAD_AS_COMMONJS}require(path.resolve(process.argv[1],"../runtime/main")).main(process.argv.slice(2))' -- "$0" "$@"
`;

/** `npx` leaves nothing behind, and a branch may have no scripts, so the shims and the hook get a runtime to fall back on. */
export function keepRuntime(repo: Repo): void {
  const kept = keptFolder(repo);
  for (const name of namesIn(__dirname)) writeWhole(`${kept}/runtime/${name}`, readBytes(`${__dirname}/${name}`));
  writeWhole(`${kept}/snuff`, KEPT_LAUNCHER, 0o755);
}

function shimFolder(repo: Repo, dir: string): string {
  return resolve(policyHome(repo), dir);
}

/** Returns where a file that was in the way went. */
export function writeShim(repo: Repo, tool: Tool, dir: string, force?: boolean): string | undefined {
  const folder = shimFolder(repo, dir);
  const path = `${folder}/${tool}`;
  const present = readScript(path);
  const backup = present !== undefined && authorship(present) !== 'ours' ? `${path}.${Date.now()}.backup` : undefined;
  if (present?.includes('\0')) throw new UserError(`${path} is a program. Choose another --shim-dir`);
  if (backup && !force) throw new UserError(`${path} is not our shim, or was edited. Use --force to back it up`);
  if (backup) renameSync(path, backup);
  writeWhole(`${folder}/${tagOf(tool)}`, '');
  writeWhole(path, shimScript(repo, tool, folder), 0o755);
  return backup;
}

/** One that was edited stays, and passes everything once its tool is not in the policy. */
export function removeShim(repo: Repo, tool: Tool, dir: string): void {
  const folder = shimFolder(repo, dir);
  if (authorship(readScript(`${folder}/${tool}`) ?? '') !== 'ours') return;
  for (const name of [tool, tagOf(tool)]) rmSync(`${folder}/${name}`, { force: true });
}

interface ShimStatus {
  tool: Tool;
  enabled: boolean;
  mode?: Mode;
  path?: string;
  /** The file is what this release would write for this repo. */
  current?: boolean;
  /** A shim is the first program of its name on PATH. */
  on_path?: boolean;
}

export function shimStatus(repo: Repo, { hooks }: Policy, tool: Tool): ShimStatus {
  const hook = hooks[tool];
  if (!hook) return { tool, enabled: false };
  const folder = shimFolder(repo, hook.dir);
  const path = `${folder}/${tool}`;
  const first = findProgram(tool, '.');
  const on_path = Boolean(first && statOf(`${dirname(first)}/${tagOf(tool)}`));
  return {
    tool,
    enabled: true,
    mode: hook.mode,
    path,
    current: readScript(path) === shimScript(repo, tool, folder),
    on_path,
  };
}
