import type { Coverage } from '../model/pass.js';
import { withinAny } from '../model/paths.js';
import { DISCOVERY, moduleNameOf, TEST_WORD } from '../model/reads.js';
import type { Traits } from '../model/traits.js';
import { asToolsOwn, type Fact, type Facts, fact, pathOfFact } from './facts.js';
import { installedFor } from './installed.js';
import { allReads, type Observation, sharedReads } from './observation.js';
import { type NearPass, PartPasses, RunBuilder, WHOLE_SUITE } from './passes.js';
import type { PartsRun, PartsStore } from './store.js';
import type { Surroundings } from './surroundings.js';
import { upgradedPackages, withoutPassesOn } from './upgrades.js';

const IS_ON_DISK = /^(?:file|exists|list)\t/;
const BUILT_TESTS = fact('built tests');

/** One run of a step, when it has ended. */
export interface Ended {
  observation: Observation;
  hasPassed: boolean;
  /** The files that it was limited to. */
  paths?: string[];
  /** The cache key under which its outputs are kept. */
  key: string;
  /** The folders that it makes, which are not among its inputs. */
  outputs?: string[];
  /** The sources whose coverage was asked for, and the report. */
  measured?: [sources: string[], Coverage];
}

/** What a run would prove if it passed. */
interface Claims {
  shared: Fact[];
  parts: Map<string, Fact[]>;
  /** What decides which parts there are, and those parts. */
  step?: [Fact[], string[]];
}

/** The passes of the parts of one step of one app: its files, its test files or its packages. */
export class StepParts {
  passes: PartPasses;
  private readonly lookUp = (one: Fact): string => this.facts.lookUp(one);

  constructor(
    private readonly traits: Traits,
    private readonly surroundings: Surroundings,
    private readonly facts: Facts,
    private readonly store: PartsStore,
  ) {
    this.passes = new PartPasses(store.read(), this.lookUp);
  }

  /** Under settings that are new, takes over the passes of the last ones if only versions of packages have changed. */
  async carryOver(): Promise<void> {
    const { traits, store, surroundings } = this;
    if (this.passes.runs.length > 0 || !traits.isObserved || traits.hasUnobservedTool) return;
    const [now, slices = []] = (await installedFor(surroundings)) ?? [];
    const [before, runs = []] = (now && store.readLatest()) ?? [];
    store.installed = now;
    if (!now || before?.frame !== now.frame) return;
    const upgraded = upgradedPackages(before, now, slices);
    this.passes = new PartPasses(withoutPassesOn(upgraded, runs, surroundings.view.repo.root), this.lookUp);
    this.save();
  }

  /** The app's plain files, under these paths if there are any. */
  filesIn(paths: string[] | undefined): string[] {
    const files = this.surroundings.own.files.flatMap(({ path, mode }) => (mode.startsWith('100') ? path : []));
    return paths ? files.filter(withinAny(paths)) : files;
  }

  /** A runner whose last test file is gone has to fail, which it does not when we leave files out. */
  private hasLostTests(): boolean {
    const present = this.passes.lastParts() ?? [];
    return present.some((part) => !this.lookUp(fact('exists', part)));
  }

  /** The parts that need not run, and those that may not, where the coverage of `sources` has to be known afterwards. */
  toLeaveOut(sources: string[]): [passed: string[], near: Map<string, NearPass>] {
    const { passes } = this;
    if (this.traits.hasSeveralRunners) return [this.hasLostTests() ? [] : [...passes.holders.keys()], new Map()];
    const { measured } = passes.coverage();
    const parts = new Set(passes.holders.keys());
    const near = passes.nearPasses();
    // A test that is new or edited most likely loads the source that it is named for.
    const isUnchecked = (path: string): boolean => TEST_WORD.test(path) && !parts.has(path);
    const named = new Set(this.filesIn(undefined).filter(isUnchecked).map(moduleNameOf));
    for (const source of sources) {
      if (measured.has(source) && !named.has(moduleNameOf(source))) continue;
      for (const part of passes.loadersOf(source)) for (const list of [parts, near]) list.delete(part);
    }
    return [[...parts], near];
  }

  private claimsOfFiles({ observation, paths }: Ended): Claims {
    const own = new Set(this.filesIn(undefined));
    const isTaken = (one: Fact): boolean => !one.startsWith('file\t') || own.has(pathOfFact(one));
    const read = new Set(allReads(observation));
    // Under node_modules, only the package is noted.
    const wasRead = (path: string): boolean =>
      [fact('file', path), fact('manifest', path)].some((one) => read.has(one)) || path.includes('node_modules/');
    const seesAll = this.traits.isObserved && !this.traits.hasUnobservedTool && [...own].some(wasRead);
    // A tool that passed over a file without opening it, as ESLint does with Markdown, went by its path.
    const factsOf = (path: string): Fact[] => (seesAll && !wasRead(path) ? [] : [fact('text', path)]);
    return {
      shared: [...sharedReads(observation, isTaken), ...(this.traits.readsNames ? [fact('names')] : [])],
      parts: new Map(this.filesIn(paths).map((path) => [path, factsOf(path)])),
    };
  }

  /** The search for test files also goes through the app's outputs. Only what could be a test counts there. */
  private withoutSearchOfOutputs(observation: Observation): Observation {
    if (!observation.namesTests) return observation;
    const isOutput = withinAny(this.facts.outputs().roots);
    const search = [...(observation.reads.get(DISCOVERY) ?? [])].filter((one) => !isOutput(pathOfFact(one)));
    return { ...observation, reads: new Map(observation.reads).set(DISCOVERY, new Set([...search, BUILT_TESTS])) };
  }

