import type { Workspace } from '../../fingerprint/workspace.js';
import type { Repo } from '../../git/repo.js';
import { stagedSnapshot } from '../../git/revisions.js';
import { UserError } from '../../model/user-error.js';
import { requireSubjectAt, type Subject, subjectOf } from '../../policy/subject.js';
import { type Parsed, QUERY_FLAGS } from '../flags.js';

const text = { type: 'string' } as const;
const toggle = { type: 'boolean' } as const;
const list = { type: 'string', multiple: true } as const;

export const POLICY_FLAGS = {
  ...QUERY_FLAGS,
  goal: text,
  'action-gate': list,
  'phase-gate': list,
  profile: text,
  phases: text,
  'auto-install-git': toggle,
  force: toggle,
  full: toggle,
  'shim-dir': text,
  mode: text,
  status: text,
  exec: text,
  summary: text,
  source: text,
  to: text,
  rev: text,
  branch: list,
  staged: toggle,
} as const;

export interface VerbCall extends Parsed<typeof POLICY_FLAGS> {
  repo: Repo;
  /** What the user types before a verb. */
  command: string;
  snuff: string;
  open(): Promise<Workspace>;
}

export interface VerbResult {
  /** False gives exit code 1. */
  ok: boolean;
  /** For `--json`. */
  facts: object;
  lines: string[];
}

export function oneOf<T extends string>(what: string, value: string | undefined, known: readonly T[]): T {
  if (known.includes(value as T)) return value as T;
  throw new UserError(`${what} must be ${known.join(' or ')}${value === undefined ? '' : `, not "${value}"`}`);
}

/** The content that `--rev` or `--staged` names, or the working tree. */
export async function chosenSubject({ flags: { rev, staged }, open, repo }: VerbCall): Promise<Subject> {
  const workspace = await open();
  if (rev !== undefined && staged) throw new UserError('use --rev or --staged, not both');
  if (rev !== undefined) return requireSubjectAt(workspace, rev);
  return subjectOf(workspace, staged ? await stagedSnapshot(repo, workspace.tree) : undefined, ' --staged');
}
