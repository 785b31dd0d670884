import type { Stats } from 'node:fs';
import { posix } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { type InstallRecord, installName, readInstallRecord } from '../installed/install-record.js';
import { type NpmLock, readNpmLock } from '../installed/npm-tree.js';
import type { Package } from '../installed/package.js';
import { findStrays, mentionedIn, readEnvironment, strayPackages } from '../installed/stray-packages.js';
import { digestOf } from '../model/digest.js';
import type { Install } from '../model/project.js';
import { ignoredFilesAt } from '../outputs/ignored-files.js';
import { lstatOf, namesIn, statOf } from '../state/disk.js';
import { writeMemo } from '../state/memo.js';
import { stampOf } from '../state/stamp.js';

/** Every run that has work looks for edits, so it looks only so far into a package. */
const MOST_FILES_WATCHED = 1000;

/** An install that is under way. */
export interface Begun {
  install: Install;
  startedAt: number;
  previous?: InstallRecord;
  packages: Package[];
  edits: InstallRecord['edits'];
  npmLock?: NpmLock;
}

/** Names with a dot are caches that the tools write as they run. */
function isCache(name: string): boolean {
  return name.startsWith('.') || name === '__pycache__';
}

/** What is installed in this checkout, against what our last install left there. */
export class Installs {
  constructor(private readonly workspace: Workspace) {}

  private save(install: Install, record: InstallRecord): void {
    writeMemo(this.workspace.repo.stateDir, installName(install), record);
  }

  private entriesOf({ installed }: Install): string[] {
    return installed.flatMap((path) => {
      const file = `${this.workspace.repo.root}/${path}`;
      const stats = statOf(file);
      if (!stats?.isDirectory()) return stats ? `${path}\0${stampOf(stats)}` : [];
      const names = namesIn(file).filter((name) => !isCache(name));
      // An installer makes its links anew for any package that it adds.
      const idOf = (one?: Stats): number | undefined => (one?.isSymbolicLink() ? 0 : one?.ino);
      return [path, ...names.map((name) => `${path}/${name}\0${idOf(lstatOf(`${file}/${name}`))}`)];
    });
  }

  /** By mtime, since linking a file into another checkout moves its ctime. A newer folder was installed, not edited. */
  private editsIn(packages: Package[], { endedAt, edits }: InstallRecord, most?: number): InstallRecord['edits'] {
    const { repo, view } = this.workspace;
    const found = { ...edits };
    // `vitest --typecheck` keeps a .tsbuildinfo in its own package.
    const skips = (name: string): boolean => isCache(name) || name === 'node_modules' || name.endsWith('.tsbuildinfo');
    const distinct = new Map(packages.map((one) => [`${one.name} ${one.version}`, one]));
    for (const { place, contents, isLink, origin } of distinct.values()) {
      if (isLink || origin) continue;
      const isOurs = (path: string): boolean => {
        const stats = statOf(`${repo.root}/${path}`);
        return !!stats && (stats.isFile() || stats.birthtimeMs <= endedAt);
      };
      for (const [path, stats] of ignoredFilesAt(repo.root, view, contents.filter(isOurs), { skips, most })) {
        if (stats.mtimeMs > endedAt) found[place] = [...new Set([...(found[place] ?? []), posix.normalize(path)])];
      }
    }
    return found;
  }

  /** Whether the checkout has all that an install from `key` would give. It may have more, or links in their place. */
  isCurrent(install: Install, key: string): boolean {
    const { repo } = this.workspace;
    const record = readInstallRecord(repo, install);
    if (!record?.isComplete || record.key !== key) return false;
    const environment = readEnvironment(repo.root, install);
    const present = new Map(environment.packages.map((one) => [one.place, one]));
    const hasVersions = Object.entries(record.versions).every(([place, locked]) => {
      const { version, isLink } = present.get(place) ?? {};
      return isLink || version === (record.kept[place] ?? locked);
    });
    const entries = new Set(this.entriesOf(install));
    const isThere = (entry: string): boolean => entries.has(entry) || !!present.get(entry.split('\0')[0] ?? '')?.isLink;
    if (!hasVersions || !record.entries.every(isThere)) return false;
    const direct = record.direct.flatMap((place) => present.get(place) ?? []);
    this.save(install, { ...record, edits: this.editsIn(direct, record, MOST_FILES_WATCHED) });
    findStrays(repo, install, environment);
    return true;
  }

  straysOf(installs: Install[]): string {
    return digestOf(installs.map((install) => strayPackages(this.workspace.repo, install)));
  }

  async begin(install: Install): Promise<Begun> {
    const { repo } = this.workspace;
    const previous = readInstallRecord(repo, install);
    const { packages } = readEnvironment(repo.root, install);
    const ours = packages.filter(({ place, version }) => previous?.versions[place] === version);
    const edits = previous?.isComplete ? this.editsIn(ours, previous) : (previous?.edits ?? {});
    if (previous) this.save(install, { ...previous, edits, isComplete: false });
    const { treeList, listedIn: [lockfile = ''] = [] } = install.environment ?? {};
    const npmLock = treeList ? await readNpmLock(repo.root, lockfile) : undefined;
    return { install, startedAt: Date.now(), previous, packages, edits, npmLock };
  }

  /** Records an install that has ended well. What it left of the user's own packages and edits stays theirs. */
  end({ install, startedAt, previous, packages, edits, npmLock }: Begun, key: string, patches: string): void {
    const { repo } = this.workspace;
    const environment = readEnvironment(repo.root, install);
    const [lockfile = '', ...manifests] = install.environment?.listedIn ?? [];
    const hasLockfile = statOf(`${repo.root}/${lockfile}`)?.isFile();
    const isListed = mentionedIn(repo.root, [lockfile, ...manifests]);
    const isDirect = mentionedIn(
      repo.root,
      install.files.filter((path) => !/lock|shrinkwrap/.test(posix.basename(path))),
    );
    const before = new Map(packages.map(({ place, version }) => [place, version]));
    const isUsers = ({ name, place, version, origin }: Package): boolean => {
      if (before.get(place) !== version || previous?.versions[place] === version) return false;
      if (origin) return !!previous && (previous.key === key || !isDirect(name));
      return hasLockfile && !isListed(name) ? true : previous?.key === key;
    };
    const record: InstallRecord = {
      key,
      patches,
      origins: npmLock?.origins,
      isComplete: true,
      // A file's time may be ahead of the clock by a fraction.
      endedAt: Date.now() + 1,
      entries: [],
      versions: {},
      kept: {},
      direct: [],
      edits: {},
    };
    const isUntouched = (path: string): boolean => (statOf(`${repo.root}/${path}`)?.mtimeMs ?? Infinity) < startedAt;
    for (const one of environment.packages) {
      const { name, place, version, origin } = one;
      if (origin === 'machine') continue;
      const locked = isUsers(one) ? previous?.versions[place] : version;
      if (locked !== undefined) record.versions[place] = locked;
      if (locked !== version) record.kept[place] = version;
      if (isDirect(name)) record.direct.push(place);
      if (edits[place]?.some(isUntouched)) record.edits[place] = edits[place];
    }
    record.entries = this.entriesOf(install).filter((entry) => !((entry.split('\0')[0] ?? '') in record.kept));
    this.save(install, record);
    findStrays(repo, install, environment);
  }
}