  isApartFromOutputs(observation: Observation): boolean {
    const { facts } = this;
    facts.forget();
    const { roots, unclear } = facts.outputs();
    const isOutput = withinAny(roots);
    const mayBeOutput = (one: Fact): boolean =>
      one === fact('all') || (IS_ON_DISK.test(one) && isOutput(pathOfFact(one)));
    const looksBuilt = (path: string): boolean =>
      !facts.isLitter(path) && this.surroundings.view.checkout.isIgnored(path);
    return (
      observation.wasSeen &&
      Object.keys(unclear).length === 0 &&
      !(observation.namesTests && facts.lookUp(BUILT_TESTS)) &&
      !allReads(this.withoutSearchOfOutputs(observation)).some(mayBeOutput) &&
      ![...observation.written].some(looksBuilt)
    );
  }

  lookAgain(): PartPasses {
    this.facts.forget();
    this.passes = new PartPasses(this.passes.runs, this.lookUp);
    return this.passes;
  }

  private claimsOfSuite({ observation: whole, paths }: Ended): Claims {
    const observation = this.withoutSearchOfOutputs(whole);
    const { reads, found, ran, isWhole } = observation;
    const names = fact('names');
    if (isWhole || found.size === 0) {
      const parts = new Map(paths ? [] : [[WHOLE_SUITE, [...allReads(observation), names]]]);
      return { shared: [], parts, step: [[], [WHOLE_SUITE]] };
    }
    const readsOf = (part: string): Fact[] => [...(reads.get(part) ?? [])];
    // Where we did not even see a test file loaded, we saw nothing.
    const isUnseen = (part: string): boolean =>
      this.traits.parts === 'tests' && !reads.get(part)?.has(fact('file', part));
    const parts = new Map([...ran].map((part) => [part, isUnseen(part) ? [fact('all')] : readsOf(part)]));
    const taken = new Set([...[...parts.values()].flat(), ...[...found].map((part) => fact('file', part))]);
    const shared = sharedReads(observation, (one) => taken.has(one));
    const discovery = readsOf(DISCOVERY).filter((one) => one !== fact('all'));
    const isGenerated = (part: string): boolean => this.surroundings.view.checkout.isIgnored(part);
    const listed = [...found].some(isGenerated) ? fact('all') : names;
    return { shared, parts, step: [[...shared, ...discovery, listed], [...found]] };
  }

  private claimsOf(ended: Ended): Claims {
    if (this.traits.parts === 'files') return this.claimsOfFiles(ended);
    if (this.traits.parts) return this.claimsOfSuite(ended);
    const { isObserved, neverReads } = this.traits;
    const claim = (reads: Fact[]): Claims => ({ shared: [], parts: new Map(), step: [reads, []] });
    if (!neverReads) return claim(allReads(ended.observation));
    // Among the tools that we observe only tsc has this trait, and it loads no plugins.
    return claim(isObserved ? allReads(ended.observation).map(asToolsOwn) : [fact(`all but ${neverReads}`)]);
  }

  private runOf(
    { shared, parts, step }: Claims,
    { observation, hasPassed, paths, key, outputs = [] }: Ended,
  ): PartsRun {
    const builder = new RunBuilder(this.lookUp);
    const isOutput = withinAny(outputs);
    const isInput = (one: Fact): boolean =>
      !IS_ON_DISK.test(one) || !(isOutput(pathOfFact(one)) || this.facts.isLitter(pathOfFact(one)));
    const positionsOf = (facts: Fact[]): number[] => builder.positionsOf(facts.filter(isInput));
    return Object.assign(builder.run, {
      shared: positionsOf(shared),
      parts: [...parts].map(([part, facts]) => [
        part,
        positionsOf(facts),
        builder.usagePositionsOf(observation.usages.get(part)),
      ]),
      step: step && hasPassed && !paths ? { facts: positionsOf(step[0]), parts: step[1], key } : undefined,
    });
  }

  /** Adds what the run has shown to `passes`. Nothing is stored until `save`. */
  take(ended: Ended): void {
    const { observation, hasPassed, measured } = ended;
    this.facts.forget();
    const claims = this.claimsOf(ended);
    const failed = new Set([...claims.parts.keys()].filter((part) => !hasPassed && !observation.passed.has(part)));
    // A failure that no part owns may be any part's.
    if (!hasPassed && failed.size === 0) for (const part of claims.parts.keys()) failed.add(part);
    for (const part of failed) claims.parts.delete(part);
    const earlier = hasPassed ? this.passes.runs : this.passes.without(failed);
    const isBlind = this.traits.isObserved && !observation.wasSeen && this.traits.parts !== 'files';
    if (this.traits.isObserved && !observation.wasSeen) claims.shared.push(fact('all'));
    const run = this.runOf(claims, ended);
    this.passes = new PartPasses(isBlind ? earlier : [run, ...earlier], this.lookUp);
    if (!measured || !hasPassed) return;
    const [sources, report] = measured;
    run.coverage = sources.map((source) => {
      const loaders = this.passes.loadersOf(source).filter((part) => claims.parts.has(part));
      return [source, this.lookUp(fact('text', source)), loaders.length, report[source]];
    });
  }

  save(): void {
    this.store.write(this.passes.worthKeeping());
  }
}
