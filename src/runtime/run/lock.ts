import { accessSync, constants, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Repo } from '../git/repo.js';
import { digest } from '../model/digest.js';
import { codeOf } from '../model/user-error.js';

/** When a process began, so that a recycled id is not taken for it. Empty where there is no /proc. */
function birthOf(pid: string): string {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'latin1')
      .replace(/^.*\) /s, '')
      .split(' ');
    return fields[0] === 'Z' ? 'ended' : `${fields[19]}`;
  } catch {
    return '';
  }
}

function isAlive(claim: string): boolean {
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
  const mine = `${identity}-${claimsMade++}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${mine}`, '');
  const others = readdirSync(folder).filter((claim) => claim !== mine);
  const isHeld = others.some(isAlive);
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
  let claim = tryClaim(folder);
  const waited = !claim;
  if (waited) waiting.onWait?.();
  for (let pause = 4; !claim && !waiting.givesUp?.(); pause = Math.min(pause * 1.5, 100)) {
    await sleep(pause * (0.5 + Math.random()));
    claim = tryClaim(folder);
  }
  return { waited, release: () => claim && rmSync(claim, { force: true }) };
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
