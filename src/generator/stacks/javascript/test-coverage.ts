import { shellQuote } from '../../../runtime/model/shell-quote.js';
import type { Wanted } from './additions.js';
import { declaredIn, type PackageApp } from './package.js';
import { spell } from './step.js';
import type { TestRunner } from './tool-call.js';

/** How a test command is made to write lcov. `$report` is the folder in which it leaves `lcov.info`. */
export interface Measure {
  /** A program that wraps the command. */
  before?: string;
  /** Flags that go at its end. */
  after?: string;
  /** Flags that go before its paths, and write the report in place. */
  inline?: string;
  /** The program that must be installed for it. */
  program?: string;
  wanted?: Wanted[];
}

const NODE_FLAGS = [
  '--experimental-test-coverage --test-reporter=spec --test-reporter-destination=stdout',
  '--test-reporter=lcov "--test-reporter-destination=$SNUFF_COVERAGE"',
].join(' ');

/** The app's own thresholds are about its whole suite, and count only where its script measures. */
const NO_VITEST_THRESHOLDS = ['lines=0', 'functions=0', 'branches=0', 'statements=0', '100=false', 'autoUpdate=false'];

function vitest(app: PackageApp, config: string): Measure | string {
  const provider = ['v8', 'istanbul'].find((name) => declaredIn(app, `@vitest/coverage-${name}`));
  if (!provider && !app.mayAddTools) return 'Vitest needs @vitest/coverage-v8 to measure it';
  const flags = ['enabled', `provider=${provider ?? 'v8'}`, 'reporter=lcovonly', 'reportsDirectory="$report"'];
  if (config.includes('thresholds')) flags.push(...NO_VITEST_THRESHOLDS.map((flag) => `thresholds.${flag}`));
  return {
    after: flags.map((flag) => `--coverage.${flag}`).join(' '),
    wanted: provider ? [] : [{ name: '@vitest/coverage-v8', with: 'vitest' }],
  };
}

function c8(app: PackageApp, isPlainNode: boolean): Measure | string {
  if (app.mayAddTools || declaredIn(app, 'c8')) {
    const flags = [
      '--reporter=lcovonly',
      '--check-coverage=false',
      '--reports-dir="$report"',
      '--temp-directory="$report/v8"',
    ];
    return { before: spell(['c8', ...flags], app), program: 'c8', wanted: [{ name: 'c8' }] };
  }
  return isPlainNode ? { inline: `\${SNUFF_COVERAGE:+${NODE_FLAGS}}` } : 'its tests need c8 to measure it';
}

/** A string is the reason why coverage cannot be measured. `config` is the text of the runner's settings. */
export function measureOf(runner: TestRunner, app: PackageApp, config: string, isPlainNode: boolean): Measure | string {
  switch (runner) {
    case 'vitest':
      return vitest(app, config);
    case 'jest':
      return {
        after: `--coverage --coverageReporters=lcovonly --coverageDirectory="$report" ${shellQuote('--coverageThreshold={}')}`,
      };
    case 'bun':
      if (/^\s*coverage(?:Threshold|Reporter|Dir)\b/m.test(config)) return 'bunfig.toml fixes how bun reports it';
      return { after: '--coverage --coverage-reporter=lcov --coverage-dir="$report"' };
    default:
      return c8(app, isPlainNode);
  }
}
