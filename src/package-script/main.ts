// Built into bin/_lib/package-script. It prints the commands of a step and exits, so the step's own shell runs them.
import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { messageOf, UserError } from '../runtime/model/user-error.js';
import { isCiSet } from '../runtime/process/environment.js';
import { actionsFor } from './actions.js';
import { changedFiles, listedFiles } from './listing.js';
import { openRequest } from './open-request.js';
import { shellText } from './shell-text.js';

const STDOUT = 1;
const STDERR = 2;
/** In place of commands: `package_script` is to call again, with the changed files. */
const ASK_AGAIN = 'changed_files';

/** The arguments are those that `package_script` in `templates/lib/javascript.sh` gives. */
function commandsFor([root = '', nested = '', worktrees = '', coverage, knowsChanged, ...rest]: string[]): string {
  const folder = process.cwd();
  const checkouts = [...worktrees.matchAll(/^worktree (.*)/gm)].map(([, path = '']) => relative(folder, path));
  const leftOut = [...new Set([...nested.split('\n'), ...checkouts])].filter(
    (path) => path && !/^\.\.(?:\/|$)/.test(path),
  );
  const [args, flags] = [rest.slice(0, rest.indexOf('--')), rest.slice(rest.indexOf('--') + 1)];
  const ownFiles = listedFiles(leftOut);
  const changed = knowsChanged ? changedFiles() : undefined;
  const request = openRequest({ root, folder, args, flags, leftOut, coverage, ownFiles, changed, isCi: isCiSet() });
  const needsChanged = request.paths.length === 0 && request.plan.commands.some(({ isGradual }) => isGradual);
  if (needsChanged && !changed) return ASK_AGAIN;
  request.preload = JSON.parse(process.env.SNUFF_SESSION ?? '{}').preload;
  request.memory = JSON.parse(process.env.SNUFF_MEMORY ?? '{}');
  return shellText(actionsFor(request), request, root);
}

try {
  writeFileSync(STDOUT, commandsFor(process.argv.slice(2)));
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  writeFileSync(STDERR, `${messageOf(error)}\n`);
  process.exitCode = error.exitCode;
}
