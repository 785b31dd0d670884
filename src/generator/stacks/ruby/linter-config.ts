import { withoutRubyComments } from '../../../runtime/stacks/ruby-tests.js';
import { STARTING_POINT } from '../starting-point.js';

/** Mistakes that change how a page renders, and none of the matters of taste. */
export const MDL_CONFIG = `${STARTING_POINT} List every rule with: mdl --list-rules
rules "MD011", "MD018", "MD020", "MD023", "MD037", "MD039"
ignore_front_matter true
`;

/** RuboCop's defaults fail most existing code for reasons that it cannot correct, so this starts from fewer. */
export function rubocopConfig(sources: string[]): string {
  const code = sources.map(withoutRubyComments).join('\n');
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  const quotes = count(/'[^'"\n]*'/g) > count(/"[^'"#\\\n]*"/g) ? 'single_quotes' : 'double_quotes';
  const arrays = count(/[ (]\[ \S/g) > count(/[ (]\[[^\s\]]/g) ? 'space' : 'no_space';
  const hashes = count(/\{\w+: /g) > count(/\{ \w+: /g) ? 'no_space' : 'space';
  const switchedOff = ['Bundler', 'Gemspec', 'Metrics', 'Naming', 'Style', 'Layout/LineLength', 'Lint/MissingSuper'];
  return `${STARTING_POINT} It checks layout, mistakes and security.
inherit_mode:
  merge:
    - Exclude

AllCops:
  NewCops: disable
  SuggestExtensions: false
  Exclude:
    - bin/**/*
    - db/*schema.rb
    - "**/{fixtures,templates}/**/*"

${switchedOff.map((cops) => `${cops}:\n  Enabled: false\n\n`).join('')}Style/StringLiterals:
  Enabled: true
  EnforcedStyle: ${quotes}

Layout/SpaceInsideArrayLiteralBrackets:
  EnforcedStyle: ${arrays}

Layout/SpaceInsideHashLiteralBraces:
  EnforcedStyle: ${hashes}
`;
}
