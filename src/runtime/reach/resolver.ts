import { extname } from 'node:path';
import { getOrMake } from '../model/get-or-make.js';
import { foldersAbove, inDir, isWithin, parentOf, ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { Subject } from '../model/reach.js';
import { locate, type Place, stemOf } from './locate.js';
import { isSettings, isSpecifier, type Mention } from './mentions.js';
import { isNotice, isProse } from './prose.js';
import type { Names, RepoNames } from './repo-names.js';

const PAGE = /\.(?:[jt]sx|vue|svelte|astro)$/;
const CLIMB = /^(?:\.\.?(?:\/+|$))+/;

interface PlacedAlias {
  key: string;
  target: string;
  file: string;
}

/** An import of another app by its package's name. */
interface PackageImport {
  app: App;
  /** What follows the name. */
  subpath: string;
}

/** Says where the mentions that one app reaches lead, and notes what it looked at outside that app. */
export class Resolver {
  readonly listed = new Set<string>();
  /** The installs whose apps were searched for a module. */
  readonly searched = new Set<string>();
  private readonly aliases: PlacedAlias[] = [];
  private readonly bases = new Map<string, { near: string[]; far: string[] }>();
  private areAliasesSorted = true;

  constructor(
    private readonly app: Subject,
    private readonly names: RepoNames,
  ) {}

  private readonly namesIn = (folder: string): Names => {
    if (!this.listed.has(folder) && this.names.ownerOf(folder) !== this.app) this.listed.add(folder);
    return this.names.in(folder);
  };

  /** A path that ends nowhere in another app is most likely something that its build makes. */
  private readonly isHit = (place: Place | undefined): place is Place => {
    if (!place || place.depth === 0) return false;
    const owner = place.kind === 'missing' && this.names.ownerOf(place.paths[0] as string);
    return owner === false || (!!owner && owner !== this.app && owner.dir !== ROOT);
  };

  private firstHit(bases: string[], text: string, isImport: boolean): Place | undefined {
    for (const base of bases) {
      const place = locate(this.namesIn, base, text, isImport);
      if (this.isHit(place)) return place;
    }
    return undefined;
  }

  /** The folders above a file: those in its own app, and those further up. */
  private basesOf(file: string): { near: string[]; far: string[] } {
    return getOrMake(this.bases, parentOf(file), () => {
      const above = foldersAbove(file);
      const home = this.names.ownerOf(file)?.dir ?? parentOf(file);
      return { near: above.filter((at) => isWithin(at, home)), far: above.filter((at) => !isWithin(at, home)) };
    });
  }

  /** Code climbs from its own file, from the folder that it runs in, or from one that it has worked out. */
  private climb(file: string, text: string): Place | undefined {
    const exact = locate(this.namesIn, parentOf(file), text, false);
    // In a page, such a string is most often a link to another.
    const starts = PAGE.test(file) && !/\.\w+$/.test(text) ? [parentOf(file)] : [parentOf(file), this.app.dir];
    const rest = starts.length > 1 ? text.replace(CLIMB, '') : '';
    return (
      this.fileAt(starts, text) ??
      this.firstHit(starts, text, false) ??
      this.firstHit(foldersAbove(file), rest, false) ??
      exact
    );
  }

  /** A path that is handed to `require` or to a tool may lack its extension, as an import does. */
  private fileAt(bases: string[], text: string): Place | undefined {
    if (/\.\w+$/.test(text) || this.firstHit(bases, text, false)?.rest.length === 0) return undefined;
    const place = this.firstHit(bases, text, true);
    return place?.kind === 'file' ? place : undefined;
  }

  private findPath(file: string, { kind, text }: Mention): (Place | undefined)[] {
    if (text.startsWith('..')) return [this.climb(file, text)];
    if (/^(?:\.\/)?\*/.test(text))
      return [parentOf(file), this.app.dir].map((base) => locate(this.namesIn, base, text, false));
    const { near, far } = this.basesOf(file);
    const nearby = this.firstHit(near, text, false);
    const isWhole = nearby && (nearby.kind !== 'folder' || nearby.rest.length === 0);
    if (isWhole && (kind !== 'rooted' || isNotice(text))) return [nearby];
    const further = (kind === 'path' ? undefined : this.fileAt(far, text)) ?? this.firstHit(far, text, false);
    // Most strings are no path at all, so one that is joined to nothing has to name a file, or two folders.
    const isDataFile = further?.kind === 'file' && !isSettings(file) && !isProse(ROOT, text) && text.includes('.');
    return [nearby, kind !== 'path' || isDataFile || (further && further.depth > 1) ? further : undefined];
  }

  /** Undefined when no alias fits. The nearest file's come first. */
  private followAlias(file: string, specifier: string): Place | undefined {
    for (const { key, target, file: definer } of this.sortedAliases()) {
      const home = parentOf(definer);
      if (!specifier.startsWith(key) || (isWithin(home, this.app.dir) && !isWithin(file, home))) continue;
      const rest = specifier.slice(key.length);
      if (rest && /\w$/.test(key) && rest[0] !== '/' && !target.includes('*')) continue;
      const path = target.includes('*') ? target.replace('*', () => rest) : `${target}/${rest}`;
      const place = this.firstHit(path.startsWith('..') ? [home] : foldersAbove(definer), path, true);
      if (place) return place;
    }
    return undefined;
  }

  private findModule(file: string, text: string): Place | undefined {
    const { near, far } = this.basesOf(file);
    const name = text.split('/', 1)[0] as string;
    const isThere = (folder: string): boolean => {
      const place = locate(this.namesIn, folder, name, true);
      return !!place && place.kind !== 'missing' && place.paths.some((path) => stemOf(path) === inDir(folder, name));
    };
    // Further up, a folder of that name may be another language's, or hold only data.
    const holdsModule = (folder: string): boolean => {
      const { kind, paths = [] } = locate(this.namesIn, folder, text, true) ?? {};
      const found = kind === 'folder' || kind === 'missing' ? [...this.namesIn(paths[0] as string).keys()] : paths;
      return kind === 'ignored' || found.some((path) => extname(path) === extname(file));
    };
    const inOtherApps = (): string | undefined => {
      for (const { dir } of this.app.installs) this.searched.add(dir);
      return this.app.installs.map(({ dir }) => this.names.modulesOf(dir).get(name)).find(Boolean);
    };
    const base =
      [...near, ...this.app.moduleFolders].find(isThere) ??
      inOtherApps() ??
      far.find((folder) => isThere(folder) && holdsModule(folder));
    return base === undefined ? undefined : locate(this.namesIn, base, text, true);
  }

  private find(file: string, mention: Mention): (Place | undefined)[] {
    const { kind, text } = mention;
    if (kind === 'module') return [this.findModule(file, text)];
    if (kind === 'read')
      return this.findPath(file, { kind: 'joined', text }).filter((place) => place?.kind === 'ignored');
    if (!isSpecifier(mention) && kind !== 'base') return this.findPath(file, mention);
    if (!CLIMB.test(text)) return [this.followAlias(file, text)];
    return [locate(this.namesIn, parentOf(file), text, true)];
  }

  addAlias(file: string, text: string): void {
    const [key = '', target = ''] = text.split('\t');
    if (this.aliases.some((alias) => alias.file === file && alias.key === key && alias.target === target)) return;
    this.aliases.push({ key, target, file });
    this.areAliasesSorted = false;
  }

  private sortedAliases(): PlacedAlias[] {
    const depthOf = (alias: PlacedAlias): number =>
      isWithin(alias.file, this.app.dir) ? alias.file.split('/').length : 0;
    if (!this.areAliasesSorted) this.aliases.sort((a, b) => depthOf(b) - depthOf(a) || b.key.length - a.key.length);
    this.areAliasesSorted = true;
    return this.aliases;
  }

  placesOf(file: string, mention: Mention): Place[] {
    return this.find(file, mention).filter((place) => place !== undefined);
  }

  /** The longest name wins, since a Go module may lie inside another. */
  packageOf(specifier: string): PackageImport | undefined {
    for (let name = specifier; name !== ROOT; name = parentOf(name)) {
      const app = this.names.appsNamed(name).find((other) => this.mayImport(other));
      if (app) return { app, subpath: specifier.slice(name.length + 1) };
    }
    return undefined;
  }

  /** Apps see each other's packages only through an install that they share. Any other has to be declared. */
  private mayImport(other: App): boolean {
    const sharesInstall = other.installs.some((theirs) => this.app.installs.some(({ dir }) => dir === theirs.dir));
    return (
      sharesInstall ||
      this.app.installs.length === 0 ||
      other === this.app ||
      (this.app.cycle?.needs ?? this.app.needs).includes(other.id)
    );
  }

  /** The ignored files and folders among those that the package's manifest offers. */
  ignoredEntriesOf({ outputs }: App): Place[] {
    const places = outputs.published.map((path) => locate(this.namesIn, ROOT, path, false));
    return places.filter((place): place is Place => place?.kind === 'ignored');
  }

  /** The files that make packages of the folders above a module, and that are run before it. */
  packageFilesAbove(path: string, name: string): Place[] {
    const folders = foldersAbove(path);
    const outermost = folders.findIndex((folder) => this.namesIn(folder).get(name) !== 'file');
    return folders
      .slice(0, outermost)
      .map((folder) => ({ kind: 'file', paths: [inDir(folder, name)], rest: [], depth: 1 }));
  }

  ignoredIn(folder: string): string[] {
    return [...this.namesIn(folder)].flatMap(([name, kind]) => (kind === 'ignored' ? inDir(folder, name) : []));
  }

  /** The file that an import of a package's subpath stands for, if it is where such files usually are. */
  inPackage({ app, subpath }: PackageImport): Place | undefined {
    const places = [app.dir, inDir(app.dir, 'src')].map((base) => locate(this.namesIn, base, subpath, true));
    return subpath ? places.find((place) => place && place.kind !== 'missing') : undefined;
  }
}
