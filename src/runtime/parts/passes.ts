import { getOrMake } from '../model/get-or-make.js';
import type { Coverage } from '../model/pass.js';
import { type Fact, fact, hasSameNamesakes, pathOfFact } from './facts.js';
import type { PartsRun } from './store.js';

/** The one part of a suite whose files are not isolated from each other. */
export const WHOLE_SUITE = '*';
/** Beside those that some part's pass now comes from. They answer for a revert or another branch. */
const SPARE_RUNS = 12;

/** A pass that would hold but for edits of modules, which may lie outside what the part used of them. */
export interface NearPass {
  shared: Fact[];
  facts: Fact[];
  usages: string[];
  /** Those of `usages` whose modules were edited. */
  edited: string[];
}

/** What the stored runs of a step say about one content. */
export class PartPasses {
  /** For each part with a pass, the runs that it holds in, newest first. */
  readonly holders = new Map<string, PartsRun[]>();
  /** The newest record of the step that holds, and all of whose parts have a pass. */
  readonly step: PartsRun['step'];
  private loaders: Map<string, string[]> | undefined;

  constructor(
    readonly runs: PartsRun[],
    private readonly lookUp: (one: Fact) => string,
  ) {
    for (const run of runs.filter((one) => this.hold(one, one.shared))) {
      for (const [part, facts] of run.parts)
        if (this.hold(run, facts)) getOrMake(this.holders, part, () => []).push(run);
    }
    const answers = ({ step }: PartsRun, index: number): boolean =>
      !!step?.parts.every((part) => this.holders.has(part)) && this.hold(runs[index] as PartsRun, step.facts);
    this.step = runs.find(answers)?.step;
  }

  private hold({ facts }: PartsRun, positions: number[]): boolean {
    return positions.every((at) => {
      const [one, value] = facts[at] as [Fact, string];
      return this.lookUp(one) === value;
    });
  }

  /** For the parts that have no pass, each from its newest run that comes close. */
  nearPasses(): Map<string, NearPass> {
    const near = new Map<string, NearPass>();
    for (const run of this.runs.filter((one) => one.usages.length > 0 && this.hold(one, one.shared))) {
      const entryAt = (at: number): [Fact, string] => run.facts[at] as [Fact, string];
      const shared = run.shared.map((at) => entryAt(at)[0]);
      for (const [part, positions, used = []] of run.parts) {
        if (this.holders.has(part) || near.has(part)) continue;
        const usages = used.map((at) => run.usages[at] as string);
        const usageOf = new Map(usages.map((usage) => [fact('file', usage.split('\t', 1)[0]), usage]));
        const edited = positions
          .map(entryAt)
          .filter(([one, value]) => this.lookUp(one) !== value)
          .map(([one, value]) => (hasSameNamesakes(value, this.lookUp(one)) ? usageOf.get(one) : undefined));
        if (edited.every((usage) => usage !== undefined))
          near.set(part, { shared, facts: positions.map((at) => entryAt(at)[0]), usages, edited });
      }
    }
    return near;
  }

  /** The parts that the step had when it last passed as a whole. */
  lastParts(): string[] | undefined {
    return this.runs.find(({ step }) => step)?.step?.parts;
  }

  /** By each part's pass or, where it has none, by its latest. The key `''` has those that may load anything. */
  private findLoaders(): Map<string, string[]> {
    const loaders = new Map<string, string[]>();
    const known = new Set<string>();
    const present = this.lastParts();
    const isPresent = present && new Set(present);
    for (const run of this.runs) {
      const isOpaque = (at: number): boolean => run.facts[at]?.[0] === fact('all');
      for (const [part, facts] of run.parts) {
        const holder = this.holders.get(part)?.[0];
        if (known.has(part) || (holder ? holder !== run : isPresent?.has(part) === false)) continue;
        known.add(part);
        const loadsAll = part === WHOLE_SUITE || run.shared.some(isOpaque) || facts.some(isOpaque);
        const read = facts.map((at) => run.facts[at]?.[0] as Fact).filter((one) => one.startsWith('file\t'));
        for (const path of loadsAll ? [''] : read.map(pathOfFact)) getOrMake(loaders, path, () => []).push(part);
      }
    }
    return loaders;
  }

  loadersOf(source: string): string[] {
    this.loaders ??= this.findLoaders();
    return [...(this.loaders.get(source) ?? []), ...(this.loaders.get('') ?? [])];
  }

  /**
   * The sources whose coverage is known, with that of those in a report. Reports cannot be added up branch by branch,
   * so a source's comes from one run in which all the parts that load it ran.
   */
  coverage(): { measured: Set<string>; coverage: Coverage } {
    const measured = new Set<string>();
    const coverage: Coverage = {};
    for (const run of this.runs) {
      for (const [source, id, count, file] of run.coverage ?? []) {
        if (measured.has(source) || this.lookUp(fact('text', source)) !== id) continue;
        const loaders = this.loadersOf(source);
        if (loaders.length !== count || !loaders.every((part) => this.holders.get(part)?.includes(run))) continue;
        measured.add(source);
        if (file) coverage[source] = file;
      }
    }
    return { measured, coverage };
  }

  /** The runs without the passes that a failure of these parts contradicts. */
  without(failed: Set<string>): PartsRun[] {
    return this.runs.map((run) => ({
      ...run,
      parts: run.parts
        .filter(([part]) => !failed.has(part) || !this.holders.get(part)?.includes(run))
        .map(([part, facts, usages]) => (failed.has(part) ? [part, facts] : [part, facts, usages ?? []])),
      step: run.step && this.hold(run, run.step.facts) && failed.size === 0 ? undefined : run.step,
    }));
  }

  worthKeeping(): PartsRun[] {
    const inUse = new Set([...this.holders.values()].map(([newest]) => newest));
    return this.runs.filter((run, index) => index < SPARE_RUNS || inUse.has(run));
  }
}

/** Builds a run, in which each fact is spelled once. */
export class RunBuilder {
  readonly run: PartsRun = { facts: [], shared: [], parts: [], usages: [] };
  private readonly positions = new Map<Fact, number>();
  private readonly usages = new Map<string, number>();

  constructor(private readonly lookUp: (one: Fact) => string) {}

  usagePositionsOf(usages: string[] = []): number[] {
    return usages.map((usage) => getOrMake(this.usages, usage, () => this.run.usages.push(usage) - 1));
  }

  positionsOf(facts: Iterable<Fact>): number[] {
    return [...new Set(facts)].map((one) =>
      getOrMake(this.positions, one, () => this.run.facts.push([one, this.lookUp(one)]) - 1),
    );
  }
}
