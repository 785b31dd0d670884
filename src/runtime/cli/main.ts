import { realpathSync } from 'node:fs';
import { adoptHeadStart } from '../git/head-start.js';
import { repoAt } from '../git/repo.js';
import { loadDigest } from '../model/digest.js';
import { messageOf, UserError } from '../model/user-error.js';
import { STDERR, STDOUT, write } from '../report/terminal.js';
import { COMMIT_HOOKS, commitHook } from './commit-hook.js';
import { dispatch } from './dispatch.js';
import type { Invocation } from './invocation.js';

async function route(args: string[], invocation: Invocation): Promise<number> {
  await loadDigest();
  // Git's hooks come through bin/_dispatch, the one name that is always ours.
  if (args[0] === 'dispatch' && args[1] === 'hook') return route(args.slice(1), invocation);
  if (args[0] === 'dispatch') return dispatch(args.slice(1), invocation);
  if (args[0] === 'hook' && args.length === 2 && COMMIT_HOOKS.includes(`${args[1]}`))
    return commitHook(`${args[1]}`, invocation);
  if (args[0] === 'hook' && args[1] === 'pre-push' && !args.includes('--help'))
    return (await import('./engine.js')).pushHook(args.slice(2), invocation);
  return (await import('./engine.js')).snuff(args, invocation);
}

function reportError(error: unknown, args: string[]): number {
  const isOurs = error instanceof UserError;
  const message = isOurs ? error.message : `${messageOf(error)}. Set SNUFF_DEBUG=1 to see where`;
  if (args.includes('--json')) write(STDOUT, `${JSON.stringify({ ok: false, error: message })}\n`);
  write(STDERR, `${process.env.SNUFF_DEBUG ? (error as Error).stack : message}\n`);
  return isOurs ? error.exitCode : 2;
}

async function exitWith(args: string[], invoke: () => Invocation): Promise<never> {
  // Should the event loop ever run dry with work unfinished, that must not read as a pass.
  process.exitCode = 2;
  try {
    process.exit(await route(args, invoke()));
  } catch (error) {
    process.exit(reportError(error, args));
  }
}

/** The package's `snuff`. */
export function main(args: string[]): Promise<never> {
  return exitWith(args, () => ({ snuff: 'snuff' }));
}

/** A repo's `bin/_runtime/launch`, which says where `bin/` is and what it has started. */
export function launched([bin, started = '', ...args]: string[]): Promise<never> {
  return exitWith(args, () => {
    const { SNUFF_CA_CERTS: certificates } = process.env;
    if (certificates) process.env.NODE_EXTRA_CA_CERTS = certificates;
    delete process.env.SNUFF_CA_CERTS;
    const root = realpathSync.native(`${bin}/..`);
    return { root, snuff: 'bin/snuff', headStart: adoptHeadStart(root, repoAt(root).stateDir, started) };
  });
}
