import { posix } from 'node:path';
import { getOrMake } from '../../../runtime/model/get-or-make.js';
import { inDir, isWithin } from '../../../runtime/model/paths.js';
import type { StepName } from '../../../runtime/model/traits.js';
import { pythonFinder } from '../../../runtime/stacks/finders/python.js';
import { stringsAt } from '../../../runtime/stacks/manifest-values.js';
import { nativeCrates } from '../../../runtime/stacks/python.js';
import { LOCKFILES, membersOf, PYPROJECT, packageName } from '../../../runtime/stacks/python-workspace.js';
import { COMPILEALL_ARGS, compileall } from '../../../runtime/tools/python/compileall.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { onChangedFiles } from '../app-checks.js';
import type { DetectionContext, Detector, FileCommand, Setup } from '../detector.js';
import { excluding, leftOut } from '../left-out.js';
import { PythonApp } from './app.js';
import { type InstallCommands, installer } from './installer.js';
import { buildersToAdd } from './native-builds.js';
import { type SourceCommands, sourceTools } from './source-tools.js';
import { type TestValues, testRunner } from './test-runner.js';
import { type TypeCommands, typeCheckers } from './type-checkers.js';

/** Where files that are not meant to compile are kept. */
const SAMPLES = /(?:^|\/)(?:fixtures|testdata|test_data|tests?\/(?:data|cases|samples)|templates)\/|\{\{|\{%/;

interface PythonValues extends InstallCommands, SourceCommands, TypeCommands, TestValues {
  /** The way from the app to its workspace's root. Empty when that is the app's own folder. */
  root: string;
  nested: string[];
  compile: FileCommand;
}

function uncompilable(app: PythonApp): string[] {
  const ruff = app.config('ruff')?.table;
  const excluded = ['exclude', 'extend-exclude'].flatMap((key) => stringsAt(ruff, key));
  const folders = excluded.map((glob) => glob.replace(/^\.\/|\/\**$/g, ''));
  return leftOut(app.modules, (path) => !SAMPLES.test(path) && !folders.some((folder) => isWithin(path, folder)));
}

function toolsOf(app: PythonApp) {
  return { app, sources: sourceTools(app), build: typeCheckers(app), test: testRunner(app) };
}

type Tools = ReturnType<typeof toolsOf>;

const toolsChosen = new WeakMap<DetectionContext, Map<string, Tools>>();

/** Each member of a workspace asks for every other's, as one install serves them all. */
function toolsIn(dir: string, context: DetectionContext): Tools {
  const byFolder = toolsChosen.get(context) ?? new Map<string, Tools>();
  toolsChosen.set(context, byFolder);
  return getOrMake(byFolder, dir, () => toolsOf(new PythonApp(dir, context)));
}

function undeclaredTools({ root, context }: PythonApp): string[] {
  const apps = [root, ...membersOf(root, context.files)].filter((dir) => context.filesOf(dir).length > 0);
  return apps.flatMap((dir) => {
    const { sources, build, test } = toolsIn(dir, context);
    return [sources, build, test].flatMap(({ undeclared }) => undeclared);
  });
}

const PACKAGE_OF: Record<string, string> = {
  'sphinx-build': 'sphinx',
  poe: 'poethepoet',
  'lint-imports': 'import-linter',
};

function setUp(dir: string, context: DetectionContext): Setup<PythonValues> {
  const { app, sources, build, test } = toolsIn(dir, context);
  const builders = buildersToAdd(app);
  const [missing, undeclared] = [[...sources.missing, ...test.missing, ...builders], undeclaredTools(app)];
  const { values, additions } = installer(app, missing, undeclared);
  const packages = new Set([...app.declared, ...[...missing, ...undeclared].map(packageName)]);
  const compilesChanges = app.checks.defaultScope() !== 'all files';
  const steps: [StepName, (check: OwnCheck) => boolean][] = [
    ['format', sources.formats],
    ['lint', sources.standsFor],
    ['build', build.standsFor],
    ['test', test.standsFor],
  ];
  const lockfile = app.manager === 'pip' ? undefined : inDir(app.root, LOCKFILES[app.manager]);
  const isNative = nativeCrates(dir, context.files).length > 0;
  const why =
    lockfile && context.files.has(lockfile) ? `the repo has ${lockfile}` : `from ${inDir(app.root, PYPROJECT)}`;
  return {
    choices: [
      ...sources.choices,
      { step: 'build', tool: compileall.name, why: onChangedFiles('it comes with Python', compilesChanges) },
      ...build.choices,
      ...test.choices,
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
        onlyChanged: compilesChanges,
      },
      ...build.values,
      ...test.values,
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
    stepFor: (check) => steps.find(([, standsFor]) => standsFor(check))?.[0],
    installs: (program) => packages.has(PACKAGE_OF[program] ?? packageName(program)),
    notes: [
      ...[sources, build, test].flatMap(({ notes = [] }) => notes),
      ...(app.manager === 'poetry' ? ['each checkout gets its own .venv, which Poetry then uses too'] : []),
    ],
  };
}

export const python: Detector = { ...pythonFinder, setUp };
