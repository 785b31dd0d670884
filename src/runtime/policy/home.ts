import { basename, dirname } from 'node:path';
import type { Repo } from '../git/repo.js';
import { POLICY_DIR, RUNTIME_DIR } from '../model/layout.js';
import { shellQuote } from '../model/shell-quote.js';
import { findProgram } from '../process/find-program.js';
import { statOf } from '../state/disk.js';

export const KEPT_NAME = 'snuff-policy';

/** One folder for all worktrees: in the main one, or in git's own folder where that has no checkout around it. */
export function policyHome({ root, commonDir = `${root}/.git` }: Repo): string {
  return `${basename(commonDir) === '.git' ? dirname(commonDir) : commonDir}/${POLICY_DIR}`;
}

export function stateFile(repo: Repo): string {
  return `${policyHome(repo)}/state.json`;
}

/** Holds a copy of the runtime. It outlives `git clean -x`, which must not switch a policy off unnoticed. */
export function keptFolder({ commonDir }: Repo): string {
  return `${commonDir}/${KEPT_NAME}`;
}

export function hasPolicy(repo: Repo): boolean {
  return Boolean(statOf(stateFile(repo)) ?? statOf(keptFolder(repo)));
}

/** What to type for a verb. A hook or a shim may be running from the kept copy, with no `snuff` on PATH. */
export function policyCommand(repo: Repo): string {
  if (statOf(`${repo.root}/${RUNTIME_DIR}/launch`)) return 'bin/snuff policy';
  const kept = `${keptFolder(repo)}/snuff`;
  return `${statOf(kept) && !findProgram('snuff', repo.root) ? shellQuote(kept) : 'snuff'} policy`;
}
