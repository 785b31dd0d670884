import { dirname, isAbsolute, relative, resolve } from 'node:path';
import type { WorkingTree } from '../git/working-tree.js';
import type { Inputs } from '../model/check.js';
import { POLICY_DIR, STATE_DIR, TOOL_FOLDERS } from '../model/layout.js';
import { isWithin, nameOf, parentOf, ROOT } from '../model/paths.js';
import { inReach, inScope } from '../model/scope.js';
import type { Scope, Snapshot } from '../model/snapshot.js';
import { linkTextOf, lstatOf, namesIn, realPathOf, statOf } from '../state/disk.js';

const NOT_SEARCHED = ['.git', STATE_DIR, POLICY_DIR, ...TOOL_FOLDERS];

/** What a check's inputs come to in one checkout, beyond the scopes that they name. */
export interface Reach {
  /** What the links among its files point to in the repo. */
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

/** Works out reaches, doing the work for a scope that many checks share only once. */
export class Reaches {
  private readonly links: string[];
  private readonly secrets: string[];
  private readonly ignored: Set<string>;
  private readonly byScope = new Map<Scope, Reach>();
  private readonly linkScopes = new Map<string, Scope>();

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

  private filesUnder(path: string): string[] {
    if (!lstatOf(`${this.root}/${path}`)?.isDirectory()) return [path];
    return namesIn(`${this.root}/${path}`)
      .filter((name) => !NOT_SEARCHED.includes(name))
      .flatMap((name) => this.filesUnder(`${path}/${name}`));
  }

  /** A folder of installed packages is searched only by a pattern that names it. */
  private ignoredFilesIn(scope: Scope): string[] {
    const starts = this.isIgnored(scope.path)
      ? [scope.path]
      : this.tree.ignored
          .map((path) => path.replace(/\/$/, ''))
          .filter((path) => isWithin(path, scope.path) && !path.split('/').some((name) => NOT_SEARCHED.includes(name)));
    return starts.flatMap((start) => this.filesUnder(start)).filter((path) => inScope(scope, path));
  }

  ofScope(scope: Scope): Reach {
    const known = this.byScope.get(scope);
    if (known) return known;
    const unseen = scope.ignoredToo ? this.ignoredFilesIn(scope) : [];
    const reached = new Set([scope]);
    for (const outer of reached) {
      for (const link of this.links) {
        const target = inScope(outer, link) ? targetOf(this.root, link) : undefined;
        if (target === undefined) continue;
        if (!this.linkScopes.has(target)) this.linkScopes.set(target, { path: target });
        if (this.isIgnored(target)) unseen.push(target);
        else if (!inScope(scope, target) || !this.snapshot.get(target))
          reached.add(this.linkScopes.get(target) as Scope);
      }
    }
    const reach = { linked: [...reached].slice(1), unseen };
    this.byScope.set(scope, reach);
    return reach;
  }

  of(inputs: Inputs): Reach {
    const reaches = [...inputs.own, ...inputs.shared].map((scope) => this.ofScope(scope));
    const secrets = this.secrets.filter(
      (path) =>
        isWithin(inputs.dir, parentOf(path)) || inputs.own.some((scope) => !scope.regex && inReach(scope, path)),
    );
    const files = inputs.files.filter((path) => isAbsolute(path) || isWithin(path, '..') || this.isIgnored(path));
    return {
      linked: reaches.flatMap((reach) => reach.linked),
      unseen: [...secrets, ...files, ...reaches.flatMap((reach) => reach.unseen)],
    };
  }
}
