import { shellQuote } from '../model/shell-quote.js';
import { codeOf } from '../model/user-error.js';

/** For an error of the file system that the user can mend: its cause and the next step. */
export function diskAdvice(error: unknown): string | undefined {
  const { path = 'this repo' } = error as NodeJS.ErrnoException;
  const code = codeOf(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') return 'the disk is full. Free some space, then run this again';
  if (code === 'EROFS') return `cannot write ${path}: the file system is read-only. Run this in a writable copy`;
  if (code !== 'EACCES' && code !== 'EPERM') return undefined;
  const folder = /^.*?\/(?:\.snuff|\.git\/snuff)(?=\/|$)/.exec(path)?.[0] ?? path;
  return `${path} belongs to another user, as after a run under sudo. Run sudo chown -R "$(id -u)" ${shellQuote(folder)}, then run this again`;
}
