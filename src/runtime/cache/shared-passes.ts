import type { Coverage } from '../model/pass.js';

/** All that leaves a machine about a pass: one line of JSON in the shared file. */
export interface SharedPass {
  check: string;
  /** The fingerprint, for which each of these steps has passed. */
  id: string;
  steps: string[];
  ambient: string;
  at: number;
  coverage?: Coverage;
  /** Set where `coverage` answers for only some sources: those. */
  measured?: string[];
  /** The steps that judge only changed files. Which files those were stays on the machine. */
  partial?: string[];
}

export const MOST_SHARED_BYTES = 16 << 20;
export const MOST_RECORD_BYTES = 2 << 20;
/** Well under what the store keeps, so that a pull cannot push out a machine's own records. */
const SHARED_PER_CHECK = 32;
const MOST_STEPS = 8;
const MOST_LINES = 100_000;
const CLOCK_SKEW_MS = 300_000;

const isDigest = (value: unknown): boolean => typeof value === 'string' && /^[\da-f]{16}$/.test(value);
const isStepName = (value: unknown): boolean => typeof value === 'string' && /^[\w-]{1,32}$/.test(value);
const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;

/** Undefined for anything but a well-formed record from the past. Fields that we do not know are dropped. */
function parseLine(line: string, now: number): SharedPass | undefined {
  if (line.length > MOST_RECORD_BYTES) return undefined;
  try {
    const { check, id, steps, ambient, at, coverage, measured, partial }: SharedPass = JSON.parse(line);
    const files = Object.entries(coverage ?? {}).map(
      ([path, { lines, uncoveredLines, branches, uncoveredBranches }]) =>
        [path, { lines, uncoveredLines, branches, uncoveredBranches }] as const,
    );
    const isSound =
      typeof check === 'string' &&
      [id, ambient].every(isDigest) &&
      steps.length <= MOST_STEPS &&
      steps.every(isStepName) &&
      (partial ?? []).every((step) => steps.includes(step)) &&
      (measured ?? []).every((path) => typeof path === 'string') &&
      isCount(at) &&
      at <= now + CLOCK_SKEW_MS &&
      (coverage === undefined || coverage.constructor === Object) &&
      files.every(([, file]) =>
        [[file.lines, file.branches], file.uncoveredLines, file.uncoveredBranches].every((list) => list.every(isCount)),
      );
    return isSound
      ? { check, id, steps, ambient, at, partial, measured, coverage: coverage && Object.fromEntries(files) }
      : undefined;
  } catch {
    return undefined;
  }
}

/** One record for each check and content, within the limits. Each check's newest come first, so those are kept. */
function bounded(passes: SharedPass[]): SharedPass[] {
  const byCheck = new Map<string, Set<string>>();
  const ranks: SharedPass[][] = [];
  for (const pass of passes.sort((a, b) => b.at - a.at)) {
    const ids = byCheck.get(pass.check) ?? new Set();
    if (ids.has(pass.id) || ids.size >= SHARED_PER_CHECK) continue;
    ranks[ids.size] ??= [];
    ranks[ids.size]?.push(pass);
    byCheck.set(pass.check, ids.add(pass.id));
  }
  return ranks.flat().slice(0, MOST_LINES);
}

export function decodeShared(text: string, now = Date.now()): SharedPass[] {
  return bounded(text.split('\n', MOST_LINES).flatMap((line) => parseLine(line, now) ?? []));
}

/** Sorted, so that the same records give the same bytes. */
export function encodeShared(passes: SharedPass[]): string {
  let room = MOST_SHARED_BYTES;
  const fits = (line: string): boolean => {
    room -= Buffer.byteLength(line);
    return room >= 0;
  };
  return bounded([...passes])
    .map((pass) => `${JSON.stringify(pass)}\n`)
    .filter(fits)
    .sort()
    .join('');
}
