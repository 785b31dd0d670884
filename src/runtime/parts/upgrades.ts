// Carries passes over a new version of an installed package, for the parts that never came near it.
import type { Slice } from '../lockfiles/slicer.js';
import { getOrMake } from '../model/get-or-make.js';
import { tryRead } from '../state/disk.js';
import { type Fact, pathOfFact } from './facts.js';
import type { Installed } from './installed.js';
import type { PartsRun } from './store.js';

/** With every package that depends on one of them, which it may load in native code. */
export function upgradedPackages(before: Installed, now: Installed, slices: Slice[]): Set<string> {
  const dependents = new Map<string, string[]>();
  for (const slice of slices)
    for (const [dependent, name] of slice.edges()) getOrMake(dependents, name, () => []).push(dependent);
  const names = new Set(Object.keys(now.packages).filter((name) => now.packages[name] !== before.packages[name]));
  for (const name of names) for (const dependent of dependents.get(name) ?? []) names.add(dependent);
  return names;
}

/**
 * The runs, with a value that never holds for each fact about one of these packages. A file that names one counts too:
 * an import has to be found even if it is mocked or never run.
 */
export function withoutPassesOn(names: Set<string>, runs: PartsRun[], root: string): PartsRun[] {
  const namesOne = (path: string): boolean =>
    [...(tryRead(`${root}/${path}`) ?? '').matchAll(/(?<=["'`])(?:@[\w.-]+\/)?[\w.-]+(?=["'`/?])/g)].some(([name]) =>
      names.has(name),
    );
  const known = new Map<Fact, boolean>();
  const isTouched = (one: Fact): boolean =>
    getOrMake(known, one, () =>
      one.startsWith('package\t')
        ? names.has(pathOfFact(one))
        : /^(?:file|text)\t/.test(one) && namesOne(pathOfFact(one)),
    );
  return runs.map((run) => ({
    ...run,
    facts: run.facts.map(([one, value]) => [one, isTouched(one) ? 'upgraded' : value]),
  }));
}
