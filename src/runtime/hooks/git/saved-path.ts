import { rmSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Repo } from '../../git/repo.js';
import { writeWhole } from '../../state/write-whole.js';

/** In git's own folder, since it is about this machine. */
export const SAVED_PATH_FILE = 'snuff-path';

/**
 * Sh that reads the PATH in the file that `$snuff_saved` names. It goes ahead of the system's folders, which are all
 * that a graphical client has, and behind whatever a shell has put before those.
 */
export const USE_SAVED_PATH = `if [ -r "$snuff_saved" ] && IFS= read -r snuff_saved <"$snuff_saved"; then
  snuff_first=
  snuff_rest=$PATH:
  while :; do
    case \${snuff_rest%%:*} in '' | /bin | /sbin | /usr/bin | /usr/sbin | /usr/local/bin | /usr/local/sbin | /opt/homebrew/*bin) break ;; esac
    snuff_first=$snuff_first\${snuff_rest%%:*}:
    snuff_rest=\${snuff_rest#*:}
  done
  PATH=$snuff_first$snuff_saved\${snuff_rest:+:\${snuff_rest%:}}
fi`;

/** Notes this shell's PATH for the hooks, less the folders that npx and the policy add to it. */
export function savePath({ commonDir }: Repo): void {
  const folders = (process.env.PATH ?? '')
    .split(':')
    .filter((path) => isAbsolute(path) && !/node_modules|\.harness|\n/.test(path));
  if (folders.length > 0) writeWhole(`${commonDir}/${SAVED_PATH_FILE}`, `${[...new Set(folders)].join(':')}\n`);
}

export function forgetPath({ commonDir }: Repo): void {
  rmSync(`${commonDir}/${SAVED_PATH_FILE}`, { force: true });
}
