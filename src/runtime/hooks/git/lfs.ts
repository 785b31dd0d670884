import type { Repo } from '../../git/repo.js';
import { UserError } from '../../model/user-error.js';
import { capture } from '../../process/capture.js';

/**
 * A sh condition. Git LFS uploads its objects from the pre-push hook, and cannot add itself to a hook that is not its
 * own, so whichever of ours stands there has to do it.
 */
export const USES_LFS =
  'git config filter.lfs.clean >/dev/null && { [ -d "$(git rev-parse --git-common-dir)/lfs" ] || git config lfs.storage >/dev/null; }';

/** Whether the hook is the one that `git lfs install` writes, with nothing added. */
export function isLfsHook(script: string): boolean {
  return /^#!\/bin\/sh\n(?:command -v git-lfs [^\n]*\n)?git lfs pre-push "\$@"\n*$/.test(script);
}

async function ifLfsIsUsed({ root }: Repo, args: string[], input: string, advice: string): Promise<void> {
  const argv = ['sh', '-c', `if ${USES_LFS}; then git lfs "$@"; fi`, 'sh', ...args];
  const { code, stderr } = await capture(argv, { cwd: root, input });
  if (code !== 0) throw new UserError(`git lfs ${args[0]} failed: ${stderr.trim()}\n${advice}`, 1);
}

/** `args` and `lines` are what git gave the pre-push hook. Objects that the remote has are not sent again. */
export function uploadLfsObjects(repo: Repo, args: string[], lines: string): Promise<void> {
  return ifLfsIsUsed(repo, ['pre-push', ...args], lines, 'Fix that, then push again');
}

/** For when our pre-push hook has been removed. */
export function restoreLfsHook(repo: Repo): Promise<void> {
  return ifLfsIsUsed(repo, ['update'], '', 'Run git lfs install before the next push');
}
