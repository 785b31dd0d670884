import { UserError } from '../model/user-error.js';
import { tryGit } from './git.js';

/** The paths that a rule ignores, tracked or not and present or not, each with the rule's pattern. */
export async function ignoredAmong(root: string, paths: string[]): Promise<Map<string, string>> {
  const ignored = new Map<string, string>();
  if (paths.length === 0) return ignored;
  // The `./` keeps a leading colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join('');
  const args = ['check-ignore', '--no-index', '--verbose', '--non-matching', '-z', '--stdin'];
  const { code, stdout, stderr } = await tryGit(root, args, { input });
  if (code !== 0 && code !== 1) throw new UserError(`git check-ignore failed: ${stderr.trim()}`);
  const answers = stdout.toString().split('\0');
  paths.forEach((path, index) => {
    const pattern = answers[index * 4 + 2];
    if (pattern && !pattern.startsWith('!')) ignored.set(path, pattern);
  });
  return ignored;
}
