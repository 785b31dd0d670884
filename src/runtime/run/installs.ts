import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { type InstallRecord, installName, readInstallRecord } from '../installed/install-record.js';
import type { Package } from '../installed/package.js';
import { findStrays, mentionedIn, readEnvironment, strayPackages } from '../installed/stray-packages.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { nameOf } from '../model/paths.js';
import type { Install } from '../model/project.js';
import { STACKS } from '../stacks/index.js';
import { lstatOf, namesIn, statOf } from '../state/disk.js';
import { MemoTable, writeMemo } from '../state/memo.js';
import { stampOf } from '../state/stamp.js';

const LARGEST_MANIFEST_BYTES = 32_768;
const MOST_MANIFESTS = 10_000;

/** An install that is under way. */
export interface Begun {
  install: Install;
  previous?: InstallRecord;
  packages: Package[];
}

/** Names with a dot are caches that the tools write as they run. */
function isCache(name: string): boolean {
  return name.startsWith('.') || name === '__pycache__';
}

/** The values in parsed data by their dotted keys, less those under a key that matches. */
function valuesRead(data: unknown, unread: RegExp | undefined, key = ''): unknown[] {
  if (unread?.test(key) && key) return [];
  const entries = typeof data === 'object' && data !== null ? Object.entries(data) : [];
  if (entries.length === 0) return [key, data];
  return entries.flatMap(([name, value]) => valuesRead(value, unread, key ? `${key}.${name}` : name));
}

/** What is installed in this checkout, against what our last install left there. */
export class Installs {
  private readonly meanings: MemoTable;
  private keys = { view: undefined as View | undefined, byInstall: new Map<Install, Promise<string>>() };

  constructor(private readonly workspace: Workspace) {
    this.meanings = new MemoTable(workspace.repo.stateDir, 'manifests', MOST_MANIFESTS);
  }

  /** A digest that neither a formatter nor a new description changes. Large YAML or TOML is a lockfile. */
  private async meaningOf(path: string): Promise<string | undefined> {
    const file = resolve(this.workspace.repo.root, path);
    const bytes = this.workspace.view.files.of(file);
    const isSmall = (statOf(file)?.size ?? 0) <= LARGEST_MANIFEST_BYTES;
    if (!bytes || !(path.endsWith('.json') || (isSmall && /\.(toml|ya?ml)$/.test(path)))) return bytes;
    if (!this.meanings.get(bytes)) {
      const { parseData, readText } = await import('../config/parsers.js');
      const unread = STACKS.map((stack) => stack.unreadByInstall?.[nameOf(path)]).find(Boolean);
      try {
        const data = parseData(path, readText(file) ?? '');
        this.meanings.set(bytes, digestOf(valuesRead(data, unread)));
      } catch {
        // The installer will say what is wrong with it.
        return bytes;
      }
    }
    return this.meanings.get(bytes);
  }

  private async readKey({ files, patches, versions }: Install): Promise<string> {
    const meanings = await Promise.all(files.map((path) => this.meaningOf(path)));
    this.meanings.save();
    return digestOf([meanings, versions, patches && this.workspace.view.snapshot.digest({ path: patches })]);
  }

  /** A digest of the manifests and lockfiles. Unless `afresh`, they are read once for each look at the checkout. */
  async keyOf(installs: Install[], afresh = false): Promise<string> {
    const { view } = this.workspace;
    if (afresh || this.keys.view !== view) this.keys = { view, byInstall: new Map() };
    const { byInstall } = this.keys;
    return (await Promise.all(installs.map((one) => getOrMake(byInstall, one, () => this.readKey(one))))).join();
  }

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
    findStrays(repo, install, environment);
    return true;
  }

  straysOf(installs: Install[]): string {
    return digestOf(installs.map((install) => strayPackages(this.workspace.repo, install)));
  }

  begin(install: Install): Begun {
    const { repo } = this.workspace;
    const previous = readInstallRecord(repo, install);
    const { packages } = readEnvironment(repo.root, install);
    if (previous) this.save(install, { ...previous, isComplete: false });
    return { install, previous, packages };
  }

  /** Records an install that has ended well. What it left of the user's own packages stays theirs. */
  end({ install, previous, packages }: Begun, key: string): void {
    const { repo } = this.workspace;
    const environment = readEnvironment(repo.root, install);
    const [lockfile = '', ...manifests] = install.environment?.listedIn ?? [];
    const hasLockfile = statOf(`${repo.root}/${lockfile}`)?.isFile();
    const isListed = mentionedIn(repo.root, [lockfile, ...manifests]);
    const before = new Map(packages.map(({ place, version }) => [place, version]));
    const isUsers = ({ name, place, version, origin }: Package): boolean => {
      if (before.get(place) !== version || previous?.versions[place] === version) return false;
      if (origin) return !!previous && previous.key === key;
      return hasLockfile && !isListed(name) ? true : previous?.key === key;
    };
    const record: InstallRecord = {
      key,
      isComplete: true,
      entries: [],
      versions: {},
      kept: {},
    };
    for (const one of environment.packages) {
      const { place, version, origin } = one;
      if (origin === 'machine') continue;
      const locked = isUsers(one) ? previous?.versions[place] : version;
      if (locked !== undefined) record.versions[place] = locked;
      if (locked !== version) record.kept[place] = version;
    }
    record.entries = this.entriesOf(install).filter((entry) => !((entry.split('\0')[0] ?? '') in record.kept));
    this.save(install, record);
    findStrays(repo, install, environment);
  }
}
