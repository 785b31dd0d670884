import { renameSync } from 'node:fs';
import { resolve } from 'node:path';
import { askGit } from '../../git/git.js';
import type { Repo } from '../../git/repo.js';
import { MANIFEST_NAMES, POLICY_DIR, RUNTIME_DIR } from '../../model/layout.js';
import { authorship, mark } from '../../model/marker.js';
import { isWithin } from '../../model/paths.js';
import { shellQuote } from '../../model/shell-quote.js';
import { KEPT_NAME } from '../../policy/home.js';
import { statOf, tryRead } from '../../state/disk.js';
import { readScript } from '../../state/read-script.js';
import { writeWhole } from '../../state/write-whole.js';
import { isLfsHook, USES_LFS } from './lfs.js';
import { type HookManager, hookManagers, managerFile, sharesHooks } from './managers.js';
import { SAVED_PATH_FILE, savePath, USE_SAVED_PATH } from './saved-path.js';

export const GIT_HOOKS = ['pre-commit', 'pre-merge-commit', 'pre-push'] as const;
export type GitHook = (typeof GIT_HOOKS)[number];

export interface HookAction {
  name: GitHook;
  /** Absolute. */
  path: string;
  /** `conflict` is someone else's hook, which stays unless forced. A `managed` one belongs to another tool. */
  state: 'create' | 'identical' | 'update' | 'conflict' | 'managed';
  script: string;
  manager?: HookManager;
  /** What to do by hand, where we write nothing. Absent for a manager that calls us already. */
  advice?: string;
  /** Where `force` put the hook that was there. */
  backup?: string;
}

export interface HookOptions {
  force?: boolean;
  /** The repo has, or is about to get, our scripts. By default this is read from the disk. */
  hasScripts?: boolean;
}

/** Set by the pre-push hook that we write, which has read all of git's lines and sees to Git LFS. */
export const OWN_HOOK_VARIABLE = 'SNUFF_OWN_HOOK';

