import { appendFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { checkOutCopy } from '../git/checkout-copy.js';
import type { Overlay } from '../git/layered-snapshot.js';
import { SUBMODULE_MODE } from '../git/listing.js';
import { type Repo, repoAt } from '../git/repo.js';
import { digest } from '../model/digest.js';
import { foldersAbove, isWithin } from '../model/paths.js';
import { messageOf, UserError } from '../model/user-error.js';
import { withVariables } from '../process/environment.js';
import { acquireLock } from '../run/lock.js';
import { namesIn, readBytes, realPathOf, statOf } from '../state/disk.js';
import type { Content } from './content.js';
import { placeCheckout, variablesMovedTo } from './scratch-surroundings.js';

/** Outside the working tree, where a tool that searches upwards cannot find the user's installed packages. */
function scratchHome(): string {
  const { SNUFF_SCRATCH: chosen, XDG_CACHE_HOME: cache } = process.env;
  return resolve(chosen || `${cache || `${homedir()}/.cache`}/snuff/scratch`);
}

function readIfThere(path: string): string {
  return statOf(path) ? readBytes(path).toString() : '';
}

function removeAbandoned(home: string): void {
  for (const name of namesIn(home)) {
    const owner = readIfThere(`${home}/${name}/snuff-owner`);
    if (owner && !statOf(owner)) rmSync(`${home}/${name}`, { recursive: true, force: true });
  }
}

/** What the content stages on top of its HEAD. A submodule is only its pinned commit here. */
function stagedChanges({ snapshot, head }: Content): Overlay {
  const isSubmodule = (path: string): boolean =>
    [snapshot, head.snapshot].some((one) => one.blobOf(path)?.startsWith(SUBMODULE_MODE));
  const paths = snapshot.rawDifferences(head.snapshot).filter((path) => !foldersAbove(path).some(isSubmodule));
  return new Map(paths.map((path) => [path, snapshot.blobOf(path) ?? null]));
}

function ignoredInputs(workspace: Workspace, content: Content): string[] {
  const { repo, project, view } = workspace;
  const inputs = [...workspace.apps.keys(), ...workspace.gates.keys()].map(workspace.inputsOf);
  const secrets = view.tree.ignored.filter((path) => /(^|\/)\.env[^/]*$/.test(path));
  const dotenv = project.gates.flatMap((gate) => gate.dotenv).filter((path) => view.checkout.isIgnored(path));
  return [...new Set([...secrets, ...dotenv, ...inputs.flatMap((one) => view.checkout.of(one, []).unseen)])].filter(
    (path) =>
      !isAbsolute(path) &&
      !isWithin(path, '..') &&
      !content.snapshot.get(path) &&
      statOf(`${repo.root}/${path}`)?.isFile(),
  );
}

/** The copies may hold secrets, so they are there only while a check runs. The list covers a run that was killed. */
function removeCopies(folder: string): void {
  for (const path of readIfThere(`${folder}/copied`)
    .split('\0')
    .filter((one) => isWithin(one, folder))) {
    rmSync(path, { force: true });
  }
  rmSync(`${folder}/copied`, { force: true });
}

async function fill(workspace: Workspace, content: Content, folder: string): Promise<Repo> {
  const { repo } = workspace;
  removeCopies(folder);
  const root = placeCheckout(workspace, folder);
  await checkOutCopy(repo, root, content.head.commit, stagedChanges(content));
  const copies = ignoredInputs(workspace, content);
  writeFileSync(`${folder}/copied`, copies.map((path) => `${root}/${path}`).join('\0'));
  mkdirSync(`${root}/.git/info`, { recursive: true });
  for (const path of copies) {
    cpSync(`${repo.root}/${path}`, `${root}/${path}`, { dereference: true });
    appendFileSync(`${root}/.git/info/exclude`, `\n/${path.replace(/[^\w/.-]/gu, '\\$&')}\n`);
  }
  // Passes and named locks are those of the user's repo.
  return { ...repoAt(root), commonDir: repo.commonDir };
}

/** Lends a reusable checkout of the content, one for each worktree, with copies of the ignored inputs. */
export async function withScratch<T>(
  workspace: Workspace,
  content: Content,
  use: (scratch: Repo) => Promise<T>,
): Promise<T> {
  const { root } = workspace.repo;
  const home = scratchHome();
  const explain = (error: unknown): never => {
    const advice =
      'Set SNUFF_SCRATCH to a writable folder outside the repo, or make the working tree match and run bin/ci';
    throw new UserError(`cannot check out this ${content.action} in ${home}: ${messageOf(error)}. ${advice}`, 1);
  };
  const open = async (): Promise<string> => {
    if (isWithin(home, root)) throw new Error('that is inside the working tree');
    mkdirSync(`${home}/${digest(root)}`, { recursive: true, mode: 0o700 });
    writeFileSync(`${home}/${digest(root)}/snuff-owner`, root);
    removeAbandoned(home);
    return realPathOf(`${home}/${digest(root)}`);
  };
  const folder = await open().catch(explain);
  const lock = await acquireLock(`${folder}/lock`);
  try {
    const scratch = await fill(workspace, content, folder).catch(explain);
    return await withVariables(variablesMovedTo(workspace, scratch.root), () => use(scratch));
  } finally {
    removeCopies(folder);
    lock.release();
  }
}

/** Nobody writes a source in the scratch checkout, so an ignored one there was left by a generator that has gone. */
export async function removeLeftovers(scratch: Workspace): Promise<void> {
  const { repo, project, view } = scratch;
  await view.scan();
  const leftovers = project.apps.flatMap(({ inputs }) => view.localInputsOf(inputs).files);
  for (const path of leftovers) rmSync(`${repo.root}/${path}`, { force: true });
  if (leftovers.length > 0) await scratch.refresh();
}
