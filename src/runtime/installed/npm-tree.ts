// `npm ci` unpacks every package again, which can take longer than all the steps. While npm's own list of the tree is
// there, our script has `npm install` change only what differs. That trusts a package by its version, so whatever we
// cannot vouch for is removed first.
import { posix } from 'node:path';
import { digestOf } from '../model/digest.js';
import { entriesAt, valueAt } from '../stacks/manifest-values.js';
import { statOf } from '../state/disk.js';
import type { InstallRecord } from './install-record.js';
import type { Package } from './package.js';

const REGISTRY_ARCHIVE = /^https?:.*\/-\/.*\.tgz$/;
const OUTERMOST_PACKAGE = /^.*?node_modules\/(?:@[^/]+\/)?[^/]+/;

export interface NpmLock {
  /** A digest of the packages that a version does not pin down: aliases, commits and archives. */
  origins: string;
  /** The places of the packages that have an install script, or that hold one which has. */
  scripted: Set<string>;
}

/** Undefined for a lockfile of npm 6, and for one that does not parse, which the installer will say. */
export async function readNpmLock(root: string, lockfile: string): Promise<NpmLock | undefined> {
  const { parseData, readText } = await import('../config/parsers.js');
  let entries: [string, unknown][];
  try {
    entries = entriesAt(parseData(lockfile, readText(`${root}/${lockfile}`) ?? ''), 'packages');
  } catch {
    return undefined;
  }
  const origins: unknown[] = [];
  const scripted = new Set<string>();
  for (const [place, entry] of entries) {
    const [outermost] = OUTERMOST_PACKAGE.exec(place) ?? [];
    if (!outermost || valueAt(entry, 'link')) continue;
    const [alias, resolved, integrity] = ['name', 'resolved', 'integrity'].map((key) => valueAt(entry, key));
    if (alias || (resolved && !REGISTRY_ARCHIVE.test(`${resolved}`))) origins.push([place, alias, resolved, integrity]);
    if (valueAt(entry, 'hasInstallScript')) scripted.add(posix.join(posix.dirname(lockfile), outermost));
  }
  return entries.length > 0 ? { origins: digestOf(origins), scripted } : undefined;
}

/**
 * The places of the packages that were installed or edited since our last install, and of those with a script. What a
 * script makes may rest on the other packages, and on whether the settings let it run.
 */
export function doubtfulPackages(root: string, record: InstallRecord, lock: NpmLock, packages: Package[]): string[] {
  const isDoubtful = ({ place, version }: Package): boolean =>
    lock.scripted.has(place) ||
    place in record.edits ||
    version !== record.versions[place] ||
    (statOf(`${root}/${place}`)?.birthtimeMs ?? 0) > record.endedAt;
  return packages.filter((one) => !one.origin && !one.isLink && isDoubtful(one)).map(({ place }) => place);
}