/** The line of a hook that differs from one shell to the next. */
const MACHINE_LINE = /^(for snuff in |# Written by ).*\n/gm;

function hookScript(name: GitHook, isPrivate: boolean, hasScripts: boolean): string {
  const search = `# A graphical client starts git without the PATH that has the project's tools.
snuff_saved=\${0%/*}/../${SAVED_PATH_FILE}
${USE_SAVED_PATH}
`;
  const installedAs = isPrivate && process.argv[1]?.match(/snuff(\.cjs)?$/) ? ` ${shellQuote(process.argv[1])}` : '';
  const withoutScripts = `for snuff in node_modules/.bin/snuff "$(command -v snuff)"${installedAs}; do
  if [ -x "$snuff" ]; then exec "$snuff" hook ${name} "$@"; fi
done
if ${[...MANIFEST_NAMES, `${POLICY_DIR}/state.json`].map((path) => `[ -e ${path} ]`).join(' || ')}; then
  echo "${name}: snuff is not on PATH. Install create-snuff-bins, then try again" >&2
  exit 1
fi
`;
  // A policy holds on every branch, and keeps a runtime for those without the scripts.
  const keptByPolicy = `snuff=$(git rev-parse --git-common-dir)/${KEPT_NAME}/snuff
if [ -x "$snuff" ]; then exec "$snuff" hook pre-push "$@"; fi
`;
  const check = `if [ -f ${RUNTIME_DIR}/launch ]; then exec bin/_dispatch hook ${name} "$@"; fi
${name === 'pre-push' ? keptByPolicy : ''}${hasScripts ? '' : withoutScripts}`;
  return mark(`#!/bin/sh
# Check what is being ${name === 'pre-push' ? 'pushed' : 'committed'}. A branch without the scripts is not checked.
${isPrivate ? search : ''}${name === 'pre-push' ? thenLfs(check) : check}`);
}

function thenLfs(check: string): string {
  return `refs=$(cat)
[ -n "$refs" ] || exit 0
printf '%s\\n' "$refs" | (
export ${OWN_HOOK_VARIABLE}=1
${check}) || exit
# Git LFS uploads from this hook.
if ${USES_LFS}; then
  printf '%s\\n' "$refs" | git lfs pre-push "$@"
fi
`;
}

/** The line for someone else's hook. Git's lines can be read only once, so in pre-push it leaves a copy on stdin. */
export function lineToAdd(name: GitHook, hasScripts: boolean, sharesStdin: boolean): string {
  const call = `${hasScripts ? 'bin/_dispatch' : 'snuff'} hook ${name} "$@"`;
  if (!sharesStdin) return `${call} || exit`;
  return `refs=$(mktemp) && cat >"$refs" && exec <"$refs" 9<"$refs" && rm "$refs" && ${call} <&9 || exit`;
}

/** The lines of a hook, or of a manager's settings, that call this hook of ours. */
export function linesCalling(text: string, name: GitHook): string[] {
  const call = new RegExp(`^(?!\\s*#).*(_dispatch|snuff|\\{files\\})["']? hook ${name}\\b`);
  return text.split(/\r?\n/).filter((line) => call.test(line));
}

export async function hooksFolder(repo: Repo): Promise<string> {
  const folder = await askGit(repo.root, ['rev-parse', '--git-path', 'hooks']);
  return folder ? resolve(repo.root, folder) : `${repo.commonDir}/hooks`;
}

/** What installing each hook would do. */
export async function planGitHooks(
  repo: Repo,
  names: readonly GitHook[],
  options: HookOptions = {},
): Promise<HookAction[]> {
  const { hasScripts = !!statOf(`${repo.root}/${RUNTIME_DIR}/launch`) } = options;
  const [folder, isShared] = await Promise.all([hooksFolder(repo), sharesHooks(repo)]);
  const [manager] = hookManagers(repo, folder);
  return names.map((name): HookAction => {
    const path = `${folder}/${name}`;
    const script = hookScript(name, isWithin(folder, `${repo.commonDir}`), hasScripts);
    const present = readScript(path);
    const sharesStdin = name === 'pre-push' && (!manager || manager.name === 'husky');
    const line = lineToAdd(name, hasScripts, sharesStdin);
    const addIt = `Add this line to ${sharesStdin ? 'its top' : 'it'}`;
    const action = { name, path, script };
    const author = authorship(present ?? '');
    if (author === 'ours') {
      const isSame = present?.replace(MACHINE_LINE, '') === script.replace(MACHINE_LINE, '');
      return { ...action, state: isSame ? 'identical' : 'update' };
    }
    if (present?.includes(` hook ${name}`)) return { ...action, state: 'identical' };
    if (manager && linesCalling(tryRead(`${repo.root}/${managerFile(manager, name)}`) ?? '', name).length > 0)
      return { ...action, state: 'managed', manager };
    if (manager || isShared) {
      const runner = manager?.name ?? 'a core.hooksPath that other repos share';
      const stdin = runner === 'lefthook' && name === 'pre-push' ? ' (with use_stdin: true)' : '';
      return { ...action, state: 'managed', manager, advice: `${name} is run by ${runner}. ${addIt}${stdin}: ${line}` };
    }
    if (present === undefined) return { ...action, state: 'create' };
    if (isLfsHook(present)) return { ...action, state: 'update' };
    if (!options.force)
      return {
        ...action,
        state: 'conflict',
        advice: `${path} is not ours, so it stays. ${addIt}, or use --force: ${line}`,
      };
    return { ...action, state: 'update', backup: `${path}.${Date.now()}.backup` };
  });
}

export function applyGitHooks(actions: HookAction[]): void {
  for (const { path, state, script, backup } of actions) {
    if (backup) renameSync(path, backup);
    if (state === 'create' || state === 'update') writeWhole(path, script, 0o755);
  }
}

/** An action with `advice` was not carried out; show it to the user. */
export async function installGitHooks(
  repo: Repo,
  names: readonly GitHook[],
  options?: HookOptions,
): Promise<HookAction[]> {
  const actions = await planGitHooks(repo, names, options);
  applyGitHooks(actions);
  savePath(repo);
  return actions;
}
