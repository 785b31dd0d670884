import type { Repo } from '../../git/repo.js';
import { shellQuote } from '../../model/shell-quote.js';
import { messageOf } from '../../model/user-error.js';
import { hasPolicy } from '../../policy/home.js';
import { shimStatus } from '../../policy/shims.js';
import { readPolicy } from '../../policy/state.js';
import type { Agent } from './agents.js';
import { HARNESSES } from './harnesses.js';

const PUSH = /\bgit(?: +-\S+(?: +[^-\s]\S*)?)* +push\b[^;&|\n]*/g;
const MESSAGE = /(?: -\w*m| --message| --body)[ =]*("(?:\\.|[^"\\])*"|'[^']*')/gs;
/** Git's own way to switch hooks off, and those of husky, lefthook and pre-commit. */
const HOOKS_OFF = /core\.hookspath[= ]|\b(HUSKY|LEFTHOOK)=(0|false)|\b(SKIP|LEFTHOOK_EXCLUDE)=\S*snuff/i;

function objection(repo: Repo, code: string, agent: Agent): string | undefined {
  const pushes = [...code.matchAll(PUSH)];
  if (pushes.length === 0 || !hasPolicy(repo)) return undefined;
  const { mode, path, on_path } = shimStatus(repo, readPolicy(repo), 'git');
  if (mode !== 'enforced') return undefined;
  if (HOOKS_OFF.test(code) || pushes.some(([push]) => push.includes('--no-veri'))) {
    return 'this would skip the pre-push hook, which applies the policy. Push with the hook on';
  }
  const shim = shellQuote(`${path}`);
  // Gemini runs every command with git's hooks off, which leaves only the shim.
  const isUnguarded = agent === 'gemini' && !on_path && code.replaceAll(shim, '').match(PUSH);
  return isUnguarded ? `git's hooks are off in this shell. Push through the policy: ${shim} push` : undefined;
}

/**
 * The harness's answer that refuses a push which the policy would not see. A login shell may have dropped the shim from
 * PATH, which leaves only the pre-push hook.
 */
export function refusalOf(repo: Repo, command: string, agent: Agent): object | undefined {
  let reason: string | undefined;
  try {
    reason = objection(repo, command.replaceAll('\\\n', ' ').replace(MESSAGE, ''), agent);
  } catch (error) {
    // Broken state denies, as it does in the shim.
    reason = messageOf(error);
  }
  return reason ? HARNESSES[agent].deny(`snuff: ${reason}`) : undefined;
}
