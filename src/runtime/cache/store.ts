import type { Repo } from '../git/repo.js';
import { digest, digestOf } from '../model/digest.js';
import { type Pass, SENTINEL_VERSION } from '../model/pass.js';
import { namesIn, readStart, tryRead } from '../state/disk.js';

/** The first line of a record, which is all that a look-up reads. The second is the whole `Pass`. */
export interface Verdict {
  ok: boolean;
  at: number;
  key: string;
  ambient: string;
  file: string;
}

const HEADLINE = new RegExp(`^snuff ${SENTINEL_VERSION} (pass|fail) (\\d+) (\\S+) (\\w{16})\n`);
const HEADLINE_BYTES = 128;

/** `variant` is whatever sets this run of the step apart from the one that `bin/ci` makes. */
export function cacheKey(fingerprint: string, step: string, variant: string[] = []): string {
  return `${fingerprint}.${step}${variant.length > 0 ? `.${digestOf(variant)}` : ''}`;
}

/** The name under which the headline of a step's latest pass is kept a second time. */
export function latestName(step: string): string {
  return `latest.${step}`;
}

export function headlineOf({ ok, at, key, fingerprint }: Pass): string {
  return `snuff ${SENTINEL_VERSION} ${ok ? 'pass' : 'fail'} ${at} ${key} ${fingerprint.ambient}\n`;
}

/** Git's common directory, which worktrees share, then the checkout's own, for when that is read-only. */
export function cacheFolders(repo: Repo, name: 'passes' | 'outputs'): string[] {
  return [...(repo.commonDir ? [`${repo.commonDir}/snuff/${name}`] : []), `${repo.stateDir}/${name}`];
}

export function checkFolders(repo: Repo, check: string): string[] {
  const name = digest(check);
  return cacheFolders(repo, 'passes').map((folder) => `${folder}/${name}`);
}

/** Null for a record that is there but cannot be understood. */
function readVerdict(file: string): Verdict | null | undefined {
  const start = readStart(file, HEADLINE_BYTES);
  if (start === undefined) return undefined;
  const [, word, at, key = '', ambient = ''] = HEADLINE.exec(start) ?? [];
  return word ? { ok: word === 'pass', at: Number(at), key, ambient, file } : null;
}

function newestNamed(repo: Repo, check: string, name: string): Verdict | undefined {
  const found = checkFolders(repo, check).map((folder) => readVerdict(`${folder}/${name}`));
  if (found.includes(null)) return undefined;
  return (found.filter(Boolean) as Verdict[]).sort((a, b) => b.at - a.at)[0];
}

/** What is known of a cache key. The newer record decides, and damage is a miss. */
export function lookUp(repo: Repo, check: string, key: string): Verdict | undefined {
  const verdict = newestNamed(repo, check, key);
  return verdict?.key === key ? verdict : undefined;
}

/** The headline of the step's latest pass on this machine. The same key may have failed since. */
export function latestPass(repo: Repo, check: string, step: string): Verdict | undefined {
  return newestNamed(repo, check, latestName(step));
}

export function readPass(verdict: Verdict | undefined): Pass | undefined {
  const record = (verdict && tryRead(verdict.file)) ?? '';
  try {
    return HEADLINE.test(record) ? JSON.parse(record.slice(record.indexOf('\n'))) : undefined;
  } catch {
    return undefined;
  }
}

/** The newest record of any of the check's steps for a fingerprint, which says what went into that. */
export function anyRecordOf(repo: Repo, check: string, fingerprint: string): Pass | undefined {
  const verdicts = checkFolders(repo, check)
    .flatMap(namesIn)
    .flatMap((key) => lookUp(repo, check, key) ?? []);
  for (const verdict of verdicts.sort((a, b) => b.at - a.at)) {
    const pass = readPass(verdict);
    if (pass?.knownAs?.includes(fingerprint)) return pass;
  }
  return undefined;
}
