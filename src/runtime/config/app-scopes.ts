import { posix } from 'node:path';
import picomatch from 'picomatch';
import { AGENT_PATHS, MANIFEST_NAMES, POLICY_DIR, RUNTIME_DIR } from '../model/layout.js';
import { foldersAbove, inDir, isWithin, ROOT } from '../model/paths.js';
import type { LifecycleScript } from '../model/project.js';
import { gitignoreTest } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { LANGUAGES } from '../stacks/reach/index.js';
import type { Language } from '../stacks/reach/language.js';
import type { Stack } from '../stacks/stack.js';

export interface Layout {
  appDirs: string[];
  inert: string[];
  /** The scripts in the root's `bin/` that we wrote. */
  rootScripts: string[];
  /** `tests/` holds the repo check and nothing of the root app's. */
  testsAreRepoCheck: boolean;
}

/** Dotfiles for git, a forge, an editor, a hook manager or a release tool. */
const READ_BY_NO_STEP =
  '\\.(?:git(?!ignore)[^/]*|mailmap|dockerignore|npmignore|DS_Store|(?:pre-commit|lefthook|lintstaged|commitlint|release|renovate|codecov|travis|readthedocs|all-contributors|cursor|windsurf|mcp|goreleaser)[^/]*)';
const SETTINGS_EXTENSIONS = ['json', 'toml', 'lock', 'mod', 'sum'];

