import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isLitter } from '../model/litter.js';
import type { Fingerprint } from '../model/pass.js';
import { foldersAbove, nameOf, parentOf } from '../model/paths.js';
import { isPackageManifest } from '../model/reach.js';
import { type FactKind, moduleNameOf, TEST_WORD } from '../model/reads.js';
import type { Entry } from '../model/snapshot.js';
import type { Traits } from '../model/traits.js';
import { ignoredFilesAt, isBuildInfo } from '../outputs/ignored-files.js';
import { emptyLedger, type Ledger, readLedger } from '../outputs/ledger.js';
import { isForDependents } from '../reach/for-dependents.js';
import { namesIn, statOf } from '../state/disk.js';
import type { Surroundings } from './surroundings.js';

/** A kind, a path and perhaps a regular expression, with tabs between them. */
export type Fact = string;

const ASSET = /\.(?:mdx?|rst|adoc|html?|s?css|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|snap)$/;

/**
 * Beside those that a step reports: the text of a file that it was given, the names of the app's files, those of its
 * outputs that could be tests, a manifest as a tool reads it, and all of its inputs but the kind that its tools never read.
 */
type OwnKind = 'text' | 'names' | 'built tests' | 'manifest' | `all but ${NonNullable<Traits['neverReads']>}`;

export function fact(kind: FactKind | OwnKind, path = '', regex = ''): Fact {
  return `${kind}\t${path}\t${regex}`;
}

export function pathOfFact(one: Fact): string {
  return one.split('\t')[1] as string;
}

/** For a read that a tool has made in its own code. */
export function asToolsOwn(one: Fact): Fact {
  return one.startsWith('file\t') && isPackageManifest(pathOfFact(one)) ? fact('manifest', pathOfFact(one)) : one;
}

function isInSources({ path }: Entry): boolean {
  return /(?:^|\/)src\//.test(path);
}

/** For two values of a `file` fact: whether an import would still find that file. */
export function hasSameNamesakes(value: string, other: string): boolean {
  return value.split(' ')[1] === other.split(' ')[1];
}

/** What each fact is in one content. A part's pass holds while all of its facts keep their values. */
export class Facts {
  private readonly values = new Map<Fact, string>();
  private ledger: Ledger | undefined;
  private byFolder: Map<string, Entry[]> | undefined;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly fingerprint: Fingerprint,
  ) {}

  lookUp(one: Fact): string {
    return getOrMake(this.values, one, () => this.find(...(one.split('\t') as [string, string, string])));
  }

  /** Ignored files may have been written since they were looked at. */
  forget(): void {
    this.values.clear();
    this.ledger = undefined;
  }

  /** What the app's build has left on disk. */
  outputs(): Pick<Ledger, 'roots' | 'unclear'> {
    const { view, app } = this.surroundings;
    this.ledger ??= readLedger(view.repo, app.id) ?? emptyLedger();
    return this.ledger;
  }

  /** A cache, or what a running program leaves. */
  isLitter(path: string): boolean {
    if (isBuildInfo(path) || path.startsWith('.git/')) return true;
    return path.split('/').some(isLitter) && this.surroundings.view.checkout.isIgnored(path);
  }

  private kindOf(path: string): string {
    const { snapshot, repo } = this.surroundings.view;
    if (snapshot.get(path)?.mode.startsWith('100')) return 'file';
    const stats = statOf(`${repo.root}/${path}`);
    return stats ? (stats.isDirectory() ? 'folder' : 'file') : '';
  }

  private contentOf(path: string): string {
    const { snapshot, files, repo } = this.surroundings.view;
    const entry = snapshot.get(path);
    return entry?.mode.startsWith('100')
      ? entry.mode + entry.id
      : (files.of(`${repo.root}/${path}`) ?? this.kindOf(path));
  }

  /** A new file of the same name may take an old one's place in an import. */
  private namesakes(path: string): string[] {
    const name = moduleNameOf(path);
    return this.surroundings.all.flatMap(({ modules }) => modules.get(name) ?? []);
  }

  private filesUnder(folder: string): Entry[] {
    if (!this.byFolder) {
      this.byFolder = new Map();
      for (const entry of this.surroundings.all.flatMap(({ code }) => code))
        for (const above of foldersAbove(entry.path)) getOrMake(this.byFolder, above, () => []).push(entry);
    }
    return this.byFolder.get(folder) ?? [];
  }

  /** A dependency's build may make types of any of its files. */
  private allButAssets(): string {
    const { own, all, dependencies } = this.surroundings;
    const offered = dependencies.flatMap(
      (app, at) => all[at + 1]?.code.filter(({ path }) => isForDependents(app, path)) ?? [],
    );
    const read = [...own.code.filter(({ path }) => !ASSET.test(path)), ...offered];
    return digestOf([
      this.lookUp(fact('names')),
      read.map((entry) => [entry.path, this.surroundings.idOf(entry, 'version')]),
    ]);
  }

  private find(kind: string, path: string, regex: string): string {
    const { view, own, dependencies } = this.surroundings;
    switch (kind) {
      case 'text':
        return this.contentOf(path);
      case 'file':
        return `${digestOf(this.contentOf(path))} ${digestOf(this.namesakes(path))}`;
      case 'exists':
        return this.kindOf(path);
      case 'name':
        return digestOf(this.namesakes(path));
      case 'names':
        return digestOf(own.code.map((entry) => entry.path));
      case 'manifest': {
        const entry = view.snapshot.get(path);
        return entry ? this.surroundings.idOf(entry, 'version and ranges') : this.contentOf(path);
      }
      case 'all but prose':
        // A bundler may copy all of `src`.
        return digestOf([own.code, own.files.filter(isInSources), this.fingerprint.parts.upstream]);
      case 'all but assets':
        return this.allButAssets();
      case 'built tests': {
        const built = ignoredFilesAt(view.repo.root, view, this.outputs().roots);
        return [...built.keys()]
          .filter((file) => TEST_WORD.test(nameOf(file)))
          .sort()
          .join();
      }
      case 'package':
        // An install that copies one of the repo's packages hides which of its files were read.
        return dependencies.some((app) => app.packageNames.includes(path))
          ? this.fingerprint.id
          : digestOf(this.namesakes(path));
      case 'list': {
        const tracked = view.snapshot.children(path);
        return digestOf(tracked.length > 0 ? tracked : namesIn(`${view.repo.root}/${path}`).sort());
      }
      case 'folder':
      case 'tree': {
        const pattern = new RegExp(regex, 's');
        const isNear = (file: string): boolean => kind === 'tree' || parentOf(file) === path;
        return digestOf(this.filesUnder(path).filter((entry) => isNear(entry.path) && pattern.test(entry.path)));
      }
      default:
        return this.fingerprint.id;
    }
  }
}
