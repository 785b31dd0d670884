import { appendFileSync, closeSync, fstatSync, fsyncSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Repo } from '../git/repo.js';
import { messageOf } from '../model/user-error.js';
import { STDERR, writeLines } from '../report/terminal.js';
import { acquireLock } from '../run/lock.js';
import { policyHome } from './home.js';
import { FORMAT_VERSION } from './model.js';

/** Held while any of the policy's files changes. */
export async function withPolicyLock<T>(repo: Repo, change: () => T): Promise<T> {
  const lock = await acquireLock(`${policyHome(repo)}/lock`);
  try {
    return change();
  } finally {
    lock.release();
  }
}

/** Adds one line of JSON. After a line that a crash cut short, it starts a new one. */
export function append(repo: Repo, file: string, record: object, isDurable = false): Promise<void> {
  return withPolicyLock(repo, () => {
    mkdirSync(dirname(file), { recursive: true });
    const fd = openSync(file, 'a+');
    const last = Buffer.from('\n');
    readSync(fd, last, 0, 1, Math.max(0, fstatSync(fd).size - 1));
    const line = JSON.stringify({ version: FORMAT_VERSION, at: new Date(), ...record });
    appendFileSync(fd, `${`${last}` === '\n' ? '' : '\n'}${line}\n`);
    if (isDurable) fsyncSync(fd);
    closeSync(fd);
  });
}

/** Never give it a command's arguments, which may hold a message or a token. A read-only log changes no decision. */
export function logEvent(repo: Repo, event: string, facts: object = {}): Promise<void> {
  return append(repo, `${policyHome(repo)}/events.ndjson`, { event, ...facts }).catch((error) =>
    writeLines(STDERR, [`policy: this ${event} was not logged: ${messageOf(error)}`]),
  );
}
