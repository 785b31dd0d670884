import { basename, dirname } from 'node:path';
import type { Repo } from '../git/repo.js';
import { POLICY_DIR } from '../model/layout.js';
import { statOf } from '../state/stamp.js';

/** One folder for all worktrees: in the main one, or in git's own folder where that has no checkout around it. */
export function policyHome({ root, commonDir = `${root}/.git` }: Repo): string {
  return `${basename(commonDir) === '.git' ? dirname(commonDir) : commonDir}/${POLICY_DIR}`;
}

export function stateFile(repo: Repo): string {
  return `${policyHome(repo)}/state.json`;
}

/** Holds a copy of the runtime. It outlives `git clean -x`, which must not switch a policy off unnoticed. */
export function keptFolder({ commonDir }: Repo): string {
  return `${commonDir}/snuff-policy`;
}

export function hasPolicy(repo: Repo): boolean {
  return Boolean(statOf(stateFile(repo)) ?? statOf(keptFolder(repo)));
}
