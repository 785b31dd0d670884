import { RUNS_TESTS } from '../tool.js';
import { c8Reports, measureWithC8 } from './c8.js';
import { without } from './shell-words.js';
import type { TestRunner } from './tool.js';

export const ava: TestRunner = {
  kind: 'runner',
  name: 'ava',
  commands: ['ava'],
  runsWhenInstalled: true,
  oneShot: (call) => ({ ...call, options: without(call.options, /^-w$/) }),
  measure: measureWithC8,
  reports: c8Reports,
  traits: () => RUNS_TESTS,
};
