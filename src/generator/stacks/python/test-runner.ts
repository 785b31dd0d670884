import ignore from 'ignore';
import { foldersAbove, inDir, isWithin, nameOf, ROOT } from '../../../runtime/model/paths.js';
import { pythonTests } from '../../../runtime/stacks/python-tests.js';
import { LOCKFILES } from '../../../runtime/stacks/python-workspace.js';
import type { Setup } from '../detector.js';
import { type Part, type PythonApp, settingOf } from './app.js';
import { ownTestCommand, pytestSetting, type Runner, runsTestsOf, type TestCommand } from './test-calls.js';

/** What a test looks at that coverage's tracer changes. */
const MINDS_TRACING = /RecursionError|setrecursionlimit|[gs]ettrace|getrefcount/;
/** The first releases that write lcov. */
const FIRST_WITH_LCOV = { coverage: '6.3', 'pytest-cov': '4.0' };

export interface TestValues {
  /** The arguments of the library's `python_test`. */
  test: string[];
  testVariables: string[];
}

/** For an app whose checks run no tests. `isOurs` means that nothing in the repo asks for this runner. */
function usualRunner(app: PythonApp, tests: string[]): { runner?: Runner; why: string; isOurs?: boolean } {
  if ([...app.declared].some((name) => /^pytest(-|$)/.test(name))) {
    return { runner: 'pytest', why: 'the app depends on it' };
  }
  if (app.config('pytest')) return { runner: 'pytest', why: 'the repo configures it' };
  const texts = tests.map((test) => app.text(test));
  const needsPytest = texts.some((text) => /^(?:async )?def test|^(?:import|from) pytest|^class Test\w*:/m.test(text));
  if (app.text('manage.py').includes('django')) return { runner: 'django', why: 'the app has a manage.py' };
  if (!needsPytest && isDiscoverable(app, tests) && texts.some((text) => /\bTestCase\b/.test(text))) {
    return { runner: 'unittest', why: 'the tests are written for it' };
  }
  if (app.context.mayAddTools && app.checks.defaultScope() !== 'nothing')
    return { runner: 'pytest', why: 'the app has no test runner, so it is added', isOurs: true };
  if (tests.length > 0) return { runner: 'pytest', why: 'the tests need it' };
  return { why: 'the app has no tests and no runner' };
}

function lockedTooOld(app: PythonApp, name: keyof typeof FIRST_WITH_LCOV): boolean {
  const lock = app.manager === 'pip' ? '' : app.context.files.text(inDir(app.root, LOCKFILES[app.manager]));
  const version = new RegExp(`^name = "${name}"\\nversion = "(.*)"`, 'm').exec(lock ?? '')?.[1];
  return version !== undefined && version.localeCompare(FIRST_WITH_LCOV[name], 'en', { numeric: true }) < 0;
}

/** Where unittest must start to find the tests: it enters only folders that are packages. */
function suiteFolder(app: PythonApp, tests: string[]): string[] {
  const folder = tests.map((test) => /^tests?(?=\/)/.exec(test)?.[0]).find(Boolean);
  return folder && !app.paths.includes(`${folder}/__init__.py`) ? [folder] : [];
}

/** Whether unittest would find every test. It passes over the others without a word. */
function isDiscoverable(app: PythonApp, tests: string[]): boolean {
  const start = suiteFolder(app, tests)[0] ?? ROOT;
  const isEntered = (folder: string): boolean => isWithin(start, folder) || app.paths.includes(`${folder}/__init__.py`);
  return tests.every(
    (test) => isWithin(test, start) && nameOf(test).startsWith('test') && foldersAbove(test).every(isEntered),
  );
}

/** The sources that coverage is told to omit. They would be missing from its report, which counts as 0%. */
function omitted(app: PythonApp): string[] {
  const globs = ['run.omit', 'report.omit'].flatMap(
    (key) => settingOf(app.config('coverage'), key)?.match(/[^\s,]+/g) ?? [],
  );
  // There, a star at either end crosses folders, and a pattern with no slash is for any folder.
  const patterns = [...new Set(globs)].map((glob) =>
    glob.replace(/^\.\//, '/').replace(/^\*\//, '**/').replace(/\/\*$/, '/**'),
  );
  const sources = app.modules.filter(pythonTests.isSource);
  return patterns.filter((pattern) => ignore().add(pattern).filter(sources).length < sources.length);
}

export function testRunner(app: PythonApp): Part<TestValues> & Pick<Setup, 'coverage' | 'untested' | 'leavesBehind'> {
  const tests = app.modules.filter(pythonTests.isTest);
  const own = ownTestCommand(app);
  const { runner, why, isOurs } = own
    ? { runner: own.runner, why: `${own.source} runs it`, isOurs: false }
    : usualRunner(app, tests);
  const { options = [], variables = [] } = own ?? {};
  const suite = own?.suite.length ? own.suite : runner === 'unittest' ? suiteFolder(app, tests) : [];
  const command: TestCommand | undefined = runner && { runner, options, suite, variables };
  const isPytest = runner === 'pytest';
  const addopts = [pytestSetting(app, 'addopts'), ...options].join(' ');
  // Only the plugin follows the workers of pytest-xdist.
  const needsPlugin = !app.declared.has('coverage') || /(^|[\s,])(-n|--numprocesses)/.test(addopts);
  const meter = isPytest && (app.declared.has('pytest-cov') || needsPlugin) ? 'pytest-cov' : 'coverage';
  const unmeasured =
    !runner || (!app.declared.has(meter) && !app.context.mayAddTools)
      ? `the app does not have ${meter}`
      : lockedTooOld(app, meter) || lockedTooOld(app, 'coverage')
        ? `its ${meter} is too old to write lcov`
        : undefined;
  const settings = app.config('coverage');
  const lacking = isPytest && ![...app.declared].some((name) => /^pytest(-|$)/.test(name)) ? ['pytest'] : [];
  const lacksMeter = !unmeasured && !app.declared.has(meter);
  const unloaded = own?.strayPlugins.flatMap((name) => ['-p', `no:${name}`]) ?? [];
  const testSettings = [
    ...(unmeasured ? [] : ['--meter', meter]),
    ...(!unmeasured && tests.some((test) => MINDS_TRACING.test(app.text(test))) ? ['--recheck'] : []),
    ...suite.flatMap((path) => ['--suite', path]),
  ];
  return {
    values: {
      test: runner
        ? [...testSettings, runner, ...(runner === 'django' ? ['--noinput'] : []), ...options, ...unloaded]
        : [],
      testVariables: variables,
    },
    leavesBehind: isPytest && /--cov\b/.test(addopts) ? ['.coverage', 'coverage.xml', 'htmlcov/'] : [],
    choices: [
      { step: 'test', tool: runner ?? 'nothing', why },
      ...(lacksMeter ? [{ step: 'test' as const, tool: meter, why: 'nothing measures coverage, so it is added' }] : []),
    ],
    missing: [...(isOurs ? lacking : []), ...(lacksMeter ? [meter] : [])],
    undeclared: isOurs ? [] : lacking,
    standsFor: (check) => command !== undefined && runsTestsOf(app, command, check),
    coverage: unmeasured ? { bar: 'off', why: unmeasured } : undefined,
    untested: omitted(app),
    notes: settingOf(settings, 'report.fail_under')
      ? ['the threshold is coverage: in snuff.yaml, on changed sources; the test step does not apply fail_under']
      : [],
  };
}
