import type { Invocation } from '../cli/invocation.js';
import { adoptHeadStart } from '../git/head-start.js';
import { repoAt } from '../git/repo.js';
import { placeOf, readPayload } from '../hooks/agent/payload.js';
import { loadDigest } from '../model/digest.js';
import { messageOf, UserError } from '../model/user-error.js';
import { diskAdvice } from '../report/disk-advice.js';
import { STDERR, STDOUT, write } from '../report/terminal.js';
import { realPathOf } from '../state/disk.js';
import { endTrace, startTrace } from '../state/trace.js';
import { useCodeCache } from './code-cache.js';
import { Replay } from './replay.js';

async function run(args: string[], invocation: Invocation): Promise<number> {
  return (await import('../cli/route.js')).route(args, invocation);
}

async function runLaunched(entry: NodeJS.Module, bin: string, started: string, args: string[]): Promise<number> {
  const { SNUFF_CA_CERTS: certificates } = process.env;
  if (certificates) process.env.NODE_EXTRA_CA_CERTS = certificates;
  delete process.env.SNUFF_CA_CERTS;
  const repo = repoAt(realPathOf(`${bin}/..`));
  const headStart = adoptHeadStart(repo, started);
  const payload = args[0] === 'hook' && args[1] === 'stop' ? await readPayload() : undefined;
  const invocation = { root: repo.root, snuff: 'bin/snuff', headStart, payload };
  if (!headStart) return run(args, invocation);

  const replay = new Replay(repo.stateDir, headStart, args, payload && placeOf(payload));
  const answer = replay.recall();
  if (answer !== undefined) {
    write(STDOUT, answer);
    return 0;
  }
  const saveCode = useCodeCache(entry, repo.stateDir, args.find((word) => CACHED_APART.includes(word)) ?? '');
  const { route } = await import('../cli/route.js');
  startTrace();
  const exitCode = await route(args, invocation);
  const trace = endTrace();
  if (trace && exitCode === 0) replay.keep(trace);
  saveCode();
  return exitCode;
}

/** Commands that people wait for most, and that use different parts of the code. */
const CACHED_APART = ['ci', 'changed', 'pre-commit', 'pre-push', 'start', 'tool', 'stop', 'policy', 'status'];

function reportError(error: unknown, args: string[]): number {
  const isOurs = error instanceof UserError;
  const message = isOurs ? error.message : (diskAdvice(error) ?? `${messageOf(error)}. Set SNUFF_DEBUG=1 to see where`);
  if (args.includes('--json')) write(STDOUT, `${JSON.stringify({ ok: false, error: message })}\n`);
  write(STDERR, `${process.env.SNUFF_DEBUG ? (error as Error).stack : message}\n`);
  return isOurs ? error.exitCode : 2;
}

async function exitWith(args: string[], command: () => Promise<number>): Promise<never> {
  // Should the event loop ever run dry with work unfinished, that must not read as a pass.
  process.exitCode = 2;
  try {
    await loadDigest();
    process.exit(await command());
  } catch (error) {
    process.exit(reportError(error, args));
  }
}

/** The package's `snuff`. */
export function main(args: string[]): Promise<never> {
  return exitWith(args, () => run(args, { snuff: 'snuff' }));
}

/** A repo's `bin/_runtime/launch`, which passes this file's module, where `bin/` is and what it has started. */
export function launched(entry: NodeJS.Module, [bin = '', started = '', ...args]: string[]): Promise<never> {
  return exitWith(args, () => runLaunched(entry, bin, started, args));
}
