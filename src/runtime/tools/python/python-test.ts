import { RUNS_TESTS, type ToolDescriptor } from '../tool.js';

/** The library's function for pytest, unittest and Django's runner. */
export const pythonTest: ToolDescriptor = {
  name: 'python_test',
  commands: ['python_test'],
  traits: (args) => ({
    ...RUNS_TESTS,
    measuresCoverage: args.includes('--meter'),
    ...(args.includes('pytest') && { leavesOutWith: '--ignore=' }),
  }),
};
