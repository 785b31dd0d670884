import { extname } from 'node:path';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { digestOf } from '../model/digest.js';
import { LIB_DIR } from '../model/layout.js';
import { foldersAbove, inDir, isWithin, nameOf, parentOf, ROOT, relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { AppReach, IgnoredTarget, Reach } from '../model/reach.js';
import { gitignoreTest, type PathTest } from '../model/scope.js';
import type { Entry, Scope } from '../model/snapshot.js';
import { LANGUAGES, languagesOf } from '../stacks/reach/index.js';
import { isForDependents, isTestFile, MARKDOWN } from './for-dependents.js';
import type { Place } from './locate.js';
import { isData, isSettings, type Mention } from './mentions.js';
import type { RepoNames } from './repo-names.js';
import { Resolver } from './resolver.js';
import type { ScannedFiles } from './scanned-files.js';

/** A file that names something. One that is `above` is configuration that several apps share, or is loaded by it. */
interface Source {
  path: string;
  isAbove: boolean;
}

/** A glob in shared configuration picks the files that a rule is for. Only types are read through one. */
const TYPES = /\.d\.ts$|(?:^|\/)@?typ(?:e|ing)s\b/;

/** Tools read some text files by their usual names. */
const NOTE = /^(?!.*(?:requirements|constraints|CMakeLists|README|LICEN[CS]E)).*\.(?:md|txt|log|patch|diff)$/i;

function isCode(path: string): boolean {
  return !isData(path) && LANGUAGES.some(({ files }) => files.test(nameOf(path)));
}

function globScope(base: string, rest: string[]): Scope {
  const pattern = inDir(base, rest.join('/')).replace(/\*\*\/|\*|[.+?^${}()|[\]\\]/g, (sign) =>
    sign === '*' ? '[^/]*' : sign === '**/' ? '(?:.*/)?' : `\\${sign}`,
  );
  return { path: base, regex: `^${pattern}(?:/|$)` };
}

/** Follows what one app's files name, and what those files name in turn, until nothing new turns up. */
export class ReachFinder {
  readonly resolver: Resolver;
  private readonly paths = new Map<string, [Scope, by: string]>();
  private readonly apps = new Map<string, string>();
  private readonly variables = new Map<string, string>();
  private readonly ignored = new Map<string, [IgnoredTarget, by: string]>();
  private readonly packages = new Set<string>();
  private readonly notes = new Set<string>();
  private readonly unscanned: [Scope, isAbove: boolean][] = [];
  /** Imports by name wait until every alias is known. */
  private readonly byName: [Source, Mention][] = [];
  private readonly isExcluded: PathTest;
  /** The app's own files that count so far, and the folders that hold its inert files and its Markdown. */
  private readonly counted = new Set<string>();
  private readonly holdsInert = new Set<string>();
  private readonly holdsMarkdown = new Set<string>();

  constructor(
    private readonly app: App,
    private readonly snapshot: LayeredSnapshot,
    private readonly names: RepoNames,
    private readonly scanned: ScannedFiles,
  ) {
    this.resolver = new Resolver(app, names);
    this.isExcluded = app.excluded.length > 0 ? gitignoreTest(app.excluded) : () => false;
  }

  private addScope(given: Scope, { path: by, isAbove }: Source, isFolder = false): void {
    const scope = isFolder && this.app.excluded.length > 0 ? { ...given, except: this.app.excluded } : given;
    const key = JSON.stringify(scope);
    if (this.paths.has(key) || (scope.path !== ROOT && this.isExcluded(scope.path + (isFolder ? '/' : '')))) return;
    this.paths.set(key, [scope, by]);
    this.unscanned.push([scope, isAbove]);
  }

  private addApp(other: App, source: Source): void {
    const isLeftOut = other === this.app || (other.dir !== ROOT && this.isExcluded(`${other.dir}/`));
    if (!isLeftOut && !this.apps.has(other.id)) this.apps.set(other.id, source.path);
  }

  private addIgnored(target: IgnoredTarget, by: string): void {
    const isSecret = nameOf(target.entry).startsWith('.env');
    if (!isSecret && !this.isExcluded(target.path) && !this.ignored.has(target.path))
      this.ignored.set(target.path, [target, by]);
  }

  /** Its own files count anyway, except for tests and Markdown to its dependents, and except for the inert ones. */
  private reachOwn(path: string, { kind, rest }: Place, source: Source, isImport: boolean): void {
    const isNamedByCode = !isSettings(source.path);
    const ending = kind === 'glob' && path === this.app.dir && extname(rest.at(-1) ?? '');
    for (const note of this.notes) if (note === path || extname(note) === ending) this.notes.delete(note);
    if (kind === 'file') {
      // A manifest names its README and its tests, which is not to load them.
      const isListed = !isImport && !isNamedByCode && (MARKDOWN.test(path) || /[._](?:test|spec)\./.test(path));
      if (!this.counted.has(path) && !isListed) this.addScope({ path }, source);
    } else if (kind !== 'missing' && isNamedByCode && !source.isAbove) {
      const isInner = path !== this.app.dir && (kind === 'folder' || !isWithin(source.path, path));
      const isTests = isTestFile(this.app, `${path}/`) && !isTestFile(this.app, source.path);
      if (isInner && (isTests || (!isImport && (this.holdsInert.has(path) || this.names.holdsApps(path)))))
        this.addScope({ path }, source, true);
      else if (this.holdsMarkdown.has(path) && !isImport && (isInner || MARKDOWN.test(rest.at(-1) ?? '')))
        this.addScope({ path, regex: MARKDOWN.source }, source, true);
    }
  }

  private reachOther(owner: App, path: string, place: Place, source: Source, isImport: boolean): void {
    const isWhole = path === owner.dir || place.kind === 'missing';
    const entersApp = isImport && this.names.ownerOf(source.path) !== owner && (place.kind !== 'file' || isCode(path));
    if (entersApp || (isWhole && !source.isAbove)) this.addApp(owner, source);
    const isCovered = isWhole || (entersApp && isForDependents(owner, place.kind === 'file' ? path : `${path}/`));
    if (place.kind === 'glob' && path === owner.dir && !source.isAbove)
      this.addScope(globScope(path, place.rest), source, true);
    else if (!isCovered && (place.kind === 'file' || isImport || !source.isAbove))
      this.addScope({ path }, source, place.kind !== 'file');
  }

  private reachOutside(path: string, { kind, rest }: Place, source: Source, isImport: boolean): void {
    if (kind === 'file') this.addScope({ path }, source);
    // Should it appear, it counts.
    else if (kind === 'missing') this.addScope({ path: inDir(path, `${rest[0]}`) }, source);
    else if (source.isAbove) {
      const isRead =
        TYPES.test([path, ...rest].join('/')) ||
        (kind === 'folder' && (isImport || !/package\.json$/.test(source.path)));
      if (isRead && !this.names.holdsApps(path)) this.addScope({ path }, source, true);
    } else if (!isWithin(this.app.dir, path)) this.addScope({ path }, source, true);
    // A folder above the app holds everything, so it counts only when it is joined to a further name.
    else if (kind === 'glob' && rest.some((part) => /\w/.test(part)))
      this.addScope(globScope(path, rest), source, true);
  }

  private reachPlace(place: Place, source: Source, isImport: boolean): void {
    if (place.kind === 'folder' && place.depth === 0 && !isImport) return;
    for (const path of place.paths) {
      const owner = this.names.ownerOf(path);
      const other = owner && owner !== this.app && owner.dir !== ROOT ? owner : undefined;
      if (place.kind === 'ignored') {
        if (other && (isImport || !source.isAbove)) this.addApp(other, source);
        const isRead = isImport || (!isSettings(source.path) && isTestFile(this.app, source.path));
        if (isRead) this.addIgnored({ path: [path, ...place.rest].join('/'), entry: path }, source.path);
      } else if (owner === this.app) this.reachOwn(path, place, source, isImport);
      else if (other) this.reachOther(other, path, place, source, isImport);
      else this.reachOutside(path, place, source, isImport);
    }
  }

  private follow(source: Source, mention: Mention): boolean {
    const places = this.resolver.placesOf(source.path, mention);
    for (const place of places) this.reachPlace(place, source, mention.kind === 'import' || mention.kind === 'module');
    return places.length > 0;
  }

  private followName(source: Source, mention: Mention): void {
    const isFound = this.follow(source, mention);
    const imported = mention.kind === 'import' && this.resolver.packageOf(mention.text);
    if (!imported) {
      if (!isFound) this.packages.add(/^(?:@[^/]+\/)?[^/]*/.exec(mention.text)?.[0] as string);
      return;
    }
    const { app, subpath } = imported;
    this.addApp(app, source);
    const place = this.resolver.inPackage(imported);
    if (place) this.reachPlace(place, source, true);
    // Its manifest may map the name to any of its files.
    else if (app !== this.app && !isForDependents(app, `${inDir(app.dir, subpath)}/`))
      this.addScope({ path: app.dir }, source, true);
  }

  private take(found: [string, Mention[]][], isAbove: boolean): void {
    for (const [path, mentions] of found) {
      const source = { path, isAbove };
      for (const mention of mentions) {
        const { kind, text } = mention;
        if (kind === 'variable') this.variables.set(text, this.variables.get(text) ?? path);
        else if (kind === 'alias') this.resolver.addAlias(path, text);
        else if (kind === 'module' || (kind === 'import' && text[0] !== '.')) this.byName.push([source, mention]);
        else this.follow(source, mention);
      }
    }
  }

  private async followAll(found: [string, Mention[]][], files: Entry[]): Promise<Reach> {
    for (const { path } of files) this.counted.add(path);
    this.take(
      found.filter(([path]) => this.counted.has(path)),
      false,
    );
    do {
      for (const [scope, isAbove] of this.unscanned)
        this.take(await this.scanned.inScope(this.snapshot, scope), isAbove);
      this.unscanned.length = 0;
      for (const [source, mention] of this.byName.splice(0)) this.followName(source, mention);
    } while (this.unscanned.length > 0);
    return {
      files: digestOf(files),
      paths: [...this.paths.values()].filter(([scope]) => !this.counted.has(scope.path)),
      apps: [...this.apps],
      variables: [...this.variables],
      ignored: [...this.ignored.values()],
      packages: [...this.packages].join(' '),
      notes: [...this.notes],
    };
  }

  /** Some ignored files are loaded because of where they are, or of their name. */
  private addUnnamed(): void {
    const { app, names } = this;
    const isAbove = (path: string): boolean => isWithin(app.dir, parentOf(path));
    const around = [undefined, ...foldersAbove(app.dir).map((folder) => names.ownerOf(folder))];
    const candidates = [...names.ignoredIn(app), ...around.flatMap((other) => names.ignoredIn(other).filter(isAbove))];
    for (const { config, loadedUnnamed } of languagesOf(app.stacks)) {
      for (const path of candidates) {
        const isConfig = isAbove(path) && config.test(nameOf(path)) && !app.inputs.files.includes(path);
        const isLoaded = isWithin(path, app.dir) && loadedUnnamed?.test(relativeTo(app.dir, path));
        if (isConfig || isLoaded) this.addIgnored({ path, entry: path }, '');
      }
    }
  }

  async find(): Promise<AppReach> {
    const { app, snapshot } = this;
    const files = app.inputs.own.flatMap((scope) => snapshot.entries(scope));
    const forDependents = files.filter(({ path }) => isForDependents(app, path));
    const known = new Set(files.map(({ path }) => path));
    const mayBeInert = app.inputs.own.filter((scope) => scope.inert || scope.except?.length);
    for (const { path } of mayBeInert.flatMap(({ path, without }) => snapshot.entries({ path, without }))) {
      if (!known.has(path)) for (const folder of foldersAbove(path)) this.holdsInert.add(folder);
    }
    for (const path of known) if (MARKDOWN.test(path)) for (const at of foldersAbove(path)) this.holdsMarkdown.add(at);
    for (const path of known) if (parentOf(path) === app.dir && NOTE.test(nameOf(path))) this.notes.add(path);
    for (const scope of app.inputs.shared) if (scope.path !== LIB_DIR) this.unscanned.push([scope, !!scope.isConfig]);
    this.addUnnamed();

    const found = await this.scanned.mentionsOf(files, app.dir);
    // A test runner's aliases apply to the sources too.
    for (const [path, mentions] of found)
      for (const { kind, text } of mentions) if (kind === 'alias') this.resolver.addAlias(path, text);
    const dependents = await this.followAll(found, forDependents);
    this.holdsMarkdown.clear();
    const rest = found.filter(([path]) => !isForDependents(app, path));
    return { dependents, own: await this.followAll(rest, files) };
  }
}
