import { statOf } from '../state/disk.js';
import { git, lendGitDir } from './git.js';
import type { Repo } from './repo.js';

/**
 * A copy of a checkout with no `.git`, as in a Docker build, gets an empty git folder of our own. Git then lists and
 * hashes its files as in any other, and no step can tell.
 */
export async function openCopy(repo: Repo): Promise<Repo> {
  const gitDir = `${repo.stateDir}/git`;
  lendGitDir(repo.root, gitDir);
  if (!statOf(`${gitDir}/HEAD`)) await git(repo.root, ['init', '--quiet', '--template=']);
  return { ...repo, gitDir, isCopy: true };
}
