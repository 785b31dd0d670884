import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import type { Repo } from '../git/repo.js';
import { digest } from '../model/digest.js';
import { type Pass, SENTINEL_VERSION } from '../model/pass.js';
import { statOf } from '../state/stamp.js';

/** The name under which a check's latest pass is kept a second time. */
export const LATEST = 'latest';

/** The first line of a record, which is all that a look-up reads. The second is the whole `Pass`. */
export interface Verdict {
  ok: boolean;
  at: number;
  fingerprint: string;
  ambient: string;
  file: string;
}

const HEADLINE = new RegExp(`^snuff ${SENTINEL_VERSION} (pass|fail) (\\d+) (\\w{16}) (\\w{16})\n`);
const headline = Buffer.alloc(80);

export function encodePass(pass: Pass): string {
  const { ok, at, fingerprint } = pass;
  return `snuff ${SENTINEL_VERSION} ${ok ? 'pass' : 'fail'} ${at} ${fingerprint.id} ${fingerprint.ambient}\n${JSON.stringify(pass)}\n`;
}

/** Git's common directory, which worktrees share, then the checkout's own, for when that is read-only. */
export function storeFolders(repo: Repo): string[] {
  return [`${repo.commonDir}/snuff/passes`, `${repo.stateDir}/passes`];
}

export function checkFolders(repo: Repo, check: string): string[] {
  return storeFolders(repo).map((folder) => `${folder}/${digest(check)}`);
}

/** Null for a record that is there but cannot be understood. */
function readVerdict(file: string): Verdict | null | undefined {
  try {
    // Most look-ups miss one of the two folders, and a thrown error costs more than a stat.
    if (!statOf(file)) return undefined;
    const fd = openSync(file, 'r');
    const size = readSync(fd, headline);
    closeSync(fd);
    const [, word, at, fingerprint = '', ambient = ''] = HEADLINE.exec(headline.toString('latin1', 0, size)) ?? [];
    return word ? { ok: word === 'pass', at: Number(at), fingerprint, ambient, file } : null;
  } catch {
    return null;
  }
}

/** What is known of a check for one fingerprint, or for `LATEST`. The newer record decides, and damage is a miss. */
export function lookUp(repo: Repo, check: string, name: string): Verdict | undefined {
  const found = checkFolders(repo, check).map((folder) => readVerdict(`${folder}/${name}`));
  if (found.includes(null)) return undefined;
  const [newest] = (found.filter(Boolean) as Verdict[]).sort((a, b) => b.at - a.at);
  return name === LATEST || newest?.fingerprint === name ? newest : undefined;
}

export function readPass({ file }: Pick<Verdict, 'file'>): Pass | undefined {
  try {
    const record = readFileSync(file, 'utf8');
    return HEADLINE.test(record) ? JSON.parse(record.slice(record.indexOf('\n'))) : undefined;
  } catch {
    return undefined;
  }
}
