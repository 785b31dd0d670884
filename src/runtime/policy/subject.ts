import type { Workspace } from '../fingerprint/workspace.js';
import type { LayeredSnapshot, Overlay } from '../git/layered-snapshot.js';
import { SUBMODULE_MODE } from '../git/listing.js';
import { type Base, baseAt, headOf, resolveCommit } from '../git/revisions.js';
import type { WorkingTree } from '../git/working-tree.js';
import { POLICY_DIR } from '../model/layout.js';
import { ROOT } from '../model/paths.js';
import type { Scope } from '../model/snapshot.js';
import { UserError } from '../model/user-error.js';

const WHOLE_TREE: Scope = { path: ROOT, without: [POLICY_DIR] };

/** Where a push goes. */
export interface Target {
  /** A branch by its short name, and any other ref in full. */
  branch: string;
  /** It deletes the ref, or drops commits from it. */
  force: boolean;
}

export function targetOf(ref: string, force = false): Target {
  return { branch: ref.replace(/^refs\/heads\//, ''), force };
}

/** The content that a decision or a receipt is about. */
export interface Subject {
  snapshot: LayeredSnapshot;
  content: string;
  /** The commit that it is, or that it was edited from. */
  head: Base;
  /** What points a verb at it. Empty when it equals the working tree. */
  flag: string;
  target?: Target;
}

/**
 * Stored in receipts, so it must never change for the same files. A submodule counts by its commit, checked out or not,
 * and by its files only while they are edited.
 */
function contentOf(tree: WorkingTree, snapshot: LayeredSnapshot): string {
  const pins: Overlay = new Map();
  const isDisk = snapshot === tree.disk;
  for (const [folder, inner] of tree.nested) {
    if (!snapshot.blobOf(folder)?.startsWith(SUBMODULE_MODE) || (isDisk && inner.changed.length > 0)) continue;
    if (isDisk) pins.set(folder, `${SUBMODULE_MODE} ${inner.commit}`);
    for (const [path] of inner.head.blobs({ path: ROOT })) pins.set(`${folder}/${path}`, null);
  }
  return (pins.size > 0 ? snapshot.with(pins) : snapshot).digest(WHOLE_TREE) ?? 'empty';
}

/** By default, the working tree. */
export function subjectOf({ tree }: Workspace, snapshot = tree.disk, flag = '', head = headOf(tree)): Subject {
  const content = contentOf(tree, snapshot);
  return { snapshot, content, head, flag: content === contentOf(tree, tree.disk) ? '' : flag };
}

/** As it would be pushed to the branch that is checked out. */
export function asPushed({ tree }: Workspace, subject: Subject): Subject {
  return tree.branch ? { ...subject, target: targetOf(tree.branch) } : subject;
}

/** Undefined when no commit has that name. */
export async function subjectAt(workspace: Workspace, name: string): Promise<Subject | undefined> {
  const { repo, tree } = workspace;
  const commit = name === 'HEAD' || name === tree.commit ? tree.commit : await resolveCommit(repo, name);
  if (!commit) return undefined;
  const head = await baseAt(repo, tree, commit);
  return subjectOf(workspace, head.snapshot, ` --rev ${commit.slice(0, 12)}`, head);
}

export function filesBetween(one: LayeredSnapshot, other: LayeredSnapshot): string[] {
  return one.differences(other).filter((path) => !path.startsWith(`${POLICY_DIR}/`));
}

export async function requireSubjectAt(workspace: Workspace, name: string): Promise<Subject> {
  const subject = await subjectAt(workspace, name);
  if (!subject) throw new UserError(`no commit here is named ${JSON.stringify(name)}. Fetch it, then try again`);
  return subject;
}
