import { extname } from 'node:path';
import { AppFiles } from '../coverage/app-files.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { fitsCommandLine } from '../model/check.js';
import { inDir, isWithin } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { Reach } from '../model/reach.js';
import { inScope } from '../model/scope.js';
import type { StepName } from '../model/traits.js';
import type { LoadGraph } from '../reach/load-graph.js';
import { isUnreadProse } from '../reach/prose.js';
import { RepoNames } from '../reach/repo-names.js';
import type { TestConventions } from '../stacks/stack.js';
import { loadingTests } from './loading-tests.js';
import type { AppWork, Selection, Step } from './selection.js';
import type { Untested } from './task.js';

/** The tests for some changed files. Paths are from the repo root. */
interface Pairing {
  tests: string[];
  /** Held to the coverage bar: the changed sources, and those whose tests changed. */
  sources: string[];
  /** Changed sources that no test is named for, with the test to add. */
  unmatched: Untested[];
  /** The changed files that `tests` answer for. */
  matched: Set<string>;
}

/** The step for some paths, or with none for the whole app. An empty list leaves it nothing to do. */
function stepOver(app: App, name: StepName, paths: string[] | undefined): Step[] {
  if (paths?.length === 0) return [];
  const fits = paths && fitsCommandLine(paths);
  return [{ name, paths: fits && app.traits[name].takesPaths ? paths : undefined }];
}

function pairByName(files: AppFiles, conventions: TestConventions, changed: string[], all: string[]): Pairing {
  const fromRoot = (path: string): string => inDir(files.app.dir, path);
  const allTests = all.filter((path) => conventions.isTest(path));
  const changedTests = new Set(changed.filter((path) => conventions.isTest(path)));
  const changedSources = changed.filter((path) => conventions.isSource(path));
  const testsOf = (source: string): string[] => conventions.testsFor(source, allTests);
  const isCheckedByChangedTest = (path: string): boolean =>
    conventions.isSource(path) &&
    testsOf(path).some((test) => changedTests.has(test) && !files.isIncoming(fromRoot(test)));
  const sources = new Set([...changedSources, ...(changedTests.size > 0 ? all.filter(isCheckedByChangedTest) : [])]);
  return {
    tests: [...changedTests, ...[...sources].flatMap(testsOf)].map(fromRoot),
    sources: [...sources].map(fromRoot),
    unmatched: changedSources
      .filter((source) => testsOf(source).length === 0)
      .map((source) => ({ path: fromRoot(source), suggestion: fromRoot(conventions.suggestTest(source, allTests)) })),
    matched: new Set([...changedTests, ...changedSources.filter((source) => testsOf(source).length > 0)].map(fromRoot)),
  };
}

function pairUp(files: AppFiles, present: string[], all: string[]): Pairing {
  const { stacks } = files;
  const inApp = present.map((path) => files.inApp(path));
  const allInApp = all.map((path) => files.inApp(path));
  const paired = stacks.map(({ tests, extensions, isMeasured, isTested }): Pairing => {
    if (tests) return pairByName(files, tests, inApp, allInApp);
    const code = present.filter((path) => extensions.includes(extname(path)));
    return {
      tests: code,
      sources: present.filter((path) => isMeasured?.(files.inApp(path))),
      unmatched: [],
      matched: new Set(code.filter((path) => isTested?.(files.inApp(path), allInApp) ?? true)),
    };
  });
  return {
    tests: [...new Set(paired.flatMap((one) => one.tests))],
    sources: paired.flatMap((one) => one.sources),
    unmatched: paired.flatMap((one) => one.unmatched),
    matched: new Set(paired.flatMap((one) => [...one.matched])),
  };
}

async function graphOf({ repo, project, view }: Workspace, app: App): Promise<LoadGraph> {
  const { loadGraphOf, ScannedFiles } = await import('../reach/scanner.js');
  const { tree, snapshot } = view;
  const scanned = new ScannedFiles(repo, tree, snapshot);
  const graph = await loadGraphOf(app, snapshot, new RepoNames(snapshot, tree, project.apps), scanned);
  scanned.save();
  return graph;
}

