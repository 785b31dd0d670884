import { extname } from 'node:path';
import { getOrMake } from '../model/get-or-make.js';
import { isToolMade } from '../model/litter.js';
import { foldersAbove, inDir, isWithin, nameOf, ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { IgnoredTarget, Subject } from '../model/reach.js';
import { LANGUAGES } from '../stacks/reach/index.js';
import { isForDependents, isTestFile, MARKDOWN } from './for-dependents.js';
import type { Place } from './locate.js';
import { isData, isSettings } from './mentions.js';
import { isNotice, isProse } from './prose.js';
import type { Reached, Source } from './reached.js';
import type { RepoNames } from './repo-names.js';
import { TYPES } from './tables.js';

/** Past this many files that import each other, their app or their folder counts whole, which is cheaper to follow. */
const MOST_SINGLE_FILES = 24;

/** The app's own files, as far as they count for the side that is being worked out. */
export interface OwnFiles {
  counted: Set<string>;
  /** The folders that hold inert files, those that hold Markdown which does not count, and those that hold any prose. */
  holdsInert: Set<string>;
  holdsMarkdown: Set<string>;
  holdsProse: Set<string>;
}

function isCode(path: string): boolean {
  return !isData(path) && LANGUAGES.some(({ files }) => files.test(nameOf(path)));
}

function isScript(path: string): boolean {
  return isCode(path) || path.endsWith('.sh');
}

function targetOf({ paths: [entry = ''], rest }: Place): IgnoredTarget {
  return { path: [entry, ...rest].join('/'), entry };
}

/** False for what a running program leaves, and for settings that each person is meant to keep for themselves. */
function mayBeShipped(path: string): boolean {
  return !path.split('/').some(isToolMade) && !/local|override|secret|credential/i.test(nameOf(path));
}

function globRegex(base: string, rest: string[]): string {
  const pattern = inDir(base, rest.join('/')).replace(/\*\*\/|\*|[.+?^${}()|[\]\\]/g, (sign) =>
    sign === '*' ? '[^/]*' : sign === '**/' ? '(?:.*/)?' : `\\${sign}`,
  );
  return `^${pattern}(?:/|$)`;
}

/** Decides what becomes an input when one of an app's sources names a place. */
export class ReachRules {
  private readonly singleFiles = new Map<string, Set<string>>();

  constructor(
    private readonly app: Subject,
    private readonly names: RepoNames,
    private readonly own: OwnFiles,
    private readonly reached: Reached,
  ) {}

  private isOneTooMany(folder: string, path: string): boolean {
    return getOrMake(this.singleFiles, folder, () => new Set()).add(path).size > MOST_SINGLE_FILES;
  }

  /** A package script's glob is a formatter's, and a manifest's README is for a registry. */
  private noteProse(path: string, kind: Place['kind'], rest: string[], source: Source): void {
    const { app, own, reached } = this;
    const isListing =
      isData(source.path) && (kind === 'file' ? isNotice(path) : nameOf(source.path) === 'package.json');
    if (isListing || source.isShared || kind === 'missing') return;
    if (kind === 'file' ? isProse(app.dir, path) : path !== app.dir && own.holdsProse.has(path))
      reached.prose.add(path);
    else if (kind === 'glob' && path === app.dir) reached.prose.add(inDir(path, `*${extname(rest.at(-1) ?? '')}`));
  }

  /** Its own files count anyway, except for the inert ones, and for tests and Markdown on its dependents' side. */
  private inOwnApp(path: string, { kind, rest }: Place, source: Source, isImport: boolean): void {
    const { app, own, reached } = this;
    this.noteProse(path, kind, rest, source);
    if (kind === 'file') {
      if (own.counted.has(path)) return;
      // A manifest names its README and its tests, which is not to load them.
      const isListed = !isImport && isSettings(source.path) && /\.md$|[._](?:test|spec)\./.test(path);
      if (!isListed) reached.addFile(path, source);
    } else if (kind !== 'missing' && !isSettings(source.path) && !source.isShared) {
      const isInner = path !== app.dir && (kind === 'folder' || !isWithin(source.path, path));
      const isTests = isTestFile(app, `${path}/`) && !isTestFile(app, source.path);
      const holdsMore = !isImport && (own.holdsInert.has(path) || this.names.holdsApps(path));
      if (isInner && (isTests || holdsMore)) reached.addFolder(path, source);
      else if (!isImport && own.holdsMarkdown.has(path) && (isInner || MARKDOWN.test(rest.at(-1) ?? '')))
        reached.addFolder(path, source, MARKDOWN.source);
    }
  }

  /** An import of its code makes it a dependency. Anything else that is named counts alone. */
  private inOtherApp(other: App, path: string, { kind, rest }: Place, source: Source, isImport: boolean): void {
    const { reached } = this;
    const isInside = this.names.ownerOf(source.path) === other;
    const loadsCode = isImport && (kind === 'file' ? isCode(path) : kind !== 'glob');
    if (loadsCode && (!isInside || this.isOneTooMany(other.dir, path))) {
      reached.addApp(other, source, true);
      if (kind === 'missing' || isForDependents(other, kind === 'file' ? path : `${path}/`)) return;
    }
    if (kind === 'file') reached.addFile(path, source);
    // The folders in shared configuration say where its rules apply.
    else if (source.isShared && !isImport) return;
    else if (kind === 'glob' && path === other.dir) reached.addFolder(path, source, globRegex(path, rest));
    // A build makes folders, so what is missing beside its sources is only a file that may appear.
    else if (kind === 'missing' && !isImport && path !== other.dir) reached.addFile(inDir(path, `${rest[0]}`), source);
    else if (kind === 'missing' || path === other.dir) reached.addApp(other, source);
    else reached.addFolder(path, source);
  }

  private outsideApps(path: string, { kind, rest }: Place, source: Source, isImport: boolean): void {
    const { app, names, reached } = this;
    if (kind === 'file') {
      const top = foldersAbove(path).findLast((folder) => folder !== ROOT && !names.holdsApps(folder));
      if (isImport && top && this.isOneTooMany(top, path)) reached.addFolder(top, source);
      else reached.addFile(path, source);
    } else if (kind === 'missing') {
      // Should it appear, it counts.
      reached.addFile(inDir(path, `${rest[0]}`), source);
    } else if (source.isShared) {
      const picksFiles = kind === 'glob' && isSettings(source.path) && !TYPES.test([path, ...rest].join('/'));
      if (!picksFiles && !names.holdsApps(path)) reached.addFolder(path, source);
    } else if (!isWithin(app.dir, path)) {
      reached.addFolder(path, source, kind === 'glob' && names.holdsApps(path) ? globRegex(path, rest) : undefined);
    }
    // A folder above the app holds everything, so it counts only when it is joined to a further name.
    else if (kind === 'glob' && rest.some((part) => /\w/.test(part)))
      reached.addFolder(path, source, globRegex(path, rest));
  }

  /** A test reads what it names, and a step runs the code that it names. Other code may as well write there. */
  private isReadByName(place: Place, { path, isShared }: Source): boolean {
    const named = targetOf(place).path;
    if (isShared || !mayBeShipped(named)) return false;
    if (isTestFile(this.app, path) && !isSettings(path)) return true;
    const isOffered = this.names
      .ownerOf(named)
      ?.outputs.published.some((one) => isWithin(named, one) || isWithin(one, named));
    return this.app.inputs.files.includes(path) && isScript(named) && !isOffered;
  }

  /** For an ignored file that code opens, or that lies in a folder which a test names. */
  applyRead(place: Place, source: Source): void {
    const target = targetOf(place);
    if (mayBeShipped(target.path) && this.readsData(source)) this.reached.addIgnored(target, source.path);
  }

  /** A gate's own files are mostly read and not run. Its tests are run. */
  private readsData({ path }: Source): boolean {
    return !this.app.followsCodeOnly || (this.own.counted.has(path) && isTestFile(this.app, path));
  }

  /** For what is named and not imported. A tool loads the files and the types that its settings name. */
  private isFollowed(path: string, { kind, rest }: Place, source: Source): boolean {
    if (this.readsData(source) || (kind === 'file' && isScript(path))) return true;
    const isOwnSettings = this.own.counted.has(source.path) && isSettings(source.path);
    return isOwnSettings && (kind === 'file' || TYPES.test([path, ...rest].join('/')));
  }

  apply(place: Place, source: Source, isImport: boolean): void {
    if (place.kind === 'folder' && place.depth === 0 && !isImport) return;
    for (const path of place.paths) {
      if (!isImport && !this.isFollowed(path, place, source)) continue;
      const owner = this.names.ownerOf(path);
      // A part of the root app counts alone, as a path outside every app does.
      const other = owner && owner !== this.app && owner.dir !== ROOT ? owner : undefined;
      if (place.kind === 'ignored') {
        if (other && (isImport || !source.isShared)) this.reached.addApp(other, source, isImport);
        if (isImport || this.isReadByName(place, source)) this.reached.addIgnored(targetOf(place), source.path);
      } else if (owner === this.app) this.inOwnApp(path, place, source, isImport);
      else if (other) this.inOtherApp(other, path, place, source, isImport);
      else this.outsideApps(path, place, source, isImport);
    }
  }
}
