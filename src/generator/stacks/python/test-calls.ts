import { isWithin, ROOT } from '../../../runtime/model/paths.js';
import { packageName } from '../../../runtime/stacks/python-workspace.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { readTox } from '../../checks/tasks/tox.js';
import { argumentsOf, best } from '../app-checks.js';
import { areSame, exportable, variablesOf } from '../check-variables.js';
import { type PythonApp, settingOf } from './app.js';

export type Runner = 'pytest' | 'django' | 'unittest';

const CALLS: [Runner, string][] = [
  ['pytest', 'pytest'],
  ['pytest', 'py.test'],
  ['django', 'manage.py test'],
  ['unittest', 'unittest'],
];
/** Options about the report, or about when to stop. The step measures coverage in its own way. */
const REPORTS =
  /^(?:-[vqsxlb]+$|-v\d|-r\w*$|--(?:verbos\w+|quiet|tb|color|(?:no-)?cov|junit|durations|basetemp|showlocals|(?:show-)?capture|log-|html|self-contained|report-log|maxfail|exitfirst|failfast|no-?input|no-header|buffer|force-color|timing|disable-(?:pytest-)?warnings))/;
const FILTERS = /^(?:-[km]|--(?:ignore|deselect|(?:exclude-)?tag))/;

/** What a step, or one of the repo's checks, asks of a test runner. */
export interface TestCommand {
  runner: Runner;
  options: string[];
  /** Empty where the runner finds the tests. */
  suite: string[];
  variables: string[];
}

interface TestCall extends TestCommand {
  check: OwnCheck;
  /** It demands a total coverage, which a step does not apply. */
  hasMinimum: boolean;
}

export function pytestSetting(app: PythonApp, key: string): string | undefined {
  const config = app.config('pytest');
  return settingOf(config, `ini_options.${key}`) ?? settingOf(config, key);
}

/** Django and unittest take dotted names, where a step runs every test. */
function withoutLabels(words: string[]): string[] {
  const takesValue = (word = ''): boolean =>
    /^(?:-[vkpt]|--(?:settings|(?:exclude-)?tag|verbosity|pattern|testrunner))$/.test(word);
  const isStart = (word = ''): boolean => /^(?:-s|--start-directory)$/.test(word);
  const isFolder = (index: number): boolean => isStart(words[index - 1]) || words[index - 1] === 'discover';
  const kept = words.filter((word, index) => word.startsWith('-') || takesValue(words[index - 1]) || isFolder(index));
  const isVerbosity = (word = ''): boolean => word === '-v' || /^[0-3]$/.test(word);
  return kept.filter((word) => !isStart(word) && word !== 'discover' && !isVerbosity(word));
}

export function testCall(app: PythonApp, check: OwnCheck): TestCall | undefined {
  const [runner, name = ''] = CALLS.find(([, call]) => argumentsOf(check, call)) ?? [];
  const words = argumentsOf(check, name);
  if (!runner || !words) return;
  const call = app.reader.read(check, name, runner === 'pytest' ? words : withoutLabels(words));
  if (!call || words.some((word) => word.includes('::'))) return;
  const findsAll = runner !== 'pytest' || check.cwd !== app.dir || !pytestSetting(app, 'testpaths');
  const addopts = runner === 'pytest' ? pytestSetting(app, 'addopts') : '';
  const typed = [...words, addopts].join(' ');
  const hasFloor = /--cov-fail-under/.test(typed) || Boolean(settingOf(app.config('coverage'), 'report.fail_under'));
  return {
    check,
    runner,
    options: call.options.filter(([option = '']) => !REPORTS.test(option)).flat(),
    suite: runner === 'django' || (call.targets.includes(ROOT) && findsAll) ? [] : call.targets,
    variables: variablesOf(check),
    hasMinimum: hasFloor && /--cov\b(?!-)/.test(typed),
  };
}

const isAlike = (left: TestCommand, right: TestCommand): boolean =>
  left.runner === right.runner && areSame(left.options, right.options) && areSame(left.variables, right.variables);

/** CI's calls can all run here, so the widest is best. Of tasks, the one that leaves tests out is the one that needs no service. */
function reachOf({ check, options, suite, variables }: TestCall): number {
  const filters = options.filter((word) => FILTERS.test(word)).length;
  const leavesOut = /^not |^--(?:ignore|deselect|exclude)/m.test(options.join('\n'));
  const reach = filters === 0 ? 1 : !leavesOut ? 0 : check.trigger === 'ci' ? 0.5 : 2;
  const doctests = Number(options.some((word) => word.startsWith('--doctest')));
  // A .travis.yml is often left behind when a repo moves to another service.
  const isStale = check.source === '.travis.yml';
  return (
    100 * Number(check.trigger === 'ci') -
    50 * Number(isStale) +
    20 * reach +
    2 * Number(suite.length === 0) +
    doctests -
    variables.length / 100
  );
}

/** tox gives each check an environment, where we have one for all. pytest would load the plugins of the others. */
function strayPlugins(app: PythonApp, checks: OwnCheck[]): string[] {
  const tasks = checks.map(({ via }) => via.find(({ runner }) => runner === 'tox'));
  const linesOf = (key: string): string[] =>
    tasks.flatMap((task) => (task && readTox(task.dir, app.context.files)?.setting(task.name, key)) ?? []);
  const deps = linesOf('deps');
  const namesAll = !tasks.includes(undefined) && deps.length > 0 && deps.every((line) => /^\w/.test(line));
  if (!namesAll || linesOf('extras').length + linesOf('dependency_groups').length > 0) return [];
  const wanted = ['pytest-cov', ...deps.map(packageName)];
  return [...app.declared].flatMap((name) => (!wanted.includes(name) && /^pytest-(.+)/.exec(name)?.[1]) || []);
}

/** How the repo's checks run the app's tests. */
export function ownTestCommand(app: PythonApp): (TestCommand & { source: string; strayPlugins: string[] }) | undefined {
  const calls = app.checks.all.flatMap((check) => testCall(app, check) ?? []);
  const chosen = best(calls, reachOf);
  if (!chosen) return;
  const { runner, options, check } = chosen;
  // unittest starts from one folder.
  const together =
    runner === 'pytest' && chosen.suite.length > 0 ? calls.filter((call) => isAlike(call, chosen)) : [chosen];
  const paths = [...new Set(together.flatMap(({ suite }) => suite))];
  const suite = paths.filter((path) => !paths.some((other) => other !== path && isWithin(path, other)));
  const peers = calls.filter((call) => call.runner === 'pytest' && call.check.trigger === check.trigger);
  return {
    runner,
    options,
    suite,
    variables: exportable(chosen.variables, check, app.dir),
    source: check.source,
    strayPlugins:
      runner === 'pytest'
        ? strayPlugins(
            app,
            peers.map((call) => call.check),
          )
        : [],
  };
}

export function runsTestsOf(app: PythonApp, command: TestCommand, check: OwnCheck): boolean {
  const call = testCall(app, check);
  if (!call || call.hasMinimum || !isAlike(call, command)) return false;
  if (call.suite.length === 0) return command.suite.length === 0 || command.runner === 'unittest';
  const usual = (command.runner === 'pytest' && pytestSetting(app, 'testpaths')?.match(/[^\s,]+/g)) || [ROOT];
  const folders = command.suite.length > 0 ? command.suite : usual;
  return call.suite.every((path) => folders.some((folder) => isWithin(path, folder.replace(/\/$/, ''))));
}
