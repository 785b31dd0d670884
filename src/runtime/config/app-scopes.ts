import { posix } from 'node:path';
import picomatch from 'picomatch';
import { AGENT_PATHS, MANIFEST_NAMES, POLICY_DIR, REPO_CHECK_PATHS, RUNTIME_DIR } from '../model/layout.js';
import { foldersAbove, inDir, isWithin, ROOT } from '../model/paths.js';
import type { Scope } from '../model/snapshot.js';

export interface Layout {
  appDirs: string[];
  inert: string[];
  /** The scripts in the root's `bin/` that we wrote. */
  rootScripts: string[];
  /** `tests/` holds the repo check and nothing of the root app's. */
  testsAreRepoCheck: boolean;
}

/** Decides which files are whose inputs. Equal scopes are one object, so they are hashed and stored once. */
export class AppScopes {
  private readonly apps: Set<string>;
  private readonly nested = new Map<string, string[]>();
  private readonly ours: string[];
  private readonly interned = new Map<string, Scope>();
  private readonly outside: Scope | undefined;

  constructor(private readonly layout: Layout) {
    this.apps = new Set(layout.appDirs);
    for (const dir of layout.appDirs) {
      const holder = foldersAbove(dir).find((folder) => this.apps.has(folder)) ?? ROOT;
      if (dir !== ROOT) this.nested.set(holder, [...(this.nested.get(holder) ?? []), dir]);
    }
    this.ours = [...layout.rootScripts, RUNTIME_DIR, POLICY_DIR, ...MANIFEST_NAMES];
    if (!this.apps.has(ROOT)) this.outside = this.rootWithout(REPO_CHECK_PATHS);
  }

  intern(scope: Scope): Scope {
    const key = JSON.stringify(scope);
    if (!this.interned.has(key)) this.interned.set(key, scope);
    return this.interned.get(key) as Scope;
  }

  private rootWithout(paths: string[]): Scope {
    const without = [...(this.nested.get(ROOT) ?? []), ...this.ours, ...paths];
    return { path: ROOT, without, except: this.layout.inert };
  }

  /** The innermost app that holds the path. */
  ownerOf(path: string): string | undefined {
    return [path, ...foldersAbove(path)].find((folder) => this.apps.has(folder));
  }

  own(dir: string): Scope {
    if (dir !== ROOT) return { path: dir, without: this.nested.get(dir) };
    return this.rootWithout([...AGENT_PATHS, 'checks', ...(this.layout.testsAreRepoCheck ? ['tests'] : [])]);
  }

  /** What an app reads outside itself: everything that is in no app, and configuration in the apps above it. */
  around(dir: string, configFolders: string[]): Scope[] {
    const above = foldersAbove(dir)
      .filter((folder) => this.ownerOf(folder) !== undefined)
      .flatMap((folder): Scope[] => [
        { path: folder, shallow: true, without: this.ours, except: ['*.md', ...this.layout.inert] },
        ...configFolders.map((name) => ({ path: inDir(folder, name) })),
      ]);
    return [...(this.outside ? [this.outside] : []), ...above.map((scope) => this.intern(scope))];
  }

  /** A pattern with no leading `/` is tried in the app, as in its own .gitignore, and also from the root. */
  forPattern(dir: string, pattern: string): Scope[] {
    const inApp = inDir(dir, '').replace(/[\\*?[\]]/g, '\\$&');
    const anyDepth = !pattern.slice(0, -1).includes('/');
    const fromRoot = pattern.startsWith('/')
      ? [pattern]
      : /^\.\.?\//.test(pattern)
        ? [posix.join(inApp, pattern)]
        : [`${inApp}${anyDepth ? '**/' : ''}${pattern}`, pattern];
    return fromRoot.map((glob) => {
      const anchored = glob.replace(/^\/+/, '');
      const base = picomatch.scan(anchored, { unescape: true }).base.replace(/\/+$/, '') || ROOT;
      const isOutside = isWithin(base, '..');
      return this.intern({ path: isOutside ? ROOT : base, only: [`/${anchored || '*'}`], ignoredToo: true });
    });
  }
}
