import { posix } from 'node:path';
import { inDir, isWithin } from '../../../runtime/model/paths.js';
import { pythonFinder } from '../../../runtime/stacks/finders/python.js';
import { stringsAt } from '../../../runtime/stacks/manifest-values.js';
import { nativeCrates } from '../../../runtime/stacks/python.js';
import { LOCKFILES, PYPROJECT } from '../../../runtime/stacks/python-workspace.js';
import { COMPILEALL_ARGS } from '../../../runtime/tools/python/compileall.js';
import type { DetectionContext, Detector, FileCommand, Setup } from '../detector.js';
import { excluding, leftOut } from '../left-out.js';
import { PythonApp } from './app.js';
import { type InstallCommands, installer } from './installer.js';
import { buildersToAdd } from './native-builds.js';
import { type SourceCommands, sourceTools } from './source-tools.js';
import { testRunner } from './test-runner.js';
import { typeCheckers } from './type-checkers.js';

/** Where files that are not meant to compile are kept. */
const SAMPLES = /(?:^|\/)(?:fixtures|testdata|test_data|tests?\/(?:data|cases|samples)|templates)\/|\{\{|\{%/;

interface PythonValues extends InstallCommands, SourceCommands {
  /** The way from the app to its workspace's root. Empty when that is the app's own folder. */
  root: string;
  nested: string[];
  compile: FileCommand;
  typeChecks: string[][];
  test: string[];
}

function uncompilable(app: PythonApp): string[] {
  const ruff = app.config('ruff')?.table;
  const excluded = ['exclude', 'extend-exclude'].flatMap((key) => stringsAt(ruff, key));
  const folders = excluded.map((glob) => glob.replace(/^\.\/|\/\**$/g, ''));
  return leftOut(app.modules, (path) => !SAMPLES.test(path) && !folders.some((folder) => isWithin(path, folder)));
}

function setUp(dir: string, context: DetectionContext): Setup<PythonValues> {
  const app = new PythonApp(dir, context);
  const sources = sourceTools(app);
  const build = typeCheckers(app);
  const test = testRunner(app);
  const builders = buildersToAdd(app);
  const { values, additions } = installer(app, [...sources.missing, ...test.missing, ...builders]);
  const lockfile = app.manager === 'pip' ? undefined : inDir(app.root, LOCKFILES[app.manager]);
  const isNative = nativeCrates(dir, context.files).length > 0;
  const why =
    lockfile && context.files.has(lockfile) ? `the repo has ${lockfile}` : `from ${inDir(app.root, PYPROJECT)}`;
  return {
    choices: [
      ...[sources, build, test].flatMap(({ choices }) => choices),
      ...builders.map((tool) => ({
        step: 'build' as const,
        tool,
        why: 'rebuilds are slow without it, so it is added',
      })),
      { step: 'dependencies', tool: app.manager, why: lockfile ? why : 'the app names no other package manager' },
    ],
    values: {
      ...values,
      ...sources.values,
      root: posix.relative(`/${dir}`, `/${app.root}`),
      nested: context.nestedIn(dir),
      compile: {
        patterns: ['*.py', ...uncompilable(app).map(excluding)],
        argv: [app.installed('python'), ...COMPILEALL_ARGS],
        onlyChanged: false,
      },
      typeChecks: build.values,
      test: test.values,
    },
    library: ['python.sh', ...(values.rebuild ? ['rust.sh'] : [])],
    additions,
    configFiles: sources.configFiles,
    leavesBehind: [
      '__pycache__/',
      ...(app.root === dir ? ['.venv/'] : []),
      ...(/setuptools/.test(app.text(PYPROJECT)) || app.paths.includes('setup.py') ? ['*.egg-info/', '/build/'] : []),
      ...(app.manager === 'pdm' ? ['.pdm-python', '.pdm-build/'] : []),
      ...(test.leavesBehind ?? []),
      ...(app.declared.has('hypothesis') ? ['.hypothesis/'] : []),
      ...(isNative ? ['*.so', 'target/'] : []),
    ],
    coverage: test.coverage,
    untested: test.untested,
    notes: [
      ...[sources, build, test].flatMap(({ notes = [] }) => notes),
      ...(app.manager === 'poetry' ? ['each checkout gets its own .venv, which Poetry then uses too'] : []),
    ],
  };
}

export const python: Detector = { ...pythonFinder, setUp };
