// Enough to decide that nothing has to run. It is a file of its own in the runtime, loaded only through `import()`.
import { STDOUT, writeLines } from '../report/terminal.js';
import { COMMIT_HOOKS, commitHook } from './hooks/commit.js';
import { turnHook } from './hooks/turn.js';
import { statusCommand } from './inspect/status.js';
import type { Invocation } from './invocation.js';
import { dispatch } from './phases/dispatch.js';

export async function route(args: string[], invocation: Invocation): Promise<number> {
  const [command, name = ''] = args;
  if (command === '--version' || (command === 'dispatch' && args.includes('--version'))) {
    writeLines(STDOUT, [VERSION]);
    return 0;
  }
  // Git's hooks come through bin/_dispatch, the one name that is always ours.
  if (command === 'dispatch') return (name === 'hook' ? route : dispatch)(args.slice(1), invocation);
  if (command === 'hook' && args.length === 2 && COMMIT_HOOKS.includes(name)) return commitHook(name, invocation);
  if (command === 'hook' && /^(start|tool)$/.test(name) && !args.some((arg) => /^(-h|--help)$/.test(arg)))
    return turnHook(args.slice(1), invocation);
  if (command === 'status') return statusCommand(args.slice(1), invocation);
  const commands = await import('./commands.js');
  const isPush = command === 'hook' && name === 'pre-push' && !args.includes('--help');
  return isPush ? commands.pushHook(args.slice(2), invocation) : commands.snuff(args, invocation);
}
