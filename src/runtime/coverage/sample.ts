import { fitsCommandLine } from '../model/check.js';
import type { Snapshot } from '../model/snapshot.js';
import type { AppFiles } from './app-files.js';

/** Measuring a larger share of the suite, and then running all of it, would save little. */
const LARGEST_SHARE = 1 / 3;

/**
 * The sample of a suite that most likely covers some sources: the tests that are named for them, and those that have
 * changed since `base`. Returns the test files outside it, from the app's folder. Undefined when it is not worth a run.
 */
export function testsOutsideSample(files: AppFiles, sources: string[], base: Snapshot): string[] | undefined {
  const { app, snapshot, stacks } = files;
  const entries = app.inputs.own
    .flatMap((scope) => snapshot.entries(scope))
    .filter(({ path }) => stacks.some(({ tests }) => tests?.isTest(files.inApp(path))));
  const suite = entries.map(({ path }) => files.inApp(path));
  const sample = new Set([
    ...sources.flatMap((source) => files.conventionsFor(source)?.testsFor(files.inApp(source), suite) ?? []),
    ...entries.flatMap(({ path, id }) => (base.get(path)?.id === id ? [] : files.inApp(path))),
  ]);
  const others = suite.filter((test) => !sample.has(test));
  return sample.size > 0 && sample.size <= suite.length * LARGEST_SHARE && fitsCommandLine(others) ? others : undefined;
}
