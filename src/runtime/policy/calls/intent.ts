import type { Workspace } from '../../fingerprint/workspace.js';
import { type Subject, subjectAt, subjectOf } from '../subject.js';

/** What a command would do. */
export interface Intent {
  action: string;
  /** What it is judged on; the working tree by default. Throws a `UserError` when that cannot be known. */
  subjects?(workspace: Workspace): Promise<Subject[]>;
}

/** A deletion, or a tag of something other than a commit, has no files of its own, so the working tree stands in. */
export async function subjectsNamed(workspace: Workspace, names: string[]): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const name of new Set(names)) subjects.push((await subjectAt(workspace, name)) ?? subjectOf(workspace));
  return subjects;
}
