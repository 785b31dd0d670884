import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { getOrMake } from '../model/get-or-make.js';
import { isToolMade } from '../model/litter.js';
import { foldersAbove, inDir, isWithin, nameOf, parentOf, relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import { type AppReach, isPackageManifest, type Reach, type Subject } from '../model/reach.js';
import type { Entry } from '../model/snapshot.js';
import { LANGUAGES, languagesOf } from '../stacks/reach/index.js';
import { isForDependents, isTestFile, MARKDOWN } from './for-dependents.js';
import type { Place } from './locate.js';
import { isData, isSettings, isSpecifier, type Mention } from './mentions.js';
import { isProse } from './prose.js';
import { type OwnFiles, ReachRules } from './reach-rules.js';
import { Reached, type Source, type Unscanned } from './reached.js';
import type { RepoNames } from './repo-names.js';
import { Resolver } from './resolver.js';
import type { Scan, ScannedFiles } from './scanned-files.js';

/** A larger folder that is only named holds data or samples, and the paths in those lead nowhere. */
const MOST_FILES_FOLLOWED = 50;

/** jscodeshift reads these as text. */
const CODEMOD_FIXTURE = /(?:^|\/)__testfixtures__\//;

function isImport(mention: Mention): boolean {
  return isSpecifier(mention) || mention.kind === 'module';
}

/** Other settings only list a manifest, as an export or among the files to publish. */
function namesManifest(path: string, { kind, text }: Mention): boolean {
  if (kind === 'variable') return text.startsWith('npm_package_');
  return kind !== 'word' && !isData(path) && (isPackageManifest(text) || text.endsWith('/package'));
}

function isHiddenFrom(app: Subject, other: App): boolean {
  const isDeclared = other === app || (app.cycle?.needs ?? app.needs).includes(other.id);
  const isolated = app.installs.flatMap(({ isolation }) => isolation ?? []);
  return !isDeclared && isolated.length > 0 && !isolated.some(({ seenByAll }) => seenByAll.includes(other.dir));
}

/** Follows what one app's files name, and what those files name in turn, until nothing new turns up. */
export class ReachFinder {
  readonly resolver: Resolver;
  private readonly reached: Reached;
  private readonly rules: ReachRules;
  private readonly own: OwnFiles = {
    counted: new Set(),
    holdsInert: new Set(),
    holdsMarkdown: new Set(),
    holdsProse: new Set(),
  };
  /** Settings from which one of the app's own takes its list of sources. */
  private readonly bases: string[] = [];
  private readonly taken = new Map<string, Set<Mention>>();
  /** Imports by name wait until every alias is known. */
  private readonly byName: [Source, Mention][] = [];

  constructor(
    private readonly app: Subject,
    private readonly snapshot: LayeredSnapshot,
    private readonly names: RepoNames,
    private readonly scanned: ScannedFiles,
  ) {
    this.resolver = new Resolver(app, names);
    this.reached = new Reached(app);
    this.rules = new ReachRules(app, names, this.own, this.reached);
  }

  private followPackageFiles({ paths: [path = ''], kind }: Place, source: Source): void {
    const name = LANGUAGES.find(({ files }) => files.test(nameOf(source.path)))?.packageFile;
    if (!name || kind === 'ignored' || this.own.counted.has(path)) return;
    for (const place of this.resolver.packageFilesAbove(path, name)) this.rules.apply(place, source, true);
  }

  private followIgnoredIn({ paths: [folder = ''] }: Place, source: Source): void {
    if (!isTestFile(this.app, source.path) || isSettings(source.path) || isWithin(source.path, folder)) return;
    if (this.names.ownerOf(folder)?.dir === folder) return;
    for (const path of this.resolver.ignoredIn(folder))
      this.rules.applyRead({ kind: 'ignored', paths: [path], rest: [], depth: 1 }, source);
  }

  /** Returns whether it leads anywhere. */
  private follow(source: Source, mention: Mention): boolean {
    const places = this.resolver.placesOf(source.path, mention);
    for (const place of places) {
      if (mention.kind === 'read') this.rules.applyRead(place, source);
      else this.rules.apply(place, source, isImport(mention));
      if (mention.kind === 'module') this.followPackageFiles(place, source);
      else if (place.kind === 'folder' && !isImport(mention)) this.followIgnoredIn(place, source);
    }
    return places.length > 0;
  }

  /** Should a test write such code out and run it, the import would find only what the install shows to that app. */
  private isOnlyText({ path }: Source, { kind }: Mention, imported: App): boolean {
    const owner = this.names.ownerOf(path);
    if (!owner || !(CODEMOD_FIXTURE.test(path) || (kind === 'sample' && isTestFile(owner, path)))) return false;
    return [owner, this.app].every((one) => isHiddenFrom(one, imported));
  }

  private followName(source: Source, mention: Mention): void {
    const isFound = this.follow(source, mention);
    const imported = isSpecifier(mention) && this.resolver.packageOf(mention.text);
    if (!imported) {
      if (!isFound) this.reached.packages.add(/^(?:@[^/]+\/)?[^/]*/.exec(mention.text)?.[0] as string);
      return;
    }
    const { app, subpath } = imported;
    if (!isFound && this.isOnlyText(source, mention, app)) return;
    this.reached.addApp(app, source, true);
    if (!isFound && app !== this.app)
      for (const entry of this.resolver.ignoredEntriesOf(app)) this.rules.apply(entry, source, true);
    const place = this.resolver.inPackage(imported);
    if (place) this.rules.apply(place, source, true);
    // Its manifest may map the name to any of its files.
    else if (app !== this.app && !isForDependents(app, `${inDir(app.dir, subpath)}/`))
      this.reached.addFolder(app.dir, source);
  }

  /** A step, a manifest, a test, or a script that is reached. The app's other scripts release or deploy. */
  private isRunByStep({ path, isShared }: Source): boolean {
    const { app, own } = this;
    if (!own.counted.has(path)) return !isShared;
    return app.inputs.files.includes(path) || isTestFile(app, path);
  }

  /**
   * Code may hand its aliases to apps that never scan it, so their targets count as named. One that leads from a package's
   * name into that package adds nothing, since an import of the name counts anyway.
   */
  private takeAlias(source: Source, text: string): void {
    this.resolver.addAlias(source.path, text);
    if (isSettings(source.path)) return;
    const [key = '', target = ''] = text.split('\t');
    const named = this.resolver.packageOf(key)?.app;
    const isOffered = (path: string): boolean =>
      !!named && this.names.ownerOf(path) === named && isForDependents(named, path);
    for (const place of this.resolver.placesOf(source.path, { kind: 'rooted', text: target })) {
      const end = place.kind === 'folder' ? '/' : '';
      const isKnown = /^(?:file|folder)$/.test(place.kind) && place.paths.every((path) => isOffered(path + end));
      if (!isKnown) this.rules.apply(place, source, false);
    }
  }

  private take(source: Source, mentions: Mention[]): void {
    const { variables, programs } = this.reached;
    // Files of one kind in one folder mostly name the same things, with the same effect.
    const { path, isShared } = source;
    const alike = isSettings(path) ? path : `${parentOf(path)}\0${isTestFile(this.app, path)}`;
    const taken = getOrMake(this.taken, alike + isShared, () => new Set());
    for (const mention of mentions) {
      const { kind, text } = mention;
      if (kind === 'constant' || (kind !== 'program' && taken.has(mention))) continue;
      taken.add(mention);
      if (namesManifest(path, mention)) this.reached.namesManifest = true;
      if (kind === 'variable') variables.set(text, variables.get(text) ?? source.path);
      else if (kind === 'word') this.reached.words.add(text);
      else if (kind === 'program') {
        if (this.isRunByStep(source) && !programs.has(text)) programs.set(text, source.path);
      } else if (kind === 'alias') this.takeAlias(source, text);
      else if (kind === 'base')
        this.bases.push(...this.resolver.placesOf(path, mention).flatMap((place) => place.paths));
      else if (isImport(mention) && text[0] !== '.') this.byName.push([source, mention]);
      else this.follow(source, mention);
    }
  }

  private async scan({ scope, isShared }: Unscanned): Promise<void> {
    const found = await this.scanned.inScope(scope);
    const isBulk = found.length > MOST_FILES_FOLLOWED;
    for (const [path, mentions] of found) {
      if (isBulk && isSettings(path)) continue;
      const followed = isBulk ? mentions.filter((one) => isImport(one) || one.kind === 'variable') : mentions;
      this.take({ path, isShared: isShared || isSettings(path) }, followed);
    }
  }

  private async reachOf(found: Scan, files: Entry[]): Promise<Reach> {
    const { unscanned } = this.reached;
    for (const { path } of files) this.own.counted.add(path);
    for (const [path, mentions] of found) this.take({ path, isShared: false }, mentions);
    // Only the first level, which also keeps the bases of other apps' settings out.
    const bases = this.bases.splice(0).flatMap((path) => this.snapshot.get(path) ?? []);
    for (const [path, mentions] of await this.scanned.mentionsOf(bases, ''))
      this.take({ path, isShared: false }, mentions);
    do {
      for (const one of unscanned) await this.scan(one);
      unscanned.length = 0;
      for (const [source, mention] of this.byName.splice(0)) this.followName(source, mention);
    } while (unscanned.length > 0);
    this.bases.length = 0;
    return this.reached.toReach(files);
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
        const isCompiled =
          path.endsWith('.d.ts') && ['ts', 'tsx', 'js'].some((end) => this.snapshot.get(`${path.slice(0, -4)}${end}`));
        if (isConfig || (isLoaded && !isCompiled && !path.split('/').some(isToolMade)))
          this.reached.addIgnored({ path, entry: path }, '');
      }
    }
  }

  private survey(files: Entry[]): void {
    const { app, own, snapshot } = this;
    const paths = new Set(files.map(({ path }) => path));
    const narrowed = app.inputs.own.filter((scope) => scope.inert || scope.except);
    for (const { path } of narrowed.flatMap(({ path, without }) => snapshot.entries({ path, without }))) {
      if (!paths.has(path)) for (const folder of foldersAbove(path)) own.holdsInert.add(folder);
    }
    for (const path of paths) {
      if (MARKDOWN.test(path)) for (const folder of foldersAbove(path)) own.holdsMarkdown.add(folder);
      if (isProse(app.dir, path)) for (const folder of foldersAbove(path)) own.holdsProse.add(folder);
    }
  }

  /** Its dependents' side comes first, since its own holds all of that. */
  async find(): Promise<AppReach> {
    const { app, snapshot, reached } = this;
    const files = app.inputs.own.flatMap((scope) => snapshot.entries(scope));
    const found = await this.scanned.mentionsOf(files, app.dir);
    this.survey(files);
    this.addUnnamed();
    for (const scope of app.inputs.shared) {
      if (scope.role !== 'opaque') reached.unscanned.push({ scope, isShared: scope.role === 'config' });
    }
    // A test runner's aliases apply to the sources too.
    for (const [path, mentions] of found) {
      for (const { kind, text } of mentions) if (kind === 'alias') this.resolver.addAlias(path, text);
    }
    const isOffered = new Set(files.filter(({ path }) => isForDependents(app, path)).map(({ path }) => path));
    const dependents = await this.reachOf(
      found.filter(([path]) => isOffered.has(path)),
      files.filter(({ path }) => isOffered.has(path)),
    );
    this.own.holdsMarkdown.clear();
    const rest = found.filter(([path]) => !isOffered.has(path));
    return { dependents, own: await this.reachOf(rest, files) };
  }
}