/** The tests that are named for the changed files or that load them. Undefined for the whole suite. */
async function pickTests(
  workspace: Workspace,
  { app, stacks }: AppFiles,
  present: string[],
  all: string[],
  { tests, matched }: Pairing,
): Promise<string[] | undefined> {
  const reach = workspace.view.reachOf(app.inputs) as Reach;
  const changed = present.filter((path) => matched.has(path) || !isUnreadProse(app.dir, reach, path));
  if (changed.length === 0) return tests;
  const conventions = stacks.flatMap((stack) => stack.tests ?? []);
  const graph = conventions.length > 0 ? await graphOf(workspace, app) : new Map();
  const found = conventions.map((one) => loadingTests(app.dir, one, graph, all, changed));
  // With no test known to load a file, any may be the one that does.
  if (!changed.every((path) => matched.has(path) || found.some((one) => one.isLoaded(path)))) return undefined;
  const picked = new Set(tests);
  for (const one of found) {
    if (one.picked.some((test) => !picked.has(test) && one.mayBeLeftOut(test))) return undefined;
    for (const test of one.picked) picked.add(test);
  }
  // Without paths it is the task that `bin/ci` runs, so that the two share its pass.
  const isWhole = found.length === stacks.length && found.every(({ suite }) => suite.every((test) => picked.has(test)));
  return isWhole ? undefined : [...picked];
}

async function changedWork(
  workspace: Workspace,
  app: App,
  selection: Selection,
  hasChangedNeed: boolean,
): Promise<AppWork> {
  const { view } = workspace;
  const { changed, force, all } = selection;
  const files = new AppFiles(workspace, app, view.snapshot);
  const own = changed.filter((path) => files.owns(path));
  const present = own.filter((path) => view.snapshot.get(path)?.mode.startsWith('100'));
  const isConfig = (path: string): boolean =>
    isWithin(path, app.scripts) || files.stacks.some((stack) => stack.isConfig(files.inApp(path)));
  const around = view.scopesOf(app.inputs);
  const isAround = (path: string): boolean => !files.owns(path) && around.some((scope) => inScope(scope, path));
  const isHelper = (path: string): boolean =>
    files.stacks.some(({ tests }) => tests?.isHelper(path) && !tests.isTest(path));
  const isSettings = (path: string): boolean => isConfig(path) && !isHelper(files.inApp(path));
  const affectsAll = (counts: typeof isConfig): boolean => force || all || own.some(counts) || changed.some(isAround);
  const hasDeletion = present.length < own.length;
  const sourceStep = (name: StepName): Step[] =>
    stepOver(
      app,
      name,
      affectsAll(isConfig) || (hasDeletion && !app.traits[name].judgesFilesAlone) ? undefined : present,
    );
  const steps = [...sourceStep('format'), ...sourceStep('lint')];

  const allOwn = present.length > 0 ? app.inputs.own.flatMap((scope) => view.snapshot.entries(scope)) : [];
  const paths = allOwn.map(({ path }) => path);
  const pairing = pairUp(files, present, paths);
  const needsSuite = affectsAll(isSettings) || hasDeletion || hasChangedNeed;
  const [test] = stepOver(
    app,
    'test',
    needsSuite ? undefined : await pickTests(workspace, files, present, paths, pairing),
  );
  const { sources, unmatched } = pairing;
  const mayWiden = app.coverage !== 'off' && test?.paths !== undefined;
  return { steps: test ? [...steps, test] : steps, sources, untested: unmatched, mayWiden };
}

/** The selection of `bin/changed`, which formats, lints and tests only what changed in each app. */
export function changedSelection(workspace: Workspace, given: Omit<Selection, 'phase'>): Selection {
  return { ...given, phase: 'changed', workIn: (...args) => changedWork(workspace, ...args) };
}

/** `bin/format`, `bin/lint` or `bin/test`, given paths from the repo root. */
export function workOnPaths(name: StepName, paths: string[]): Selection['workIn'] {
  return (app) => {
    const own = paths.filter((path) => app.inputs.own.some((scope) => inScope(scope, path)));
    const isWhole = own.length === 0 || own.some((path) => isWithin(app.dir, path));
    return { steps: stepOver(app, name, isWhole ? undefined : own) };
  };
}
