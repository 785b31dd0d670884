import t from 'tap';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { MINITEST, order, RAILS, railsApp } from '../rails/app.js';
import { workflow } from '../workflow.js';
import { DUPLICATE_METHOD, gemfile, lock, OWN_RUBOCOP, price, priceSpec, priceTest, RUBY } from './apps.js';

const NO_BAR = { args: ['--yes', '--coverage', 'off'], prepare: lock('.') };
const OLD = { 'lib/old.rb': `${DUPLICATE_METHOD}A  = 1\n` };

t.test("a RuboCop that CI never runs stays out, and the default task's tests run", RUBY, async (t) => {
  const files = {
    Gemfile: gemfile('minitest', 'rubocop'),
    '.rubocop.yml': OWN_RUBOCOP,
    Rakefile: 'Rake::TestTask.new do |t|\n  t.ruby_opts << "-rhelper"\nend\ntask default: :test\n',
    'lib/price.rb': price(),
    'lib/ruby18.rb': 'case a when 1: 2 end\n',
    'test/helper.rb': 'require "minitest"\nFOUR = 4\n',
    'test/test_price.rb': priceTest('FOUR'),
    ...OLD,
    ...workflow(['bundle exec rake']),
  };
  const repo = adopt(t, files, NO_BAR);
  assertPassesThenSkips(t, repo, '.');
  assertRow(t, repo, '.', { edits: { 'lib/old.rb': `# More.\n${OLD['lib/old.rb']}` }, row: 'PASS' });
  assertFaultsFail(t, repo, '.', { build: { 'lib/old.rb': 'def (\n' }, test: { 'lib/price.rb': price('cents * 3') } });
});

t.test("RuboCop and RSpec get CI's options and paths", RUBY, async (t) => {
  const files = {
    Gemfile: gemfile('rspec', 'rubocop'),
    'strict.yml': OWN_RUBOCOP,
    'lib/price.rb': price(),
    'script/old.rb': OLD['lib/old.rb'],
    'spec/price_spec.rb': priceSpec(),
    'spec/live_spec.rb': 'RSpec.describe("live", :live) { it { raise } }\n',
    ...workflow([
      'bundle exec rubocop -f github -c strict.yml lib',
      'bundle exec rspec --format progress --tag "~live"',
    ]),
  };
  const repo = adopt(t, files, NO_BAR);
  assertPassesThenSkips(t, repo, '.');
  assertFaultsFail(t, repo, '.', { lint: OLD, test: { 'lib/price.rb': price('cents * 3') } });
});

t.test("a warning fails a Rails app's tests only with no checks, and in a changed file", RAILS, async (t) => {
  const deprecated = order('ActiveSupport::Deprecation.warn("old", caller_locations(0))\n    cents * 2');
  const files = { ...railsApp(), ...MINITEST, 'app/models/order.rb': deprecated };
  const edits = { 'app/models/order.rb': `# More.\n${deprecated}` };
  const options = { ...NO_BAR, args: [...NO_BAR.args, '--no-new-tools'] };
  const bare = adopt(t, files, options);
  assertRow(t, bare, '.', { phase: 'test', args: ['--all'], row: 'PASS' });
  assertRow(t, bare, '.', { phase: 'test', edits, row: 'FAIL test', says: 'DEPRECATION WARNING' });
  assertRow(t, adopt(t, { ...files, ...workflow(['bin/rails test']) }, options), '.', { edits, row: 'PASS' });
});
