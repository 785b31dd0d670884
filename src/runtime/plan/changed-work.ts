import { extname } from 'node:path';
import type { AppFiles } from '../coverage/app-files.js';
import { inDir, isWithin } from '../model/paths.js';
import { inScope } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import type { TestConventions } from '../stacks/stack.js';

/** Well under what any system allows a command line, even after a script makes each path absolute. */
const MOST_ARGUMENT_BYTES = 48_000;

/** `all` is the whole app; otherwise paths from the repo root. */
export type Extent = 'all' | string[];

/** What `bin/changed` has to do in one app. */
export interface ChangedWork {
  /** For format and lint. */
  files: Extent;
  tests: Extent;
  /** Held to the coverage bar: the changed sources, and those whose tests changed. */
  sources: string[];
  /** Changed sources that no test is named for, with the test to add. */
  unmatched: { path: string; suggestion: string }[];
}

export function fitting(paths: string[]): Extent {
  return paths.reduce((bytes, path) => bytes + Buffer.byteLength(path) + 1, 0) > MOST_ARGUMENT_BYTES ? 'all' : paths;
}

function pairUp(
  files: AppFiles,
  conventions: TestConventions,
  changed: string[],
  all: string[],
): Pick<ChangedWork, 'sources' | 'unmatched'> & { tests: string[] } {
  const allTests = all.filter((path) => conventions.isTest(path));
  const changedTests = new Set(changed.filter((path) => conventions.isTest(path)));
  const changedSources = changed.filter((path) => conventions.isSource(path));
  const testsOf = (source: string): string[] => conventions.testsFor(source, allTests);
  const isCheckedByChangedTest = (path: string): boolean =>
    conventions.isSource(path) && testsOf(path).some((test) => changedTests.has(test));
  const sources = new Set([...changedSources, ...(changedTests.size > 0 ? all.filter(isCheckedByChangedTest) : [])]);
  const fromRoot = (path: string): string => inDir(files.app.dir, path);
  return {
    tests: [...changedTests, ...[...sources].flatMap(testsOf)].map(fromRoot),
    sources: [...sources].map(fromRoot),
    unmatched: changedSources
      .filter((source) => testsOf(source).length === 0)
      .map((source) => ({ path: fromRoot(source), suggestion: fromRoot(conventions.suggestTest(source, allTests)) })),
  };
}

/** `around` is what the app reads outside itself, and `dependencyChanged` whether an app that it needs was selected. */
export function changedWork(
  files: AppFiles,
  changed: string[],
  around: Scope[],
  dependencyChanged: boolean,
): ChangedWork {
  const { app, stacks, snapshot } = files;
  const own = changed.filter((path) => files.owns(path));
  const present = own.filter((path) => snapshot.get(path)?.mode.startsWith('100'));
  const isConfig = (path: string): boolean =>
    isWithin(path, app.scripts) || stacks.some((stack) => stack.isConfig(files.inApp(path)));
  const widens =
    present.length < own.length ||
    own.some(isConfig) ||
    changed.some((path) => !files.owns(path) && around.some((scope) => inScope(scope, path)));

  const inApp = present.map((path) => files.inApp(path));
  const all = own.length > 0 ? app.inputs.own.flatMap((scope) => snapshot.entries(scope)) : [];
  const allInApp = all.map((entry) => files.inApp(entry.path));
  const paired = stacks.map(({ tests, extensions, isMeasured }) =>
    tests
      ? pairUp(files, tests, inApp, allInApp)
      : {
          tests: present.filter((path) => extensions.includes(extname(path))),
          sources: present.filter((path) => isMeasured?.(files.inApp(path))),
          unmatched: [],
        },
  );
  return {
    files: widens ? 'all' : fitting(present),
    tests: widens || dependencyChanged ? 'all' : fitting([...new Set(paired.flatMap((one) => one.tests))]),
    sources: paired.flatMap((one) => one.sources),
    unmatched: paired.flatMap((one) => one.unmatched),
  };
}
