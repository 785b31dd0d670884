import { foldersAbove, ROOT } from '../../runtime/model/paths.js';
import type { Survey } from '../detect/survey.js';
import { type Call, checksIn, leavesOf } from './call.js';
import { follow } from './follow.js';
import type { Entry, OwnCheck, OwnCommand } from './own-check.js';
import { taskEntries } from './sources/declared-tasks.js';
import { gitHookEntries } from './sources/git-hooks.js';
import { withInstallBuilds } from './sources/install-builds.js';
import { lefthookEntries } from './sources/lefthook.js';
import { lintStagedEntries } from './sources/lint-staged.js';
import { otherCiEntries } from './sources/other-ci.js';
import { preCommitEntries } from './sources/pre-commit.js';
import { workflowEntries } from './sources/workflows.js';
import { brokenFile, isBroken } from './tolerant-data.js';
import { turboEntries } from './turbo-settings.js';

const HOOK_SETTINGS = [
  '.pre-commit-config.yaml',
  'lefthook.yml',
  '.lefthook.yml',
  '.lintstagedrc.json',
  '.lintstagedrc.yaml',
  '.lintstagedrc.yml',
];

export interface FollowedEntry {
  entry: Entry;
  calls: Call[];
}

/** All that the repo's CI, hooks and tasks run, in that order. */
export interface Inventory {
  entries: FollowedEntry[];
  commands: OwnCommand[];
  checks: OwnCheck[];
}

/** The legs of a matrix mostly differ in a version, which changes no command. */
function distinct(entries: Entry[]): Entry[] {
  const byKey = new Map<string, Entry>();
  for (const entry of entries) {
    const { env = {}, leg: _, ...rest } = entry;
    const key = JSON.stringify([rest, Object.entries(env).filter(([name]) => !/version/i.test(name))]);
    if (!byKey.has(key)) byKey.set(key, entry);
  }
  return [...byKey.values()];
}

export function takeInventory(survey: Survey, appDirs: string[]): Inventory {
  const { files, paths } = survey;
  const folders = new Set([ROOT, ...appDirs.flatMap((dir) => [...foldersAbove(dir).reverse(), dir])]);
  const tasks = [...folders].flatMap((dir) => taskEntries(dir, files));
  const entries = distinct([
    ...workflowEntries(paths, files),
    ...otherCiEntries(files),
    ...gitHookEntries(files),
    ...lintStagedEntries(files),
    ...lefthookEntries(files),
    ...preCommitEntries(files),
    ...HOOK_SETTINGS.filter((path) => isBroken(files, path)).map((path) => brokenFile(path, 'hook')),
    ...withInstallBuilds(tasks, [...folders], survey),
    ...turboEntries(files, appDirs),
  ]).map((entry) => ({ entry, calls: follow(entry, survey) }));
  const calls = entries.flatMap((one) => one.calls);
  return { entries, commands: calls.flatMap(leavesOf).map(({ command }) => command), checks: calls.flatMap(checksIn) };
}
