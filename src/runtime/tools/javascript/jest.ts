import { RUNS_TESTS } from '../tool.js';
import { dropsThresholds, runnerSettings, scriptConfigs } from './families.js';
import { without, withoutOption } from './shell-words.js';
import type { TestRunner, ToolCall } from './tool.js';

const CONFIGS = [...scriptConfigs('jest.config'), 'jest.config.json'];
const COVERAGE_FLAG = /^--(?:coverage|collectCoverage)(?:=true)?$/;

function measuresItself({ options }: ToolCall, settings: string): boolean {
  return options.some((option) => COVERAGE_FLAG.test(option)) || /collectCoverage"?: *true/.test(settings);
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
  traits: () => RUNS_TESTS,
};
