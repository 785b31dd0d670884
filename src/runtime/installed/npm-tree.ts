// `npm ci` unpacks every package again, which can take longer than all the steps. While npm's own list of the tree is
// there, our script has `npm install` change only what differs. That trusts a package by its version, so whatever we
// cannot vouch for is removed first.
import { digestOf } from '../model/digest.js';
import { fieldsOf } from '../stacks/javascript-workspace.js';
import { statOf } from '../state/disk.js';
import type { InstallRecord } from './install-record.js';
import type { Package } from './package.js';

const REGISTRY_ARCHIVE = /^https?:.*\/-\/.*\.tgz$/;

/** A digest of the locked packages that a version does not pin down: aliases, commits and archives. */
export async function originsIn(lockfile: string): Promise<string | undefined> {
  const { parseData, readText } = await import('../config/parsers.js');
  try {
    const { packages } = fieldsOf(parseData(lockfile, readText(lockfile) ?? ''));
    const origins = Object.entries(fieldsOf(packages)).flatMap(([place, entry]) => {
      const { name, resolved, integrity, link } = fieldsOf(entry);
      const isPinned = !name && (!resolved || REGISTRY_ARCHIVE.test(`${resolved}`));
      return isPinned || link || !place.includes('node_modules/') ? [] : [[place, name, resolved, integrity]];
    });
    // The lockfiles of npm 6 have no such table.
    return packages ? digestOf(origins) : undefined;
  } catch {
    // The installer will say what is wrong with it.
    return undefined;
  }
}

/** The places of the packages that were installed or edited since our last install. */
export function touchedSince(root: string, { endedAt, versions, edits }: InstallRecord, packages: Package[]): string[] {
  const isTouched = ({ place, version }: Package): boolean =>
    place in edits || version !== versions[place] || (statOf(`${root}/${place}`)?.birthtimeMs ?? 0) > endedAt;
  return packages.filter((one) => !one.origin && !one.isLink && isTouched(one)).map(({ place }) => place);
}
