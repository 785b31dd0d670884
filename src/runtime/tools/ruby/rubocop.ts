import { CHECKS_APP } from '../tool.js';
import type { RubyLinter } from './kinds.js';

export const rubocop: RubyLinter = {
  name: 'RuboCop',
  commands: ['rubocop'],
  gem: 'rubocop',
  options: ['--force-exclusion', '--only-recognized-file-types'],
  safeFix: ['-a', '--fail-level', 'fatal'],
  fullFix: ['-A'],
  // Some cops read other files, such as db/schema.rb. Its cache is outside the repo.
  traits: (args) => ({
    ...CHECKS_APP,
    takesPaths: true,
    writesSources: args.some((word) => ['-a', '-A', '--fix'].includes(word)),
    writes: [],
  }),
};
