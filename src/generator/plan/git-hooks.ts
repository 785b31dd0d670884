import { readdirSync } from 'node:fs';
import { repoAt } from '../../runtime/git/repo.js';
import {
  GIT_HOOKS,
  type GitHook,
  type HookAction,
  hooksFolder,
  linesCalling,
  planGitHooks,
} from '../../runtime/hooks/git/install.js';
import { authorship } from '../../runtime/model/marker.js';
import { readScript } from '../../runtime/state/read-script.js';
import { planManagerLines, planManagerRemoval } from '../hook-managers/plan-managers.js';
import type { Options } from '../options.js';
import type { FileAction } from './plan.js';

interface HookRemoval extends Pick<HookAction, 'name' | 'path' | 'advice'> {
  state: 'remove' | 'keep';
  /** The hook that `--force` set aside, which takes its place again. */
  restore?: string;
}

/** Git's hooks live outside the working tree, so they are planned apart from its files. */
export type HookChange = HookAction | HookRemoval;

export interface HookPlan {
  hooks: HookChange[];
  /** A hook manager's settings. */
  files: FileAction[];
  notes: string[];
}

function newestBackup(folder: string, name: GitHook): string | undefined {
  const backups = readdirSync(folder).filter((it) => new RegExp(`^${name}\\.\\d+\\.backup$`).test(it));
  return backups.length > 0 ? `${folder}/${backups.sort().at(-1)}` : undefined;
}

export async function planHookRemoval(root: string): Promise<HookPlan> {
  const folder = await hooksFolder(repoAt(root));
  const hooks = GIT_HOOKS.flatMap((name): HookChange[] => {
    const path = `${folder}/${name}`;
    const script = readScript(path) ?? '';
    if (authorship(script) === 'ours') return [{ name, path, state: 'remove', restore: newestBackup(folder, name) }];
    // Up to husky 8, its own folder is git's.
    const [line] = folder.endsWith('/.husky') ? [] : linesCalling(script, name);
    return line
      ? [{ name, path, state: 'keep', advice: `${path} has edits of its own. Take out: ${line.trim()}` }]
      : [];
  });
  return { hooks, ...planManagerRemoval(root, folder) };
}

export async function planHooks(root: string, { gitHooks, force }: Options): Promise<HookPlan> {
  return planManagerLines(
    root,
    gitHooks ? await planGitHooks(repoAt(root), GIT_HOOKS, { force, hasScripts: true }) : [],
  );
}

export function changesHook({ state }: HookChange): boolean {
  return state === 'create' || state === 'update' || state === 'remove';
}
