import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { isWithin, ROOT } from '../model/paths.js';
import type { Locked, LockGraph, Uses } from './graph.js';

/** What one app asks of a lockfile. Its folders are from that of the lockfile. */
export interface Request extends Uses {
  dir: string;
  /** The other files and folders whose code it may run. */
  reached: string[];
}

type Entry = [name: string, entry: string];

/** The part of a lockfile that one app can resolve. */
export interface Slice {
  digest: string;
  packages: Locked[];
  /** A digest of all that stays the same when a package only moves to another version. */
  frame(): string;
  /** What is said about each name: its entries in the lockfile, and which of them each member gets. */
  entries(): Entry[];
  /** The dependencies of the installed packages, by name. An alias depends on what it stands for. */
  edges(): [dependent: string, name: string][];
}

function addTo(index: Map<string, Set<string>>, keys: string[], value: string): void {
  for (const key of keys) getOrMake(index, key, () => new Set()).add(value);
}

/** Takes all other names out of the sets, unless that would leave every one empty. */
function keepOnly(names: Set<string>, sets: Set<string>[]): void {
  if (!sets.some((set) => [...set].some((name) => names.has(name)))) return;
  for (const set of sets) for (const name of set) if (!names.has(name)) set.delete(name);
}

/** Cuts slices from one lockfile. */
export class Slicer {
  /** By the name that they are installed under: the packages' ids, each with the names of those that ask for it. */
  private readonly candidates = new Map<string, Map<string, Set<string>>>();
  private readonly byImport = new Map<string, Set<string>>();
  private readonly byWord = new Map<string, Set<string>>();
  private readonly implicit = new Set<string>();
  private readonly digests = new Map<string, string>();
  private readonly memberIds: Set<string>;

  constructor(private readonly graph: LockGraph) {
    const { packages, members, lookup } = graph;
    const versionsOf = (name: string): Map<string, Set<string>> => getOrMake(this.candidates, name, () => new Map());
    for (const [id, { name, needs }] of packages) {
      getOrMake(versionsOf(name), id, () => new Set());
      for (const [alias, to] of needs) addTo(versionsOf(alias), [to], name);
    }
    this.memberIds = new Set(members.values());
    const memberNames = new Set([...this.memberIds].flatMap((id) => packages.get(id)?.name ?? []));
    for (const [name, versions] of this.candidates) {
      if (lookup.prefersMembers) keepOnly(memberNames, [...versions.values()]);
      addTo(this.byImport, lookup.importsOf(name), name);
      for (const id of versions.keys()) {
        const locked = packages.get(id);
        if (!locked) continue;
        addTo(this.byWord, [...lookup.importsOf(name), ...lookup.wordsOf(name), ...(locked.programs ?? [])], name);
        if (!this.memberIds.has(id) && lookup.isImplicit(name, locked)) this.implicit.add(name);
      }
    }
  }

  /** The ids of the members whose folders pass the test. */
  private membersWhere(test: (folder: string) => boolean): string[] {
    return [...this.graph.members].flatMap(([folder, id]) => (test(folder) ? id : []));
  }

  /** Undefined when the lockfile does not say where something that the app uses comes from. */
  slice(request: Request): Slice | undefined {
    const { packages, members, lookup } = this.graph;
    const { dir, reached, imports, programs, words } = request;
    if (members.size === 0 || !lookup.mustResolve(request).every((name) => this.byWord.has(name))) return undefined;
    const overlaps = (folder: string): boolean =>
      [dir, ...reached].some((path) => isWithin(path, folder) || isWithin(folder, path));
    const ids = new Set(this.membersWhere(overlaps));
    // Where packages are hoisted, a tool at the root gets the version there, whichever a member has declared.
    const declaredBy = (test: (folder: string) => boolean): string[] =>
      this.membersWhere(test).flatMap((id) => [...(packages.get(id)?.needs.keys() ?? [])]);
    const settled = new Set([
      ...declaredBy((folder) => folder === ROOT),
      ...declaredBy((folder) => isWithin(dir, folder)).filter((name) => !lookup.isHoisted(name)),
    ]);
    const contests: Entry[] = [];
    const addUndeclared = (names: Iterable<string> = [], declared?: Locked['needs']): void => {
      for (const name of names) {
        if (settled.has(name) || declared?.has(name)) continue;
        settled.add(name);
        const versions = this.candidates.get(name) ?? new Map<string, Set<string>>();
        for (const [id, askers] of versions) {
          ids.add(id);
          // Which of several versions is hoisted depends on who asks for each.
          if (versions.size > 1) contests.push([name, digestOf([id, [...askers].sort()])]);
        }
      }
    };
    addUndeclared(this.implicit);
    for (const name of imports) addUndeclared(this.byImport.get(name));
    for (const word of [...programs, ...words]) addUndeclared(this.byWord.get(word));
    const found = new Map<string, Locked>();
    for (const id of ids) {
      const locked = packages.get(id);
      if (!locked) continue;
      found.set(id, locked);
      for (const next of locked.needs.values()) ids.add(next);
      for (const peer of locked.peers ?? []) addUndeclared(this.byImport.get(peer), locked.needs);
    }
    return this.sliceOf(found, contests.sort());
  }

  private sliceOf(found: Map<string, Locked>, contests: Entry[]): Slice {
    const { settings } = this.graph;
    const digestAt = ([id, { content, needs }]: [string, Locked]): string =>
      getOrMake(this.digests, id, () => digestOf([id, content, [...needs]]));
    const namesOf = ([alias, id]: [string, string]): [string, string] => [alias, found.get(id)?.name ?? alias];
    const entries: Slice['entries'] = () =>
      [...found].flatMap(([id, locked]): Entry[] =>
        this.memberIds.has(id)
          ? [...locked.needs].flatMap((need) => namesOf(need).map((name): Entry => [name, `${id} ${need}`]))
          : [[locked.name, digestAt([id, locked])]],
      );
    return {
      digest: digestOf([settings, contests, [...found].map(digestAt).sort()]),
      packages: [...found.values()],
      frame: () => digestOf([settings, [...new Set(entries().map(([name]) => name))].sort()]),
      entries: () => [...entries(), ...contests],
      edges: () =>
        [...found].flatMap(([id, { name, needs }]) =>
          [...needs].flatMap((need): [string, string][] => {
            const [alias, real] = namesOf(need);
            return this.memberIds.has(id)
              ? [[alias, real]]
              : [
                  [name, real],
                  [alias, real],
                ];
          }),
        ),
    };
  }
}
