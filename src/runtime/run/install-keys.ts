import { relative, resolve } from 'node:path';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { installName } from '../installed/install-record.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isWithin, nameOf, relativeTo } from '../model/paths.js';
import type { Install, LifecycleScript } from '../model/project.js';
import { ignoredFilesAt } from '../outputs/ignored-files.js';
import { STACKS } from '../stacks/index.js';
import { statOf } from '../state/disk.js';
import { MemoTable } from '../state/memo.js';

const LARGEST_MANIFEST_BYTES = 32_768;
const MOST_MANIFESTS = 10_000;

/** Content ids by path. */
export type Sources = Map<string, string | undefined>;

/** The values in parsed data by their dotted keys, less those under a key that matches. */
function valuesRead(data: unknown, unread: RegExp | undefined, key = ''): unknown[] {
  if (unread?.test(key) && key) return [];
  const entries = typeof data === 'object' && data !== null ? Object.entries(data) : [];
  if (entries.length === 0) return [key, data];
  return entries.flatMap(([name, value]) => valuesRead(value, unread, key ? `${key}.${name}` : name));
}

/** What installers and lifecycle scripts would read now. Each is read once for each look at the checkout. */
export class InstallKeys {
  private readonly meanings: MemoTable;
  private view: View | undefined;
  private readonly keys = new Map<Install, Promise<string>>();
  private readonly sources = new Map<Install, Promise<Sources>>();

  constructor(private readonly workspace: Workspace) {
    this.meanings = new MemoTable(workspace.repo.stateDir, 'manifests', MOST_MANIFESTS);
  }

  private keepUp(afresh = false): void {
    if (!afresh && this.view === this.workspace.view) return;
    this.view = this.workspace.view;
    this.keys.clear();
    this.sources.clear();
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

  /** The files at or under a path. Where git knows of none, as outside the repo, those on disk. */
  private filesAt(path: string): [string, string | undefined][] {
    const { view, repo } = this.workspace;
    const entries = view.snapshot.entries({ path });
    if (entries.length > 0) return entries.map((entry) => [entry.path, entry.id]);
    const skips = (name: string): boolean => /^\.|^node_modules$/.test(name);
    const found = ignoredFilesAt(repo.root, view, [relative(repo.root, resolve(repo.root, path))], { skips });
    return [...found.keys()].map((file) => [file, view.files.of(`${repo.root}/${file}`)]);
  }

  digestAt(paths: string[] = []): string {
    return digestOf(paths.map((path) => this.filesAt(path).filter(([file]) => !file.endsWith('.md'))));
  }

  /** The `dependencies` scripts that may run it. */
  stepsOf(install: Install): string[] {
    const isSame = (other: Install): boolean =>
      other.dir === install.dir && installName(other) === installName(install);
    const apps = this.workspace.project.apps.filter((app) => app.installs.some(isSame));
    return apps.map((app) => `${app.scripts}/dependencies`);
  }

  private async readKey(install: Install): Promise<string> {
    const { files, patches, copies, versions } = install;
    const meanings = await Promise.all([...files, ...this.stepsOf(install)].map((path) => this.meaningOf(path)));
    this.meanings.save();
    return digestOf([meanings, versions, this.digestAt(patches), this.digestAt(copies)]);
  }

  /** A digest of all that the installers read. */
  async keyOf(installs: Install[], afresh = false): Promise<string> {
    this.keepUp(afresh);
    return (await Promise.all(installs.map((one) => getOrMake(this.keys, one, () => this.readKey(one))))).join();
  }

  /** A script may read its own package, and whatever the apps in there reach. */
  private readBy({ dir, reads }: LifecycleScript, view: View): [string, string | undefined][] {
    if (!reads) return [];
    const { project } = this.workspace;
    const apps = project.apps.filter((app) => isWithin(app.dir, dir));
    const inputs = new Set(apps.flatMap((app) => [...view.closureOf(app.inputs)]));
    const scopes = new Set([...inputs].flatMap((one) => view.scopesOf(one)));
    const reached = [...scopes].flatMap((scope) => (isWithin(scope.path, dir) ? [] : view.snapshot.entries(scope)));
    const pattern = new RegExp(reads);
    const files = [...this.filesAt(dir), ...reached.map(({ path, id }): [string, string] => [path, id])];
    return files.filter(([path]) => pattern.test(isWithin(path, dir) ? relativeTo(dir, path) : path));
  }

  /** The files that the install's lifecycle scripts may read. */
  sourcesOf(install: Install): Promise<Sources> {
    this.keepUp();
    const { view } = this.workspace;
    return getOrMake(this.sources, install, async () => {
      if (install.scripts) await view.scan();
      return new Map(install.scripts?.flatMap((script) => this.readBy(script, view)));
    });
  }
}
