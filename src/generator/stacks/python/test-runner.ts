import ignore from 'ignore';
import { foldersAbove, inDir, isWithin, nameOf, ROOT } from '../../../runtime/model/paths.js';
import { pythonTests } from '../../../runtime/stacks/python-tests.js';
import { LOCKFILES } from '../../../runtime/stacks/python-workspace.js';
import type { Setup } from '../detector.js';
import { type Part, type PythonApp, settingOf } from './app.js';

/** The options that decide which tests run, and how they are imported. */
const SELECTS_TESTS = /^(?:-[kmpc]$|--(?:ignore|deselect|doctest|import-mode|ds\b|asyncio-mode))/;
/** What a test looks at that coverage's tracer changes. */
const MINDS_TRACING = /RecursionError|setrecursionlimit|[gs]ettrace|getrefcount/;
/** The first releases that write lcov. */
const FIRST_WITH_LCOV = { coverage: '6.3', 'pytest-cov': '4.0' };

type Runner = 'pytest' | 'django' | 'unittest';

function runnerOf(app: PythonApp, tests: string[]): { runner?: Runner; why: string } {
  const { mayAddTools } = app.context;
  if ([...app.declared].some((name) => /^pytest(-|$)/.test(name))) {
    return { runner: 'pytest', why: 'the app depends on it' };
  }
  if (mayAddTools && (app.config('pytest') || app.calls('pytest').length > 0)) {
    return { runner: 'pytest', why: 'the repo uses it, so it is added' };
  }
  if (app.text('manage.py').includes('django')) return { runner: 'django', why: 'the app has a manage.py' };
  const texts = tests.map((test) => app.text(test));
  if (
    (!mayAddTools || isDiscoverable(app, tests)) &&
    texts.some((text) => /\bTestCase\b/.test(text)) &&
    !texts.some((text) => /^def test|^import pytest/m.test(text))
  ) {
    return { runner: 'unittest', why: 'the tests are written for it' };
  }
  if (mayAddTools) return { runner: 'pytest', why: 'the app has no test runner, so it is added' };
  return { why: 'the app has no test runner, and none may be added' };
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

/** The values are the arguments of the library's `python_test`. */
export function testRunner(app: PythonApp): Part<string[]> & Pick<Setup, 'coverage' | 'untested' | 'leavesBehind'> {
  const tests = app.modules.filter(pythonTests.isTest);
  const { runner, why } = runnerOf(app, tests);
  const isPytest = runner === 'pytest';
  const addopts = settingOf(app.config('pytest'), 'ini_options.addopts') ?? settingOf(app.config('pytest'), 'addopts');
  // Only the plugin follows the workers of pytest-xdist.
  const needsPlugin = !app.declared.has('coverage') || /(^|[\s,])(-n|--numprocesses)/.test(addopts ?? '');
  const meter = isPytest && (app.declared.has('pytest-cov') || needsPlugin) ? 'pytest-cov' : 'coverage';
  const unmeasured =
    !runner || (!app.declared.has(meter) && !app.context.mayAddTools)
      ? `the app does not have ${meter}`
      : lockedTooOld(app, meter) || lockedTooOld(app, 'coverage')
        ? `its ${meter} is too old to write lcov`
        : undefined;
  const calls = app.calls('pytest');
  // Of several calls, the one that leaves most out is the one that needs no service.
  const selection = calls.map(({ options }) => options.filter(([name = '']) => SELECTS_TESTS.test(name)).flat());
  const options = selection.find((words) => /^not |^--(ignore|deselect|doctest)/m.test(words.join('\n'))) ?? [];
  const hasTargets = calls.length > 0 && calls.every(({ targets }) => targets.length > 0 && !targets.includes('.'));
  const settings = app.config('coverage');
  const lacksPytest = isPytest && why.endsWith('is added');
  const lacksMeter = !unmeasured && !app.declared.has(meter);
  const pytestSuite = [...new Set(hasTargets ? calls.flatMap(({ targets }) => targets) : [])];
  const suite = isPytest ? pytestSuite : runner === 'unittest' ? suiteFolder(app, tests) : [];
  const testSettings = [
    ...(unmeasured ? [] : ['--meter', meter]),
    ...(!unmeasured && tests.some((test) => MINDS_TRACING.test(app.text(test))) ? ['--recheck'] : []),
    ...suite.flatMap((path) => ['--suite', path]),
  ];
  const runnerOptions = { pytest: options, django: ['--noinput'], unittest: [] };
  return {
    values: runner ? [...testSettings, runner, ...runnerOptions[runner]] : [],
    leavesBehind: isPytest && /--cov\b/.test(addopts ?? '') ? ['.coverage', 'coverage.xml', 'htmlcov/'] : [],
    choices: [
      { step: 'test', tool: runner ?? 'nothing', why },
      ...(lacksMeter ? [{ step: 'test' as const, tool: meter, why: 'nothing measures coverage, so it is added' }] : []),
    ],
    missing: [...(lacksPytest ? ['pytest'] : []), ...(lacksMeter ? [meter] : [])],
    coverage: unmeasured ? { bar: 'off', why: unmeasured } : undefined,
    untested: omitted(app),
    notes: settingOf(settings, 'report.fail_under')
      ? ['the bar is coverage: in snuff.yaml, on changed sources; fail_under is not applied']
      : [],
  };
}
