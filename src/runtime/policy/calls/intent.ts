import type { Workspace } from '../../fingerprint/workspace.js';
import type { Push } from '../../git/user-call.js';
import { type Subject, subjectAt, subjectOf, targetOf } from '../subject.js';

/** What a command would do. */
export interface Intent {
  action: string;
  /** What it is judged on; the working tree by default. Throws a `UserError` when that cannot be known. */
  subjects?(workspace: Workspace): Promise<Subject[]>;
}

/** A deletion, or a tag of something other than a commit, has no files of its own, so the working tree stands in. */
export async function subjectsPushed(workspace: Workspace, pushes: Push[]): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const { source, ref, force } of pushes) {
    subjects.push({ ...((await subjectAt(workspace, source)) ?? subjectOf(workspace)), target: targetOf(ref, force) });
  }
  return subjects;
}
