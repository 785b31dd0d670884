import type { Workspace } from '../fingerprint/workspace.js';
import { GIT_HOOKS, planGitHooks } from '../hooks/git/install.js';
import { authorship } from '../model/marker.js';
import { findProgram } from '../process/find-program.js';
import { readScript } from '../state/read-script.js';
import type { Problem } from './checks.js';

export async function hookProblems({ repo }: Workspace, snuff: string): Promise<Problem[]> {
  return (repo.gitDir ? await planGitHooks(repo, GIT_HOOKS) : []).flatMap(({ name, path, state }): Problem[] => {
    const rewire = `Run ${snuff} init --${name.replace('merge-', '')}`;
    const isWired = state === 'identical' || state === 'update';
    if (isWired && !findProgram(path, '/')) return [[name, 'hook', 'is not executable', `Run chmod +x ${path}`]];
    if (state === 'update') return [[name, 'hook', 'is out of date', rewire]];
    const isBypassed =
      state !== 'identical' && authorship(readScript(`${repo.commonDir}/hooks/${name}`) ?? '') === 'ours';
    return isBypassed ? [[name, 'hook', 'never runs, because core.hooksPath points elsewhere', rewire]] : [];
  });
}
