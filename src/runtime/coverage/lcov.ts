import type { Coverage } from '../model/pass.js';

/** Whether each thing ran, by a key that starts with its line. */
type Hits = Map<string, boolean>;

interface Tally {
  lines: Hits;
  branches: Hits;
  functions: Hits;
  functionLines: Map<string, string>;
  /** Bun gives only the totals for functions. */
  totals: { FNF: number; FNH: number };
}

function note(hits: Hits, key: string, count: string | undefined): void {
  hits.set(key, hits.get(key) || Number(count) > 0);
}

function missed(hits: Hits): number[] {
  return [...hits].flatMap(([key, ran]) => (ran ? [] : [Number.parseInt(key, 10)])).sort((a, b) => a - b);
}

/** On macOS both Unicode forms name the same file, and a tool may report the one that git does not use. */
function spellings(path: string): string[] {
  return [...new Set([path, path.normalize('NFC'), path.normalize('NFD')])];
}

/** Reads an lcov report. A file may appear several times, once for each test process. */
export function parseLcov(report: string, pathOf: (reported: string) => string | undefined): Coverage {
  const tallies = new Map<string, Tally>();
  let tally: Tally | undefined;
  for (const [, kind, value = ''] of report.matchAll(/^(SF|DA|BRDA|FN|FNDA|FNF|FNH):(.*)$/gm)) {
    const [first = '', ...rest] = value.split(',');
    if (kind === 'SF') {
      const path = spellings(value)
        .map((spelling) => pathOf(spelling))
        .find((found) => found !== undefined);
      const empty = { lines: new Map(), branches: new Map(), functions: new Map(), functionLines: new Map() };
      tally = path === undefined ? undefined : (tallies.get(path) ?? { ...empty, totals: { FNF: 0, FNH: 0 } });
      if (path && tally) tallies.set(path, tally);
    } else if (!tally) continue;
    else if (kind === 'DA') note(tally.lines, first, rest[0]);
    else if (kind === 'BRDA') note(tally.branches, `${first},${rest.slice(0, -1)}`, rest.at(-1));
    else if (kind === 'FN') tally.functionLines.set(`${rest.at(-1)}`, first);
    else if (kind === 'FNDA') note(tally.functions, `${tally.functionLines.get(`${rest.at(-1)}`) ?? 0},${rest}`, first);
    else if (kind === 'FNF' || kind === 'FNH') tally.totals[kind] = Math.max(tally.totals[kind], Number(first));
  }
  for (const [path, measured] of tallies) {
    for (const spelling of spellings(path)) if (!tallies.has(spelling)) tallies.set(spelling, measured);
  }
  return Object.fromEntries(
    [...tallies].map(([path, { lines, branches, functions, totals }]) => {
      const paths = new Map([...branches, ...functions]);
      const unplaced = functions.size > 0 ? 0 : totals.FNF;
      const unplacedMisses = Array<number>(Math.max(0, unplaced - totals.FNH)).fill(0);
      const uncoveredBranches = [...unplacedMisses, ...missed(paths)];
      return [
        path,
        { lines: lines.size, uncoveredLines: missed(lines), branches: paths.size + unplaced, uncoveredBranches },
      ];
    }),
  );
}
