import type { RubyLinter } from './kinds.js';
import { rubocop } from './rubocop.js';

export const standard: RubyLinter = {
  ...rubocop,
  name: 'Standard',
  commands: ['standardrb'],
  gem: 'standard',
  safeFix: ['--fix', '--fail-level', 'fatal'],
  fullFix: ['--fix'],
};
