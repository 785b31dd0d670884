import type { Workspace } from '../../fingerprint/workspace.js';
import { type Check, DEFAULT_TIMEOUT_SECONDS } from '../../model/check.js';
import type { Outcome } from '../../model/outcome.js';
import { ROOT } from '../../model/paths.js';
import type { Progress } from '../../report/progress.js';
import { installName, isInstalled, noteInstalled } from '../../run/installs.js';
import { Runner } from '../../run/runner.js';
import { STACKS } from '../../stacks/index.js';
import { statOf } from '../../state/stamp.js';

/**
 * A repo with gates and no apps has no `dependencies` script, yet its gates use its packages. A scratch checkout of it
 * gets each install that the user's own checkout has. Returns the first failure.
 */
export async function installLikeOwner(
  owner: Workspace,
  scratch: Workspace,
  progress: Progress,
): Promise<Outcome | undefined> {
  const { openRepoFiles } = await import('../../config/parsers.js');
  const { root } = scratch.repo;
  const files = openRepoFiles(root, (name) => scratch.tree.disk.named([name]).map((entry) => entry.path));
  const installs = STACKS.flatMap((stack) => stack.describe(ROOT, files).install ?? []);
  const runner = new Runner(scratch, progress);
  try {
    for (const install of installs) {
      const isWanted =
        files.has(install.files[0] ?? '') && install.installed.some((path) => statOf(`${owner.repo.root}/${path}`));
      if (!install.command || !isWanted || isInstalled(scratch, install)) continue;
      const step = {
        name: 'install',
        argv: install.command,
        cwd: `${root}/${install.dir}`,
        timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
      };
      const check: Check = { id: 'install', kind: 'target', needs: [], after: [], locks: [], steps: [step] };
      const { outcome } = await runner.run(check, {
        logName: installName(install),
        onPass: () => noteInstalled(scratch, install),
      });
      if (outcome.status !== 'pass') return outcome;
    }
    return undefined;
  } finally {
    runner.supervisor.close();
  }
}
