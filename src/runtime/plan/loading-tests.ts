import { getOrMake } from '../model/get-or-make.js';
import { inDir, relativeTo } from '../model/paths.js';
import type { LoadGraph } from '../reach/load-graph.js';
import type { TestConventions } from '../stacks/stack.js';

/** Stands for the test runner, which every test rests on. */
const RUNNER = '::';
/** A repo often keeps these out of its usual suite, and a runner that is given their paths runs them all the same. */
const SET_APART =
  /integration|e2e|(?:^|[/._-])(?:functional|acceptance|system|smoke|slow|live|manual|perf\w*|bench\w*)(?:[_-]tests?)?\/|^(?:docs?|examples?|scripts?|tools)\//;
const SUITE_SETTINGS =
  /^(?:package\.json|pyproject\.toml|setup\.cfg|(?:tox|pytest)\.ini|\.rspec|Rakefile|\.mocharc.*)$/;

/** Paths are from the repo root. */
interface LoadingTests {
  suite: string[];
  /** The tests that load a changed file. */
  picked: string[];
  /** Whether a test is known to load this very file. */
  isLoaded(path: string): boolean;
  /** Whether the app's test command may leave this test out. */
  mayBeLeftOut(test: string): boolean;
}

function isFolderNode(node: string): boolean {
  return node.includes('*');
}

function closure(starts: string[], next: (node: string) => string[] | undefined): Set<string> {
  const found = new Set(starts);
  for (const node of found) for (const other of next(node) ?? []) found.add(other);
  return found;
}

/** Adds to the graph what is loaded by convention, and follows it back from the changed files. `all` are the app's. */
export function loadingTests(
  dir: string,
  conventions: TestConventions,
  written: LoadGraph,
  all: string[],
  changed: string[],
): LoadingTests {
  const inApp = (path: string): string => relativeTo(dir, path);
  const unwritten: LoadGraph = new Map();
  const add = (from: string, to: string): number => getOrMake(unwritten, from, () => []).push(to);
  const loadsOf = (node: string): string[] => [...(written.get(node) ?? []), ...(unwritten.get(node) ?? [])];
  const exactLoadsOf = (node: string): string[] => (isFolderNode(node) ? [] : loadsOf(node));

  const imported = new Set(all.flatMap((path) => written.get(path) ?? []));
  const tests = all.filter((path) => conventions.isTest(inApp(path)));
  const suite = tests.filter((path) => !(conventions.isHelper(inApp(path)) && imported.has(path)));
  const [isInSuite, testsInApp] = [new Set(suite), tests.map(inApp)];
  for (const path of all) {
    for (const other of conventions.loadedWith?.(inApp(path)) ?? []) add(path, inDir(dir, other));
    for (const other of conventions.loadedBy?.(inApp(path)) ?? []) add(inDir(dir, other), path);
    if (!conventions.isSource(inApp(path))) continue;
    for (const test of conventions.testsFor(inApp(path), testsInApp)) add(inDir(dir, test), path);
  }
  const loadedByTests = closure(suite, exactLoadsOf);
  for (const path of all) {
    // A helper that no test asks for is loaded by the runner.
    const isStray = conventions.isHelper(inApp(path)) && !loadedByTests.has(path);
    if (isStray || conventions.setUp.test(inApp(path))) add(RUNNER, path);
  }
  for (const test of suite) add(test, RUNNER);

  const loaders: LoadGraph = new Map();
  for (const [from, loads] of [...written, ...unwritten]) {
    // The folders and tests in settings say what is run, measured or autoloaded.
    const isSettings = /\.config\.|config\/application\.rb$/.test(from);
    for (const to of loads) {
      if (!(isSettings && (isFolderNode(to) || isInSuite.has(to)))) getOrMake(loaders, to, () => []).push(from);
    }
  }
  const affected = closure(changed, (node) => loaders.get(node));
  const loaded = closure(suite, exactLoadsOf);
  const singlesOutTests = all
    .filter((path) => SUITE_SETTINGS.test(inApp(path)))
    .flatMap((path) => written.get(path) ?? [])
    .map((node) => (isFolderNode(node) ? loadsOf(node) : [node]).filter((path) => isInSuite.has(path)).length)
    .some((count) => count > 0 && count < suite.length);
  return {
    suite,
    picked: suite.filter((test) => affected.has(test)),
    isLoaded: (path) => loaded.has(path),
    mayBeLeftOut: (test) => singlesOutTests || SET_APART.test(inApp(test)),
  };
}
