import { CHECKS_APP, RUNS_TESTS, type ToolDescriptor } from '../tool.js';

export const syntaxCheck: ToolDescriptor = {
  name: 'ruby',
  commands: ['ruby $REPO_ROOT/bin/_lib/compile.rb'],
  traits: () => ({ ...CHECKS_APP, writes: [] }),
};

/** The library's functions for RSpec, Minitest and test-unit. */
export const rubyTest: ToolDescriptor = {
  name: 'ruby_test',
  commands: ['ruby_test', 'rails_test'],
  traits: () => ({ ...RUNS_TESTS, measuresCoverage: true }),
};
