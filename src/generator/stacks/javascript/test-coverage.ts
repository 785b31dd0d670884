import type { Wanted } from './additions.js';
import { declaredIn, type PackageApp } from './package.js';
import { spell } from './step.js';
import { type TestCall, without } from './tool-call.js';

/** How a test command is made to write lcov. `$report` is the folder in which it leaves `lcov.info`. */
export interface Measure {
  /** A program that wraps the command while coverage is asked for. */
  before?: string;
  /** Flags that go at its end while coverage is asked for. */
  after?: string;
  /** The command writes the report in its place, with no help. */
  isDirect?: boolean;
  /** The program that must be installed for it. */
  program?: string;
  wanted?: Wanted[];
  /** The call for the whole suite, and for a part of it, to which the app's own thresholds do not apply. */
  adapt?(call: TestCall, extent: 'whole' | 'part'): TestCall;
}

const MEASURER = /^(?:c8|nyc)$/;
const NODE_FLAGS = [
  '--experimental-test-coverage --test-reporter=spec --test-reporter-destination=stdout',
  '--test-reporter=lcov "--test-reporter-destination=$SNUFF_COVERAGE"',
].join(' ');
const NO_VITEST_THRESHOLDS = ['lines=0', 'functions=0', 'branches=0', 'statements=0', '100=false', 'autoUpdate=false'];

/** Whether the app's own test run measures coverage, and so may enforce thresholds. */
export function measuresItself({ head, options }: TestCall, settings: string): boolean {
  return (
    head.some((word) => MEASURER.test(word)) ||
    options.some((option) => /^--(?:coverage(?:\.enabled)?|collectCoverage)(?:=true)?$/.test(option)) ||
    /collectCoverage"?: *true|coverage: *\{[^}]*enabled: *true/.test(settings)
  );
}

/** Our measuring must not switch on thresholds that the app's own run never meets. */
function relaxing(flags: string[], settings: string): NonNullable<Measure['adapt']> {
  return (call, extent) => {
    const keepsThresholds = !/thresholds?\b/i.test(settings) || (extent === 'whole' && measuresItself(call, settings));
    return keepsThresholds ? call : { ...call, options: [...call.options, ...flags] };
  };
}

function vitest({ options }: TestCall, app: PackageApp, settings: string): Measure | string {
  const provider = ['v8', 'istanbul'].find((name) => declaredIn(app, `@vitest/coverage-${name}`));
  if (!provider && !app.mayAddTools) return 'Vitest needs @vitest/coverage-v8 to measure it';
  // Vitest refuses a flag that is given twice, and a plain `--coverage` beside the others.
  const dotted = (given: string[]): string[] => given.map((word) => word.replace(/^--coverage$/, '$&.enabled'));
  const isGiven = (flag: string): boolean => dotted(options).some((word) => word.startsWith(flag.replace(/=.*/, '')));
  const flags = ['enabled', `provider=${provider ?? 'v8'}`, 'reportsDirectory="$report"'].map(
    (flag) => `--coverage.${flag}`,
  );
  const relax = relaxing(
    NO_VITEST_THRESHOLDS.map((flag) => `--coverage.thresholds.${flag}`),
    settings,
  );
  return {
    after: [...flags.filter((flag) => !isGiven(flag)), '--coverage.reporter=lcovonly'].join(' '),
    wanted: provider ? [] : [{ name: '@vitest/coverage-v8', with: 'vitest' }],
    adapt: (call, extent) => relax({ ...call, options: dotted(call.options) }, extent),
  };
}

/** The app's own c8 or nyc is asked for one more report. */
function throughOwnMeasurer(call: TestCall, extent: 'whole' | 'part'): TestCall {
  const at = call.head.findIndex((word) => MEASURER.test(word)) + 1;
  const rest = call.head.slice(at);
  const flags = extent === 'whole' ? rest : ['--check-coverage=false', ...without(rest, /^--(?:100|check-coverage)$/)];
  const report = '${SNUFF_COVERAGE:+--reporter=lcovonly "--report-dir=$SNUFF_COVERAGE.d"}';
  return { ...call, head: [...call.head.slice(0, at), report, ...flags] };
}

export function underC8(app: PackageApp): Measure | string {
  if (!app.mayAddTools && !declaredIn(app, 'c8')) return 'its tests need c8 to measure it';
  const flags = '--reporter=lcovonly --check-coverage=false --reports-dir="$report" --temp-directory="$report/v8"';
  // Later versions `require` an ES module, which Plug'n'Play cannot load from its archives.
  const range = app.manager.isPlugAndPlay ? '10' : undefined;
  return { before: spell(['c8', flags], app), program: 'c8', wanted: [{ name: 'c8', range }] };
}

/** A string is the reason why coverage cannot be measured. `settings` is the text of the runner's configuration. */
export function measureOf(call: TestCall, app: PackageApp, settings: string): Measure | string {
  if (call.tool === 'vitest') return vitest(call, app, settings);
  if (call.tool === 'jest') {
    const after = '--coverageReporters=lcovonly --coverageDirectory="$report" --coverage';
    return { after, adapt: relaxing(["'--coverageThreshold={}'"], settings) };
  }
  if (call.tool === 'bun') {
    if (/^\s*coverage(?:Threshold|Reporter|Dir)\b/m.test(settings)) return 'bunfig.toml fixes how bun reports it';
    return { after: '--coverage --coverage-reporter=lcov --coverage-dir="$report"' };
  }
  if (call.head.some((word) => MEASURER.test(word))) return { adapt: throughOwnMeasurer };
  const measure = underC8(app);
  const isPlainNode =
    call.head.at(-1) === 'node' && app.language === 'javascript' && !/-reporter|-coverage/.test(`${call.options}`);
  if (typeof measure !== 'string' || !isPlainNode) return measure;
  return {
    isDirect: true,
    adapt: (one) => ({ ...one, options: [...one.options, `\${SNUFF_COVERAGE:+${NODE_FLAGS}}`] }),
  };
}
