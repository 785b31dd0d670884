import { readAt } from '../config/read-at.js';
import type { UnlistedProject } from '../config/unlisted-projects.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { ignoredAmong } from '../git/ignored.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { appId, MANIFEST_NAMES } from '../model/layout.js';
import { nameOf, parentOf, ROOT, withinAny } from '../model/paths.js';
import type { Snapshot } from '../model/snapshot.js';
import { UserError } from '../model/user-error.js';
import { printable } from '../report/terminal.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { endTrace } from '../state/trace.js';
import type { Baseline } from './baseline.js';

interface UnlistedMemo {
  key: string;
  paths: string[];
  names: string[];
  projects: UnlistedProject[];
}

/** Memoised apart from the project, which an edit to a stray project file should not outdate. */
async function unlistedIn({ repo, tree }: Workspace, snapshot: Snapshot, manifest: string): Promise<UnlistedProject[]> {
  // Most of the paths are files that might have been there, so each folder is listed once.
  const keyOf = (paths: string[], names: string[]): string => {
    const listed = new Map<string, Set<string>>();
    const isThere = (path: string): boolean =>
      getOrMake(listed, parentOf(path), () => new Set(snapshot.children(parentOf(path)).map(([name]) => name))).has(
        nameOf(path),
      );
    return digestOf([
      manifest,
      snapshot.named(names).map(({ path }) => path),
      paths.filter(isThere).map((path) => snapshot.get(path)),
    ]);
  };
  const memo = readMemo<UnlistedMemo>(repo.stateDir, 'unlisted');
  if (memo && memo.key === keyOf(memo.paths, memo.names)) return memo.projects;
  endTrace();
  const { findUnlisted } = await import('../config/parsers.js');
  const found = await readAt(repo, tree, snapshot, (texts) => findUnlisted(repo.root, manifest, snapshot, texts));
  const isInOtherRepo = withinAny(tree.nested.keys());
  const own = found.projects.filter(({ dir }) => !isInOtherRepo(dir));
  const ignored = await ignoredAmong(
    repo.root,
    own.flatMap(({ dir }) => (dir === ROOT ? [] : dir)),
  );
  const [paths, names] = [[...found.read.keys()], [...found.names]];
  const projects = own.filter(({ dir }) => !ignored.has(dir));
  writeMemo(repo.stateDir, 'unlisted', { key: keyOf(paths, names), paths, names, projects });
  return projects;
}

/**
 * Refuses a project that nothing checks, if the change from `before` adds it. Returns a note for each of the others,
 * which are not this change's doing.
 */
export async function checkProjects(
  workspace: Workspace,
  snapshot: Snapshot,
  before: Snapshot | undefined,
  baseline: Baseline,
): Promise<string[]> {
  const manifest = MANIFEST_NAMES.find((name) => snapshot.get(name));
  if (!manifest) return [];
  const isAdded = async (file: string): Promise<boolean> => {
    if (!before || before.get(file)) return false;
    const bases = await Promise.all((await baseline.commits()).map(({ commit }) => baseline.snapshotAt(commit)));
    return !bases.some((base) => base.get(file));
  };
  const advice = `Run npx create-snuff-bins to add it, or list it under inert: in ${manifest}`;
  const notes: string[] = [];
  const added: string[] = [];
  for (const { dir, file, within } of await unlistedIn(workspace, snapshot, manifest)) {
    const isNew = await isAdded(file);
    // Nothing records that the root was declined, so it is named only until its file is committed.
    if (dir === ROOT)
      notes.push(...(isNew ? [`${file} is new, and no app checks it. Run npx create-snuff-bins to add the root`] : []));
    else if (within)
      notes.push(`${dir} is checked only as a part of ${appId(within)}. Run npx create-snuff-bins to make it an app`);
    else if (isNew) added.push(dir);
    else notes.push(`${dir} is a project that nothing checks. ${advice}`);
  }
  if (added.length > 0)
    throw new UserError(`${[...new Set(added)].join(', ')}: a new project that nothing checks. ${advice}`);
  return [...new Set(notes)].map((note) => printable(`note: ${note}`));
}
