import { renameSync, rmSync } from 'node:fs';
import { repoAt } from '../../runtime/git/repo.js';
import { applyGitHooks } from '../../runtime/hooks/git/install.js';
import { restoreLfsHook } from '../../runtime/hooks/git/lfs.js';
import { UserError } from '../../runtime/model/user-error.js';
import type { HookChange } from '../plan/git-hooks.js';
import { causeOf } from './write-files.js';

/** The hooks call the scripts, so they come after the files. */
export async function writeHooks(root: string, hooks: HookChange[]): Promise<void> {
  for (const hook of hooks) {
    try {
      if ('script' in hook) applyGitHooks([hook]);
      else if (hook.restore) renameSync(hook.restore, hook.path);
      else if (hook.state === 'remove') rmSync(hook.path);
    } catch (error) {
      throw new UserError(
        `cannot change the hook ${hook.path} (${causeOf(error)}). The other files are done. Fix that, then run this again`,
      );
    }
  }
  const leavesNoPushHook = hooks.some((hook) => hook.name === 'pre-push' && hook.state === 'remove' && !hook.restore);
  if (leavesNoPushHook) await restoreLfsHook(repoAt(root));
}