/** A pattern with no leading `/` is tried in the app, as in its own .gitignore, and also from the root. */
export function patternsFromRoot(dir: string, pattern: string): string[] {
  const inApp = inDir(dir, '').replace(/[\\*?[\]]/g, '\\$&');
  const anyDepth = !pattern.slice(0, -1).includes('/');
  if (pattern.startsWith('/')) return [pattern];
  if (/^\.\.?\//.test(pattern)) return [`/${posix.join(inApp, pattern)}`];
  return [`/${inApp}${anyDepth ? '**/' : ''}${pattern}`, `/${pattern}`];
}

/** The patterns of `inert:` that name something in the app's folder, and those that may match there. */
function inertPatternsFor(dir: string, inert: string[]): { inside: string[]; anywhere: string[] } {
  const baseOf = (pattern: string): string => {
    const glob = pattern.replace(/^!?\/?/, '');
    return pattern.slice(0, -1).includes('/') ? picomatch.scan(glob, { unescape: true }).base || ROOT : ROOT;
  };
  // One that covers the whole app is meant for another folder of that name.
  const partial = inert.filter((pattern) => !gitignoreTest([pattern])(`${dir}/`));
  const inside = partial.filter((pattern) => isWithin(baseOf(pattern), dir));
  const mayMatch = (pattern: string): boolean => !/^\/[^*?[]*$/.test(pattern) && isWithin(dir, baseOf(pattern));
  return { inside, anywhere: partial.filter((pattern) => !inside.includes(pattern) && mayMatch(pattern)) };
}

/** Decides which files are whose inputs. Equal scopes are one object, so they are hashed and stored once. */
export class AppScopes {
  private readonly apps: Set<string>;
  private readonly nested = new Map<string, string[]>();
  private readonly ours: string[];
  private readonly interned = new Map<string, Scope>();

  constructor(private readonly layout: Layout) {
    this.apps = new Set(layout.appDirs);
    for (const dir of layout.appDirs) {
      const holder = foldersAbove(dir).find((folder) => this.apps.has(folder)) ?? ROOT;
      if (dir !== ROOT) this.nested.set(holder, [...(this.nested.get(holder) ?? []), dir]);
    }
    this.ours = [...layout.rootScripts, RUNTIME_DIR, POLICY_DIR, ...MANIFEST_NAMES];
  }

  intern(scope: Scope): Scope {
    const key = JSON.stringify(scope);
    if (!this.interned.has(key)) this.interned.set(key, scope);
    return this.interned.get(key) as Scope;
  }

  /** The innermost app that holds the path. */
  ownerOf(path: string): string | undefined {
    return [path, ...foldersAbove(path)].find((folder) => this.apps.has(folder));
  }

  /** `excluded` and `inert:` leave files out. A pattern that does not name the app's folder leaves out no code. */
  own(dir: string, excluded: string[], stacks: Stack[]): Scope {
    const { inert, testsAreRepoCheck } = this.layout;
    const nested = this.nested.get(dir);
    const listed = (patterns: string[]): string[] | undefined => (patterns.length > 0 ? patterns : undefined);
    if (dir === ROOT) {
      const repoCheck = [...AGENT_PATHS, 'checks', ...(testsAreRepoCheck ? ['tests'] : [])];
      return {
        path: ROOT,
        without: [...(nested ?? []), ...this.ours, ...repoCheck],
        except: listed([...inert, ...excluded]),
      };
    }
    const { inside, anywhere } = inertPatternsFor(dir, inert);
    const kinds = [...stacks.flatMap((stack) => stack.extensions), ...SETTINGS_EXTENSIONS]
      .join('|')
      .replaceAll('.', '');
    const unless = `\\.(?:${kinds})$|/(?:bin|_snuff)/`;
    const loosely = anywhere.length > 0 ? { patterns: anywhere, unless } : undefined;
    return { path: dir, without: nested, except: listed([...inside, ...excluded]), inert: loosely };
  }

  /** A folder that an app depends on, less what is the app's own already, as the members of a workspace at the root are. */
  beyond(own: Scope, path: string): Scope {
    const isOwn =
      isWithin(path, own.path) && !own.without?.some((other) => isWithin(other, path) || isWithin(path, other));
    return this.intern(isOwn ? { path, only: own.except ?? [] } : { path });
  }

  /** The configuration in the folders above an app that its tools can read. Any dotfile may be, unless it is known not to. */
  above(dir: string, languages: Language[], excluded: string[]): Scope[] {
    const namesOf = (some: Language[]): string => some.map(({ config }) => config.source.slice(1, -1)).join('|');
    const others = `${namesOf(LANGUAGES.filter((language) => !languages.includes(language)))}|${READ_BY_NO_STEP}`;
    const regex = `(?:^|/)(?:${namesOf(languages)}|(?!(?:${others})$)\\.[^/]*)$`;
    const except = [...this.layout.inert, ...excluded];
    const configFolders = languages.flatMap((language) => language.configFolders ?? []);
    return foldersAbove(dir)
      .flatMap((folder): Scope[] => [
        { path: folder, shallow: true, regex, except },
        ...configFolders.map((name) => ({ path: inDir(folder, name) })),
      ])
      .map((scope) => this.intern({ ...scope, role: 'config' }));
  }

  /** What the lifecycle script of a workspace's root may generate code from, outside the apps. */
  readAbove(dir: string, { dir: top, reads }: LifecycleScript): Scope[] {
    if (!reads || top === dir || !isWithin(dir, top)) return [];
    const apps = this.nested.get(this.ownerOf(top) ?? ROOT) ?? [];
    const without = [...apps, ...this.ours, ...AGENT_PATHS];
    const except = [...this.layout.inert, '.*/', '*.txt', '*.log'];
    return [this.intern({ path: top, without, regex: reads, except, role: 'opaque' })];
  }

  forPattern(dir: string, pattern: string, excluded: string[]): Scope[] {
    return patternsFromRoot(dir, pattern).map((glob) => {
      const anchored = glob.replace(/^\/+/, '');
      const base = picomatch.scan(anchored, { unescape: true }).base.replace(/\/+$/, '') || ROOT;
      const path = isWithin(base, '..') ? ROOT : base;
      return this.intern({ path, only: [`/${anchored || '*'}`], except: excluded, ignoredToo: true });
    });
  }
}
