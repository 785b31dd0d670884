import { repoAt } from '../../runtime/git/repo.js';
import { GIT_HOOKS, type HookAction, hooksFolder, planGitHooks } from '../../runtime/hooks/git/install.js';
import { authorship } from '../../runtime/model/marker.js';
import { readScript } from '../../runtime/state/read-script.js';
import type { Options } from '../options.js';

/** Git's hooks live outside the working tree, so they are planned apart from its files. */
export type HookChange = HookAction | (Pick<HookAction, 'name' | 'path' | 'advice'> & { state: 'remove' | 'keep' });

export async function planHookRemoval(root: string): Promise<HookChange[]> {
  const folder = await hooksFolder(repoAt(root));
  return GIT_HOOKS.flatMap((name): HookChange[] => {
    const path = `${folder}/${name}`;
    const script = readScript(path) ?? '';
    if (authorship(script) === 'ours') return [{ name, path, state: 'remove' }];
    const advice = `${path} has edits of its own. Take out its line that says "hook ${name}"`;
    return script.includes(` hook ${name}`) ? [{ name, path, state: 'keep', advice }] : [];
  });
}

export async function planHooks(root: string, { gitHooks, force }: Options): Promise<HookChange[]> {
  return gitHooks ? planGitHooks(repoAt(root), GIT_HOOKS, { force, hasScripts: true }) : [];
}

export function changesHook({ state }: HookChange): boolean {
  return state === 'create' || state === 'update' || state === 'remove';
}
