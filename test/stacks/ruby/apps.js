import { needs } from '../../support/toolchain.js';

export const RUBY = needs('ruby', 'bundle', 'rubocop', 'rspec');

/** With no `source` line, Bundler resolves from the installed gems and asks no server. */
export const gemfile = (...gems) => gems.map((gem) => `gem "${gem}"\n`).join('');

export const under = (dir, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${dir}/${path}`, text]));

/** A `prepare` for `adopt`. */
export const lock =
  (...dirs) =>
  (repo) => {
    for (const cwd of dirs) {
      const { status, output } = repo.run('bundle', ['install', '--local'], { cwd });
      if (status !== 0) throw new Error(output);
    }
  };

export const price = (body = 'cents * 2') => `module Price\n  def self.double(cents)\n    ${body}\n  end\nend\n`;

export const priceSpec = (expected = 4) =>
  `require "price"\n\nRSpec.describe Price do\n  it { expect(Price.double(2)).to eq(${expected}) }\nend\n`;

export const priceTest = (expected = 4) => `require "price"

class PriceTest < Minitest::Test
  def test_double
    assert_equal ${expected}, Price.double(2)
  end
end
`;

export const OWN_RUBOCOP = `AllCops:
  DisabledByDefault: true
  SuggestExtensions: false
  Exclude:
    - lib/generated.rb
Lint/DuplicateMethods:
  Enabled: true
Layout/ExtraSpacing:
  Enabled: true
`;

/** RuboCop reports this and cannot correct it. */
export const DUPLICATE_METHOD = 'class Twice\n  def a; end\n\n  def a; end\nend\n';
