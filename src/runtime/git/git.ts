import { UserError } from '../model/user-error.js';
import { type Captured, type CaptureOptions, capture } from '../process/capture.js';
import { findProgram } from '../process/find-program.js';

/** No write to the index behind the user's back, and no setting that would let an edit go unseen. */
export const GIT_OPTIONS = ['--no-optional-locks', '-c', 'core.trustctime=true', '-c', 'core.checkStat=default'];

/** Tells the policy's shim that the call is ours. */
export const OWN_CALL_VARIABLE = 'SNUFF_OWN_CALL';

export type GitOptions = Omit<CaptureOptions, 'cwd'>;

const lentGitDirs = new Map<string, string>();

/** Has our own calls in `root` use this git folder. */
export function lendGitDir(root: string, gitDir: string): void {
  lentGitDirs.set(root, gitDir);
}

export async function tryGit(cwd: string, args: string[], options: GitOptions = {}): Promise<Captured> {
  const lent = lentGitDirs.get(cwd);
  const env = { [OWN_CALL_VARIABLE]: '1', ...(lent && { GIT_DIR: lent, GIT_WORK_TREE: cwd }), ...options.env };
  const result = await capture(['git', ...GIT_OPTIONS, ...args], { ...options, cwd, env });
  if (result.code === 127 && !findProgram('git', cwd)) {
    throw new UserError('git is not on PATH. Install it, then run this again');
  }
  return result;
}

export async function git(cwd: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const { code, stdout, stderr } = await tryGit(cwd, args, options);
  if (code !== 0) throw new UserError(`git ${args[0]} failed in ${cwd}: ${stderr.trim() || `exit ${code}`}`);
  return stdout;
}

/** The trimmed output, or undefined when git fails. */
export async function askGit(cwd: string, args: string[], options?: GitOptions): Promise<string | undefined> {
  const { code, stdout } = await tryGit(cwd, args, options);
  return code === 0 ? stdout.toString().trim() : undefined;
}
