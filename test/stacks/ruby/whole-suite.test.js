import t from 'tap';
import { adopt, assertRow } from '../../support/stack-contract.js';
import { gemfile, lock, price, priceSpec, priceTest, RUBY, under } from './apps.js';

const adoptApp = (t, files) =>
  adopt(t, under('shop', { 'lib/price.rb': price(), ...files }), {
    args: ['--yes', '--no-new-tools'],
    prepare: lock('shop'),
  });

t.test('neither a focus nor personal options hide a failing spec', RUBY, async (t) => {
  const repo = adoptApp(t, {
    Gemfile: gemfile('rspec'),
    '.gitignore': '.rspec-local\n',
    '.rspec': '--require spec_helper\n',
    Rakefile: 'RSpec::Core::RakeTask.new(:spec) do |t|\n  t.pattern = "{spec,checks}/**/*_spec.rb"\nend\n',
    'spec/spec_helper.rb': 'RSpec.configure { |config| config.filter_run_when_matching :focus }\n',
    'spec/price_spec.rb': priceSpec(),
  });
  assertRow(t, repo, 'shop', { args: ['--all'], row: 'PASS' });
  const failing = { 'shop/spec/tax_spec.rb': priceSpec(5).replace('describe Price', 'describe "Tax"') };
  const focused = { ...failing, 'shop/spec/price_spec.rb': priceSpec().replace('it {', 'fit {') };
  assertRow(t, repo, 'shop', { edits: focused, row: 'FAIL test', says: 'is focused' });
  assertRow(t, repo, 'shop', { edits: { ...failing, 'shop/.rspec-local': '--example Price\n' }, row: 'FAIL test' });
  assertRow(t, repo, 'shop', { edits: { 'shop/checks/tax_spec.rb': priceSpec(5) }, row: 'FAIL test' });
});

const RAKEFILE = `require "rake/testtask"

Rake::TestTask.new(:bench) do |t|
  t.pattern = "bench/*.rb"
end

Rake::TestTask.new do |t|
  t.libs << "helpers"
  t.test_files = FileList["tests/**/tc_*.rb"].exclude("tests/tc_slow.rb")
end
`;

t.test("tests under the names that the Rakefile's test task gives", RUBY, async (t) => {
  const repo = adoptApp(t, {
    Gemfile: gemfile('minitest'),
    Rakefile: RAKEFILE,
    'bench/price.rb': 'raise\n',
    'helpers/shop_helper.rb': '',
    'tests/tc_price.rb': `require "shop_helper"\n${priceTest()}`,
    'tests/tc_slow.rb': 'raise\n',
  });
  assertRow(t, repo, 'shop', { args: ['--all'], row: 'PASS' });
  assertRow(t, repo, 'shop', { edits: { 'shop/lib/price.rb': price('cents * 3') }, row: 'FAIL test' });
});
