import { getOrMake } from '../model/get-or-make.js';
import { isWithin, relativeTo } from '../model/paths.js';
import { DISCOVERY, type FactKind, FOR_A_PART, SHARED } from '../model/reads.js';
import { type Fact, fact } from './facts.js';

/** What one run of a step reported. */
export interface Observation {
  /** By part, or by what stands in place of one. */
  reads: Map<string, Set<Fact>>;
  found: Set<string>;
  ran: Set<string>;
  passed: Set<string>;
  /** Its parts are not isolated from each other. */
  isWhole: boolean;
  /** The runner takes only files with `TEST_WORD` in their names for tests. */
  namesTests: boolean;
  written: Set<string>;
  /** The observer was loaded. */
  wasSeen: boolean;
}

/** The kinds of line that have no path. */
const LISTS = ['found', 'ran', 'passed', 'whole', 'named', 'unnamed'] as const;

/** Reads the lines that a step has appended to `$SNUFF_READS`. */
export function parseObservation(log: string, root: string): Observation {
  const reads = new Map<string, Set<Fact>>();
  const lists = new Map(LISTS.map((kind) => [kind as string, new Set<string>()]));
  const listOf = (kind: (typeof LISTS)[number]): Set<string> => lists.get(kind) as Set<string>;
  const announced = new Map<string, string>();
  const seen = new Set<string>();
  const written = new Set<string>();
  const add = (part: string, one: Fact): unknown => getOrMake(reads, part, () => new Set()).add(one);
  for (const line of log.split('\n')) {
    const [kind = '', part = '', path = '', regex] = line.split('\t');
    if (lists.has(kind)) lists.get(kind)?.add(part);
    else if (kind === 'child') announced.set(path, part);
    else if (kind === 'seen') seen.add(path);
    else if (kind === 'wrote') written.add(path);
    else if (kind && !path.startsWith('/')) add(part, fact(kind as FactKind, path, regex));
    else if (kind && isWithin(path, root)) add(part, fact(kind as FactKind, relativeTo(root, path) || '.', regex));
  }
  for (const [token, part] of announced) if (!seen.has(token)) add(part, fact('all'));
  return {
    reads,
    found: listOf('found'),
    ran: listOf('ran'),
    passed: listOf('passed'),
    isWhole: listOf('whole').size > 0,
    namesTests: listOf('named').size > 0 && listOf('unnamed').size === 0,
    written,
    wasSeen: seen.size > 0,
  };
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
