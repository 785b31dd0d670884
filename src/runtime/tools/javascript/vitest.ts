import { shellQuote } from '../../model/shell-quote.js';
import { RUNS_TEST_FILES } from '../tool.js';
import { dropsThresholds, runnerSettings, scriptConfigs } from './families.js';
import { without, withoutOption } from './shell-words.js';
import type { TestRunner, ToolCall } from './tool.js';

const CONFIGS = [...scriptConfigs('vitest.config'), ...scriptConfigs('vite.config')];
const ENABLES_COVERAGE = /coverage: *\{[^}]*enabled: *true/;
const FIRST_WITH_MODULE_CACHE = 5;

function measuresItself({ options }: ToolCall, settings: string): boolean {
  return (
    options.some((option) => /^--coverage(?:\.enabled)?(?:=true)?$/.test(option)) || ENABLES_COVERAGE.test(settings)
  );
}

export const vitest: TestRunner = {
  kind: 'runner',
  name: 'vitest',
  commands: ['vitest'],
  isCall: ([command = '']) => !/^(?:bench|typecheck|related|list)$/.test(command),
  subcommands: /^(?:run|watch|dev)$/,
  config: { files: CONFIGS },
  runsWhenInstalled: true,
  oneShot: (call) => ({ ...call, options: ['run', ...without(call.options, /^(?:run|watch|dev|-w|--run|--ui)$/)] }),
  withoutTests: '--passWithNoTests',
  // That cache misses a new file that a glob import matches, and whatever a plugin reads.
  safeguards: (context) =>
    Number.parseInt(context.installedVersion('vitest') ?? '', 10) >= FIRST_WITH_MODULE_CACHE
      ? ['--no-fsModuleCache']
      : [],
  exclusion: () => ['--exclude=', '/**'],
  hasProjects: (context) =>
    /\b(?:projects|workspace): *[["']/.test(runnerSettings(context, CONFIGS)) ||
    context.settings(scriptConfigs('vitest.workspace')).length > 0,
  // It matches a relative filter from each project's own folder, and so misses the tests at the top of one.
  onFolder: (folder) => `"$PWD"${shellQuote(folder.slice(1))}`,
  onSources: ([_run, ...options]) => ['related', '--run', ...options],
  measure(written, context) {
    const provider = ['v8', 'istanbul'].find((name) => context.rangeOf(`@vitest/coverage-${name}`));
    if (!provider && !context.mayAddTools) return 'Vitest needs @vitest/coverage-v8 to measure it';
    const settings = runnerSettings(context, CONFIGS);
    return {
      wanted: provider ? [] : [{ name: '@vitest/coverage-v8', with: 'vitest' }],
      adapt(call, run) {
        // Vitest refuses a flag that is given twice, and a plain `--coverage` beside the dotted ones.
        let options = call.options.map((word) => word.replace(/^--coverage(?==|$)/, '$&.enabled'));
        const added = [...call.added];
        if (dropsThresholds(run, measuresItself(written, settings), settings)) {
          options = withoutOption(options, /^--coverage\.thresholds\./);
          // This replaces the whole setting, and so also the thresholds that are keyed by a glob.
          added.push('--no-coverage.thresholds');
        }
        if (!run.report && !run.isWhole) {
          // Members that run from one root would clear each other's report folder.
          options = without(options, /^--coverage\.enabled(?:=|$)/);
          if (ENABLES_COVERAGE.test(settings)) added.push('--coverage.enabled=false');
        }
        if (run.report) {
          options = without(withoutOption(options, /^--coverage\.reportsDirectory$/), /^--coverage\.enabled(?:=|$)/);
          added.push('--coverage.enabled', `--coverage.reportsDirectory=${run.report}`, '--coverage.reporter=lcovonly');
          const namesProvider = options.some((word) => word.startsWith('--coverage.provider'));
          if (!namesProvider) added.push(`--coverage.provider=${provider ?? 'v8'}`);
        }
        return { ...call, options, added };
      },
    };
  },
  reports: (call, context) => (measuresItself(call, runnerSettings(context, CONFIGS)) ? ['/coverage/'] : []),
  traits: () => RUNS_TEST_FILES,
};
