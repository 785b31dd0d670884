import { brakeman } from './brakeman.js';
import { MARKDOWN_LINTERS } from './markdownlint.js';
import { rails } from './rails.js';
import { rubocop } from './rubocop.js';
import { rubyTest, syntaxCheck } from './ruby.js';
import { standard } from './standard.js';

export const RUBY_TOOLS = [rubocop, standard, ...MARKDOWN_LINTERS, brakeman, syntaxCheck, rubyTest, rails];
