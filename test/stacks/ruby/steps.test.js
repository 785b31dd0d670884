import t from 'tap';
import {
  adopt,
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsAnywhere,
  assertRunsInEveryShell,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import { DUPLICATE_METHOD, gemfile, price, priceSpec, RUBY, under } from './apps.js';

t.test('an app with no tools gets RuboCop, RSpec and SimpleCov', RUBY, async (t) => {
  const app = {
    Gemfile: gemfile('rake'),
    'lib/price.rb': price(),
    'spec/price_spec.rb': priceSpec(),
    'notes.txt': 'x',
  };
  const repo = adopt(t, under('shop', app), { args: ['--yes'] });
  t.match(repo.read('shop/Gemfile'), /rubocop.*\n.*rspec.*\n.*simplecov/);
  t.equal(repo.run('shop/bin/format').status, 0, 'tidies the lines that Bundler added');
  assertPassesThenSkips(t, repo.commit(), 'shop');
  t.equal(repo.generate(['--check']).status, 0, 'the added tools lead to the same scripts');

  assertFaultsFail(t, repo, 'shop', {
    format: { 'shop/.rubocop.yml': 'Layout/NoSuchCop:\n  Enabled: true\n' },
    lint: { 'shop/lib/twice.rb': DUPLICATE_METHOD },
    test: { 'shop/lib/price.rb': price('cents * 3') },
  });
  assertFormats(t, repo, 'shop', {
    path: 'shop/lib/price.rb',
    messy: price('cents+cents'),
    tidy: price('cents + cents'),
  });
  assertTakesPaths(t, repo, 'shop', 'lint', {
    good: ['shop/lib/price.rb', 'shop/notes.txt', 'shop/spec'],
    bad: { 'shop/lib/-it\'s "[é]"\n.rb': DUPLICATE_METHOD },
  });
  assertTakesPaths(t, repo, 'shop', 'test', {
    good: ['shop/spec/price_spec.rb', 'shop/notes.txt'],
    bad: { 'shop/spec/wrong_spec.rb': priceSpec(5) },
  });

  const changed = (edits, row, says) => assertRow(t, repo, 'shop', { phase: 'changed', edits, row, says });
  changed({ 'shop/lib/tax.rb': 'def tax\n  1\nend\n' }, 'FAIL no test', 'spec/tax_spec.rb');
  changed({ 'shop/lib/price/version.rb': 'module Price\n  VERSION = "1.0".freeze\nend\n' }, 'PASS');
  changed({ 'shop/lib/price.rb': price('cents.zero? ? 0 : cents * 2') }, 'FAIL coverage', /price\.rb.*\b3\b/);
  const excused = '# :nocov:\n    return 0 if cents.zero?\n\n    # :nocov:\n    cents * 2';
  changed({ 'shop/lib/price.rb': price(excused) }, 'PASS');
  assertRow(t, repo, 'shop', { edits: { 'shop/lib/unloaded.rb': 'def tax\n  1\nend\n' }, row: 'FAIL coverage' });
  assertRunsAnywhere(t, repo, 'shop');
  await assertRunsInEveryShell(t, repo, 'shop');
});
