import { getOrMake } from '../model/get-or-make.js';
import { isWithin, relativeTo } from '../model/paths.js';
import { DISCOVERY, type FactKind, FOR_A_PART, SHARED } from '../model/reads.js';
import { asToolsOwn, type Fact, fact } from './facts.js';
import type { NearPass } from './passes.js';

/** What one run of a step reported. */
export interface Observation {
  /** By part, or by what stands in place of one. */
  reads: Map<string, Set<Fact>>;
  found: Set<string>;
  ran: Set<string>;
  passed: Set<string>;
  /** It found that their passes hold, though files that they load have changed. */
  spared: Set<string>;
  /** By part: a path and what the part used of that module, with a tab between them. */
  usages: Map<string, string[]>;
  /** Its parts are not isolated from each other. */
  isWhole: boolean;
  /** The runner takes only files with `TEST_WORD` in their names for tests. */
  namesTests: boolean;
  written: Set<string>;
  /** The observer was loaded. */
  wasSeen: boolean;
}

/** The kinds of line that have no path. */
const LISTS = ['found', 'ran', 'passed', 'spared', 'whole', 'named', 'unnamed', 'lines'] as const;

/** Reads the lines that a step has appended to `$SNUFF_READS`. */
export function parseObservation(log: string, root: string): Observation {
  const reads = new Map<string, Set<Fact>>();
  const lists = new Map(LISTS.map((kind) => [kind as string, new Set<string>()]));
  const listOf = (kind: (typeof LISTS)[number]): Set<string> => lists.get(kind) as Set<string>;
  const announced = new Map<string, string>();
  const seen = new Set<string>();
  const written = new Set<string>();
  const loaded: [part: string, path: string][] = [];
  const used: [part: string, path: string, usage: string][] = [];
  const add = (part: string, one: Fact): unknown =>
    getOrMake(reads, part, () => new Set()).add(part === FOR_A_PART ? asToolsOwn(one) : one);
  for (const line of log.split('\n')) {
    const [kind = '', part = '', path = '', regex = ''] = line.split('\t');
    if (lists.has(kind)) lists.get(kind)?.add(part);
    else if (kind === 'child') announced.set(path, part);
    else if (kind === 'seen') seen.add(path);
    else if (kind === 'uses') loaded.push([part, path]);
    else if (kind === 'usage') used.push([part, path, regex]);
    else if (kind === 'wrote') written.add(path);
    else if (kind && !path.startsWith('/')) add(part, fact(kind as FactKind, path, regex));
    else if (kind && isWithin(path, root)) add(part, fact(kind as FactKind, relativeTo(root, path) || '.', regex));
  }
  for (const [token, part] of announced) if (!seen.has(token)) add(part, fact('all'));
  const usages = new Map<string, string[]>();
  // A part that has also read the module in some other way rests on all of it.
  for (const [part, path, usage] of used)
    if (!reads.get(part)?.has(fact('file', path))) getOrMake(usages, part, () => []).push(`${path}\t${usage}`);
  for (const [part, path] of loaded) add(part, fact('file', path));
  return {
    reads,
    usages,
    spared: listOf('spared'),
    found: listOf('found'),
    ran: listOf('ran'),
    passed: listOf('passed'),
    isWhole: listOf('whole').size > 0,
    namesTests: listOf('named').size > 0 && listOf('unnamed').size === 0,
    written,
    wasSeen: seen.size > 0,
  };
}

/** Enters each part that was spared as if it had run again, with what it read the last time. */
export function addSpared(observation: Observation, near: Map<string, NearPass>): void {
  const { reads, ran, passed, usages, spared } = observation;
  const earlier = new Set<Fact[]>();
  for (const [part, pass] of near) {
    if (!spared.has(part) || ran.has(part)) continue;
    reads.set(part, new Set(pass.facts));
    usages.set(part, pass.usages);
    for (const list of [ran, passed]) list.add(part);
    earlier.add(pass.shared);
  }
  for (const one of [...earlier].flat()) getOrMake(reads, SHARED, () => new Set()).add(one);
}

/** Every read, whoever made it. */
export function allReads({ reads }: Observation): Fact[] {
  return [...reads.values()].flatMap((facts) => [...facts]);
}

/** The reads that count for every part. `isTaken` says whether one that the tool made for a part's sake is that part's. */
export function sharedReads({ reads, ran }: Observation, isTaken: (one: Fact) => boolean): Fact[] {
  const isShared = (part: string): boolean => part === SHARED || !(ran.has(part) || part === DISCOVERY);
  return [...reads].flatMap(([part, facts]) =>
    isShared(part) ? [...facts].filter((one) => part !== FOR_A_PART || !isTaken(one)) : [],
  );
}
