import { compareVersions } from '../../model/version-order.js';
import { RUNS_TEST_FILES, RUNS_TESTS } from '../tool.js';
import { dropsThresholds, rcFiles, runnerSettings, scriptConfigs } from './families.js';
import { without, withoutOption } from './shell-words.js';
import type { TestRunner, ToolCall, ToolContext } from './tool.js';

const CONFIGS = [...scriptConfigs('jest.config'), 'jest.config.json'];
const COVERAGE_FLAG = /^--(?:coverage|collectCoverage)(?:=true)?$/;
const BABEL_CONFIGS = [...rcFiles('.babelrc'), ...rcFiles('babel.config')];
const OWN_PLUGIN = /["'](?:\.\.?\/[^"']*(?:plugin|preset|babel|\.[cm]?js)|macros["'])|plugins\W+\.\.?\//;
const FIRST_TO_ASK_TSCONFIG = '29.3.0';
/** With any of these, ts-jest may take its options from another file than the app's own. */
const OTHER_TSCONFIG =
  /\b(?:tsconfig|rootDir|projects)["']?\s*:(?!\s*"workspace:)|\bpreset["']?\s*:(?!\s*["']ts-jest)|(?:require\(|from )["'](?!node:|(?:path|(?:ts-)?jest)["'/])/;

/** Where the runtime can clear it, which it cannot do to the one folder that all of a user's projects share. */
export const JEST_CACHE = 'node_modules/.cache/jest';

function measuresItself({ options }: ToolCall, settings: string): boolean {
  return options.some((option) => COVERAGE_FLAG.test(option)) || /collectCoverage"?: *true/.test(settings);
}

/** A transform is cached by the file's own text, whatever becomes of a plugin in the repo or of what a macro reads. */
function hasOwnPlugin(context: ToolContext): boolean {
  return OWN_PLUGIN.test(context.settings(BABEL_CONFIGS).join('\n')) || !!context.rangeOf('babel-plugin-macros');
}

/** ts-jest reads the types that a file rests on only when its cache misses. */
function checksTypes(args: string[], context: ToolContext): boolean {
  if (!context.rangeOf('ts-jest')) return false;
  const settings = runnerSettings(context, CONFIGS);
  if (/isolatedModules"?: *true/.test(settings)) return false;
  const asksTsconfig = compareVersions(context.installedVersion('ts-jest') ?? '0', FIRST_TO_ASK_TSCONFIG) >= 0;
  const isElsewhere =
    OTHER_TSCONFIG.test(settings) || args.some((arg) => /^(?:-c|--(?:config|rootDir|projects))\b/.test(arg));
  return !asksTsconfig || isElsewhere || context.tsconfig('.').option('isolatedModules') !== true;
}

export const jest: TestRunner = {
  kind: 'runner',
  name: 'jest',
  commands: ['jest', 'react-scripts test', 'craco test'],
  config: { files: CONFIGS, key: 'jest' },
  runsWhenInstalled: true,
  // The two wrappers watch unless they are told not to.
  oneShot: (call) => (call.head.at(-1) === 'test' ? { ...call, options: [...call.options, '--watchAll=false'] } : call),
  withoutTests: '--passWithNoTests',
  safeguards(context) {
    if (hasOwnPlugin(context)) return ['--no-cache'];
    return context.rangeOf('ts-jest') ? [`--cacheDirectory="$PWD"/${JEST_CACHE}`] : [];
  },
  exclusion(context) {
    // Such a flag replaces the list in its settings, so we take one that the app does not use.
    const settings = runnerSettings(context, CONFIGS);
    const free = ['testPathIgnorePatterns', 'modulePathIgnorePatterns'].find((name) => !settings.includes(name));
    return free ? [`--${free}=<rootDir>/`, '/'] : undefined;
  },
  onTests: (options) => [...options, '--runTestsByPath'],
  onSources: (options) => [...options, '--findRelatedTests'],
  measure(written, context) {
    const settings = runnerSettings(context, CONFIGS);
    return {
      adapt(call, run) {
        let { options } = call;
        const added = [...call.added];
        if (dropsThresholds(run, measuresItself(written, settings), settings)) {
          options = withoutOption(options, /^--coverageThreshold$/);
          added.push("'--coverageThreshold={}'");
        }
        if (run.report) {
          options = without(withoutOption(options, /^--coverageDirectory$/), COVERAGE_FLAG);
          added.push('--coverageReporters=lcovonly', `--coverageDirectory=${run.report}`, '--coverage');
        }
        return { ...call, options, added };
      },
    };
  },
  reports: (call, context) => (measuresItself(call, runnerSettings(context, CONFIGS)) ? ['/coverage/'] : []),
  traits: (args, context) => (hasOwnPlugin(context) || checksTypes(args, context) ? RUNS_TESTS : RUNS_TEST_FILES),
};
