import type { Repo } from '../../git/repo.js';
import { guardsPushes } from '../../policy/state.js';
import type { Agent } from './agents.js';
import { HARNESSES } from './harnesses.js';

const PUSH = /\bgit(?: +-\S+(?: +[^-\s]\S*)?)* +push\b[^;&|\n]*/g;
const MESSAGE = /(?: -\w*m| --message| --body)[ =]*("(?:\\.|[^"\\])*"|'[^']*')/gs;
/** Git's own way to switch hooks off, and those of husky, lefthook and pre-commit. */
const HOOKS_OFF = /core\.hookspath[= ]|\b(HUSKY|LEFTHOOK)=(0|false)|\b(SKIP|LEFTHOOK_EXCLUDE)=\S*snuff/i;

/**
 * The harness's answer that refuses a push with the pre-push hook off. A login shell may have dropped the shim from
 * PATH, which leaves only that hook to apply the policy.
 */
export function refusalOf(repo: Repo, command: string, agent: Agent): object | undefined {
  const code = command.replaceAll('\\\n', ' ').replace(MESSAGE, '');
  const skips = [...code.matchAll(PUSH)].some(([push]) => push.includes('--no-veri') || HOOKS_OFF.test(code));
  if (!skips || !guardsPushes(repo)) return undefined;
  const reason = 'snuff: this would skip the pre-push hook, which applies the policy. Push with the hook on';
  return HARNESSES[agent].deny(reason);
}
