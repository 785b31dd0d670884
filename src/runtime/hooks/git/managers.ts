import { relative } from 'node:path';
import { askGit } from '../../git/git.js';
import type { Repo } from '../../git/repo.js';
import { statOf, tryRead } from '../../state/disk.js';

/** A tool that runs git's hooks, and where in the repo it is told what to run. */
export interface HookManager {
  name: 'husky' | 'lefthook' | 'pre-commit';
  /** From the repo root: husky's folder, or the others' settings file. */
  path: string;
}

export const LEFTHOOK_FILES = ['yml', 'yaml', 'toml', 'json', 'jsonc'].flatMap((extension) =>
  ['', '.', '.config/'].map((prefix) => `${prefix}lefthook.${extension}`),
);

/** Each manager that the repo has settings for. The one whose hooks are installed in `hooksFolder` comes first. */
export function hookManagers({ root }: Repo, hooksFolder: string): HookManager[] {
  const huskyInUse = /^(?!\.\.\/)(.*\.husky)(?:\/_)?$/.exec(relative(root, hooksFolder))?.[1];
  const places: [HookManager['name'], string[]][] = [
    ['husky', [huskyInUse ?? '.husky']],
    ['lefthook', LEFTHOOK_FILES],
    ['pre-commit', ['.pre-commit-config.yaml']],
  ];
  const found = places.flatMap(([name, paths]) => {
    const path = paths.find((it) => statOf(`${root}/${it}`));
    return path ? { name, path } : [];
  });
  const installed = tryRead(`${hooksFolder}/pre-commit`) ?? '';
  const isInUse = ({ name }: HookManager): boolean =>
    name === 'husky' ? huskyInUse !== undefined : installed.includes(name === 'lefthook' ? name : 'pre_commit');
  return [...found.filter(isInUse), ...found.filter((manager) => !isInUse(manager))];
}

/** The file that says what the manager runs for this hook. */
export function managerFile({ name, path }: HookManager, hook: string): string {
  return name === 'husky' ? `${path}/${hook}` : path;
}

/** Whether core.hooksPath is set outside this repo, so that other repos run the same hooks. */
export async function sharesHooks({ root }: Repo): Promise<boolean> {
  const [setting, ...own] = await Promise.all(
    [[], ['--local'], ['--worktree']].map((scope) =>
      askGit(root, ['config', ...scope, '--includes', 'core.hooksPath']),
    ),
  );
  return Boolean(setting) && !own.includes(setting);
}
