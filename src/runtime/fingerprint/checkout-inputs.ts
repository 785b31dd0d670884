import { dirname, isAbsolute, relative, resolve } from 'node:path';
import type { WorkingTree } from '../git/working-tree.js';
import type { Inputs } from '../model/check.js';
import { getOrMake } from '../model/get-or-make.js';
import { POLICY_DIR, STATE_DIR, TOOL_FOLDERS } from '../model/layout.js';
import { isToolMade } from '../model/litter.js';
import { isWithin, nameOf, parentOf, ROOT } from '../model/paths.js';
import { inReach, inScope } from '../model/scope.js';
import type { Scope, Snapshot } from '../model/snapshot.js';
import { linkTextOf, lstatOf, namesIn, realPathOf, statOf } from '../state/disk.js';

const NOT_SEARCHED = ['.git', STATE_DIR, POLICY_DIR, ...TOOL_FOLDERS];
const CACHE = /^__pycache__$|^\..*cache$|^\.turbo$|^\.DS_Store$|^\.?coverage$|\.tsbuildinfo$/;

/** What some scopes come to in one checkout, beyond the files that git lists in them. */
export interface Found {
  /** What the links among their files point to in the repo. */
  linked: Scope[];
  /** Input files that git does not see. Some may not exist. */
  unseen: string[];
}

function targetOf(root: string, link: string): string | undefined {
  const path = `${root}/${link}`;
  if (!lstatOf(path)?.isSymbolicLink()) return undefined;
  // When it dangles or loops, what it names still counts, in case that appears.
  const target = statOf(path) ? realPathOf(path) : resolve(dirname(path), linkTextOf(path).toString());
  return isWithin(target, root) ? relative(root, target) || ROOT : undefined;
}

/** The inputs that only a checkout can tell. The work for a scope that many checks share is done once. */
export class CheckoutInputs {
  private readonly links: string[];
  private readonly secrets: string[];
  private readonly ignored: Set<string>;
  private readonly byScope = new Map<Scope, Found>();
  private readonly linkScopes = new Map<string, Scope>();
  private readonly byFolder = new Map<string, string[]>();

  constructor(
    private readonly root: string,
    private readonly tree: WorkingTree,
    private readonly snapshot: Snapshot,
  ) {
    this.links = snapshot.links().map((entry) => entry.path);
    this.ignored = new Set(tree.ignored);
    this.secrets = tree.ignored.filter((path) => nameOf(path).startsWith('.env'));
  }

  isIgnored(path: string): boolean {
    for (let slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      if (this.ignored.has(path.slice(0, slash + 1))) return true;
    }
    return this.ignored.has(path) || this.ignored.has(`${path}/`);
  }

  private filesUnder(path: string, isSkipped: (name: string) => boolean, look = lstatOf): string[] {
    const onDisk = resolve(this.root, path);
    if (!look(onDisk)?.isDirectory()) return [path];
    return namesIn(onDisk).flatMap((name) => (isSkipped(name) ? [] : this.filesUnder(`${path}/${name}`, isSkipped)));
  }

  /** The files of a folder that git does not see, less installs and caches. */
  sourcesUnder(path: string): string[] {
    return getOrMake(this.byFolder, path, () => this.filesUnder(path, isToolMade, statOf));
  }

  /** A folder of installed packages, or a cache, is searched only by a pattern that names it. */
  private ignoredFilesIn(scope: Scope): string[] {
    const isSkipped = (name: string): boolean => NOT_SEARCHED.includes(name) || CACHE.test(name);
    const starts = this.isIgnored(scope.path)
      ? [scope.path]
      : this.tree.ignored
          .map((path) => path.replace(/\/$/, ''))
          .filter((path) => isWithin(path, scope.path) && !path.split('/').some(isSkipped));
    return starts.flatMap((start) => this.filesUnder(start, isSkipped)).filter((path) => inScope(scope, path));
  }

  ofScope(scope: Scope): Found {
    const known = this.byScope.get(scope);
    if (known) return known;
    const unseen = scope.ignoredToo ? this.ignoredFilesIn(scope) : [];
    const reached = new Set([scope]);
    for (const outer of reached) {
      for (const link of this.links) {
        const target = inScope(outer, link) ? targetOf(this.root, link) : undefined;
        if (target === undefined) continue;
        if (this.isIgnored(target)) unseen.push(target);
        else if (!inScope(scope, target) || !this.snapshot.get(target))
          reached.add(getOrMake(this.linkScopes, target, () => ({ path: target })));
      }
    }
    const found = { linked: [...reached].slice(1), unseen };
    this.byScope.set(scope, found);
    return found;
  }

  /** `reached` are the scopes that the scan has added to the inputs. */
  of(inputs: Inputs, reached: Scope[]): Found {
    const found = [...inputs.own, ...inputs.shared, ...reached].map((scope) => this.ofScope(scope));
    const secrets = this.secrets.filter(
      (path) =>
        isWithin(inputs.dir, parentOf(path)) || inputs.own.some((scope) => !scope.regex && inReach(scope, path)),
    );
    const files = inputs.files.filter((path) => isAbsolute(path) || isWithin(path, '..') || this.isIgnored(path));
    const outside = (inputs.outside ?? []).flatMap((path) => this.sourcesUnder(path));
    return {
      linked: found.flatMap((one) => one.linked),
      unseen: [...secrets, ...files, ...outside, ...found.flatMap((one) => one.unseen)],
    };
  }
}
