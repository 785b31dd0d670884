import { RUNS_TESTS } from '../tool.js';
import { c8Reports, measureWithC8 } from './c8.js';
import { without } from './shell-words.js';
import type { TestRunner } from './tool.js';

export const mocha: TestRunner = {
  kind: 'runner',
  name: 'mocha',
  commands: ['mocha'],
  runsWhenInstalled: true,
  oneShot: (call) => ({ ...call, options: without(call.options, /^-w$/) }),
  // It does this by itself only from version 12.
  safeguards: (_context, isCi) => (isCi ? ['--forbid-only'] : []),
  measure: measureWithC8,
  reports: c8Reports,
  traits: () => RUNS_TESTS,
};
