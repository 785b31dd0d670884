import { basename, dirname, resolve } from 'node:path';
import { STATE_DIR } from '../model/layout.js';
import { UserError } from '../model/user-error.js';
import { readBytes, realPathOf, statOf } from '../state/disk.js';
import { tryWriteWhole } from '../state/write-whole.js';

/** One checkout. Every path is absolute. */
export interface Repo {
  root: string;
  /** Both are absent for a folder of gates that is in no git repo. */
  gitDir?: string;
  /** Shared by all worktrees. */
  commonDir?: string;
  stateDir: string;
  /** It has our scripts and no `.git`. Its `gitDir` is an empty one of our own. */
  isCopy?: boolean;
}

function followPointer(from: string, file: string): string {
  return resolve(
    from,
    readBytes(file)
      .toString()
      .replace(/^gitdir: |\r?\n$/g, ''),
  );
}

/** Reads git's two pointer files itself: asking `git rev-parse` would add a fifth to a run with nothing to do. */
export function repoAt(root: string): Repo {
  const stateDir = `${root}/${STATE_DIR}`;
  // HEAD is asked for first. Git touches the folder itself all the time, and a trace that held it would seldom match.
  const hasFolder = statOf(`${root}/.git/HEAD`);
  if (!hasFolder && !statOf(`${root}/.git`)?.isFile()) return { root, stateDir };
  const gitDir = hasFolder ? `${root}/.git` : followPointer(root, `${root}/.git`);
  const commonDir = statOf(`${gitDir}/commondir`) ? followPointer(gitDir, `${gitDir}/commondir`) : gitDir;
  return { root, gitDir, commonDir, stateDir };
}

/** The checkout that holds `folder`. */
export function findRepo(folder: string): Repo | undefined {
  if (!statOf(folder)) return undefined;
  for (let at = realPathOf(folder); ; at = dirname(at)) {
    const repo = repoAt(at);
    if (repo.gitDir) return repo;
    if (at === dirname(at)) return undefined;
  }
}

export function requireRepo(folder: string): Repo {
  const repo = findRepo(folder);
  if (!repo) throw new UserError(`${folder} is not in a git repo. Run git init, then run this again`);
  return repo;
}

export function mainWorktreeOf({ root, commonDir }: Repo): string {
  return commonDir && basename(commonDir) === '.git' ? dirname(commonDir) : root;
}

/** A new worktree's memos start from those that are here. */
export function mainStateDirOf(repo: Repo): string {
  return `${mainWorktreeOf(repo)}/${STATE_DIR}`;
}

/** Call before anything is written to the state folder, so that git never lists it. */
export function prepareStateDir({ stateDir }: Repo): void {
  if (!statOf(`${stateDir}/.gitignore`)?.size) tryWriteWhole(`${stateDir}/.gitignore`, '*\n');
}
