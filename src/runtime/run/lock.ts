import { accessSync, constants, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Repo } from '../git/repo.js';
import { digest } from '../model/digest.js';
import { codeOf } from '../model/user-error.js';
import { capture } from '../process/capture.js';
import { linkTextOf, lstatOf, namesIn, readBytes, statOf } from '../state/disk.js';
import { removeIfThere } from '../state/remove.js';
import { touch } from '../state/touch.js';
import { untraced } from '../state/trace.js';

/** `ps` counts in whole seconds, and some file systems in twos. */
const CLOCK_SLACK_MS = 5000;
const HEARTBEAT_MS = 1000;
const SILENCE_MS = 15_000;

/** When a process began, so that a recycled id is not taken for it. Empty where there is no /proc. */
function birthOf(pid: string): string {
  try {
    const fields = readBytes(`/proc/${pid}/stat`)
      .toString('latin1')
      .replace(/^.*\) /s, '')
      .split(' ');
    return fields[0] === 'Z' ? 'ended' : `${fields[19]}`;
  } catch {
    return '';
  }
}

let namespace: string | undefined;

/** Where our process ids have their meaning. A dev container has its own. Empty where there is no /proc. */
function pidNamespace(): string {
  namespace ??= lstatOf('/proc/self/ns/pid') ? linkTextOf('/proc/self/ns/pid').toString().replace(/\D/g, '') : '';
  return namespace;
}

function isForeign(claim: string): boolean {
  return (claim.split('-')[3] ?? pidNamespace()) !== pidNamespace();
}

/** The time that each foreign claim bore when we last saw it change, and when that was. */
const heartbeats = new Map<string, { mtimeMs: number | undefined; seenAt: number }>();

/** A holder that we cannot ask the system about touches its claim. The two clocks need not agree. */
function hasHeartbeat(path: string): boolean {
  const mtimeMs = statOf(path)?.mtimeMs;
  const last = heartbeats.get(path);
  if (last && last.mtimeMs === mtimeMs) return performance.now() - last.seenAt < SILENCE_MS;
  heartbeats.set(path, { mtimeMs, seenAt: performance.now() });
  return mtimeMs !== undefined;
}

/** With no /proc, `ps` tells the age of a process. One that began after the claim was made is not its maker. */
async function isRecycled(folder: string, claim: string): Promise<boolean> {
  const [pid = '', birth] = claim.split('-');
  const madeAt = statOf(`${folder}/${claim}`)?.mtimeMs;
  if (birth || !madeAt || isForeign(claim)) return false;
  const askedAt = Date.now();
  const { stdout } = await capture(['ps', '-o', 'etime=', '-p', pid], { cwd: '/' });
  const [age, ...parts] = /(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)/.exec(stdout.toString()) ?? [];
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part) => Number(part ?? 0));
  const ageMs = (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
  return age !== undefined && askedAt - ageMs > madeAt + CLOCK_SLACK_MS;
}

function isAlive(folder: string, claim: string): boolean {
  if (isForeign(claim)) return hasHeartbeat(`${folder}/${claim}`);
  const [pid = '', birth] = claim.split('-');
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (codeOf(error) !== 'EPERM') return false;
  }
  return birthOf(pid) === birth;
}

let identity: string | undefined;
let claimsMade = 0;

/**
 * Each contender puts its own file in the folder and holds the lock only if it then finds no other living one.
 * Nobody takes over a dead holder's file, so there is no race in getting rid of one.
 */
function tryClaim(folder: string): string | undefined {
  identity ??= `${process.pid}-${birthOf(`${process.pid}`)}`;
  const mine = `${identity}-${claimsMade++}-${pidNamespace()}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${mine}`, '');
  const others = namesIn(folder).filter((claim) => claim !== mine);
  const isHeld = others.some((claim) => isAlive(folder, claim));
  for (const claim of isHeld ? [mine] : others) rmSync(`${folder}/${claim}`, { force: true });
  return isHeld ? undefined : `${folder}/${mine}`;
}

export interface Lock {
  waited: boolean;
  release(): void;
}

export interface Waiting {
  onWait?(): void;
  /** When true, the wait ends without the lock. */
  givesUp?(): boolean;
}

/** Takes the lock that `folder` stands for. It is free again as soon as its holder dies. */
export async function acquireLock(folder: string, waiting: Waiting = {}): Promise<Lock> {
  let claim = untraced(() => tryClaim(folder));
  const waited = !claim;
  if (waited) {
    waiting.onWait?.();
    for (const other of namesIn(folder)) {
      if (await isRecycled(folder, other)) rmSync(`${folder}/${other}`, { force: true });
    }
  }
  for (let pause = 4; !claim && !waiting.givesUp?.(); pause = Math.min(pause * 1.5, 100)) {
    await sleep(pause * (0.5 + Math.random()));
    claim = tryClaim(folder);
  }
  const held = claim;
  const heartbeat = held === undefined ? undefined : setInterval(() => touch(held), HEARTBEAT_MS).unref();
  const release = (): void => {
    clearInterval(heartbeat);
    if (held) removeIfThere(held);
  };
  return { waited, release };
}

export function checkoutLock(repo: Repo, name: string): string {
  return `${repo.stateDir}/locks/${digest(name)}`;
}

/** A lock for all worktrees. Where a sandbox makes git's folder read-only, they meet in the temporary folder. */
export function sharedLock(repo: Repo, name: string): string {
  const home = repo.commonDir ?? repo.stateDir;
  try {
    const folder = `${home}/snuff/locks/${digest(name)}`;
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    return `${tmpdir()}/snuff-locks-${process.getuid?.()}/${digest(`${home} ${name}`)}`;
  }
}
