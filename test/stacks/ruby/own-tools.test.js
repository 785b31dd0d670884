import t from 'tap';
import { makeRepo } from '../../support/repo.js';
import { adopt, assertDependsOn, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { DUPLICATE_METHOD, gemfile, lock, OWN_RUBOCOP, price, priceSpec, priceTest, RUBY, under } from './apps.js';

t.test('a green app with RuboCop and Minitest stays as it is', RUBY, async (t) => {
  const files = {
    Gemfile: gemfile('minitest', 'rubocop'),
    '.rubocop.yml': OWN_RUBOCOP,
    '.gitignore': '/scratch/\n',
    'lib/price.rb': price("Integer('2') * cents"),
    'lib/generated.rb': DUPLICATE_METHOD,
    'lib/generators/templates/model.rb.tt': '<%= name %>\n',
    'test/test_price.rb': priceTest(),
    'scratch/ignored.rb': DUPLICATE_METHOD,
    ...under("odd 'tool'", { Gemfile: gemfile('minitest'), 'lib/tool.rb': 'module Tool; end\n' }),
  };
  const repo = adopt(t, files, { args: ['--yes'], prepare: lock('.', "odd 'tool'") });
  t.equal(repo.read('Gemfile'), files.Gemfile);
  t.equal(repo.read("odd 'tool'/Gemfile"), gemfile('minitest'), 'a nested app borrows the linter above it');
  assertPassesThenSkips(t, repo, '.');

  const edits = { 'lib/price.rb': price('cents.zero? ? 0 : cents * 2') };
  assertRow(t, repo, '.', { phase: 'changed', edits, row: 'FAIL coverage' });
  assertRow(t, repo, '.', { phase: 'changed', edits: { 'test/test_price.rb': priceTest(5) }, row: 'FAIL test' });
  for (const folder of ['system', 'cart/support']) {
    assertRow(t, repo, '.', { phase: 'test', edits: { [`test/${folder}/a_test.rb`]: 'raise\n' }, row: 'FAIL test' });
  }
  assertRow(t, repo, "odd 'tool'", { edits: { "odd 'tool'/lib/tool.rb": DUPLICATE_METHOD }, row: 'FAIL lint' });

  repo.git('worktree', 'add', '-q', 'trees/one');
  repo.write({ 'trees/one/lib/price.rb': 'def (', "odd 'tool'/lib/tool.rb": 'def (' });
  for (const step of ['format', 'lint', 'build', 'test']) {
    const { status, output } = repo.run(`bin/_root/${step}`);
    t.equal(status, 0, `${step} leaves out nested apps and worktrees`, { output });
  }
});

t.test("an app's own SimpleCov minimum holds for the whole suite only", RUBY, async (t) => {
  const helper = 'require "simplecov"\nSimpleCov.start { minimum_coverage 100 }\nrequire "tax"\n';
  const files = {
    Gemfile: gemfile('rspec', 'simplecov'),
    '.rspec': '--require spec_helper\n',
    'spec/spec_helper.rb': helper,
    'lib/price.rb': price(),
    'spec/price_spec.rb': priceSpec(),
    'lib/tax.rb': 'def tax\n  1\nend\n',
    'spec/tax_spec.rb': 'RSpec.describe("tax") { it { expect(tax).to eq(1) } }\n',
  };
  const repo = adopt(t, files, { args: ['--yes', '--no-new-tools'], prepare: lock('.') });
  const changed = (body, row) =>
    assertRow(t, repo, '.', { phase: 'changed', edits: { 'lib/price.rb': price(body) }, row });
  changed('cents + cents', 'PASS');
  assertPassesThenSkips(t, repo, '.');
  changed('cents.zero? ? 0 : cents * 2', 'FAIL coverage');
  repo.remove('coverage');
  assertRow(t, repo, '.', { edits: { 'spec/tax_spec.rb': null }, row: 'FAIL test', says: /minimum coverage/ });
});

t.test('with no new tools, a path gem is a dependency and every file is compiled', RUBY, async (t) => {
  const gemspec = 'Gem::Specification.new("price", "1.0") { |gem| gem.summary = gem.author = "x" }\n';
  const files = {
    ...under('price', { Gemfile: 'gemspec\n', 'price.gemspec': gemspec, 'lib/price.rb': price(), 'lib/z.rb': '' }),
    ...under('shop', { Gemfile: `${gemfile('rspec')}gem "price", path: "../price"\n`, 'spec/a_spec.rb': priceSpec() }),
  };
  const repo = adopt(t, files, { args: ['--yes', '--no-new-tools', '--coverage', 'off'] });
  assertRow(t, repo, 'price', { row: 'PASS', says: /PASS +price .*no tests/ });
  t.notOk(repo.has('price/.rubocop.yml'));
  assertDependsOn(t, repo.commit(), 'shop', { 'price/lib/price.rb': price('cents * 3') }, 'FAIL test');
  assertRow(t, repo, 'price', { edits: { 'price/lib/z.rb': 'def (\n' }, row: 'FAIL build' });
  assertRow(t, repo, 'price', { edits: { 'price/Gemfile': gemfile('not-a-gem') }, row: 'FAIL install' });
});

t.test('RSpec finds the specs that .rspec points to', RUBY, async (t) => {
  const files = { Gemfile: gemfile('rspec'), '.rspec': '--default-path examples\n', 'lib/price.rb': price() };
  const repo = adopt(t, { ...files, 'examples/price_spec.rb': priceSpec(5) }, { args: ['--yes', '--no-new-tools'] });
  assertRow(t, repo, '.', { row: 'FAIL test', says: 'expected: 5' });
});

t.test("the library's Ruby passes the repo's own run of RuboCop, and is held to no bar", RUBY, async (t) => {
  const repo = makeRepo(t, { Gemfile: `# frozen_string_literal: true\n\n${gemfile('rubocop')}` });
  repo.commit().generate();
  t.match(repo.run('rubocop', ['--cache', 'false', 'bin/_lib']), { status: 0, stdout: /2 files inspected/ });
  assertRow(t, repo, '.', { phase: 'changed', row: 'PASS' });
});

t.test('a gem that was not added gets one line', RUBY, async (t) => {
  const repo = adopt(t, { Gemfile: gemfile('rake') }, { prepare: lock('.') });
  const { status, stderr } = repo.run('bin/_root/lint');
  t.equal(status, 127);
  t.match(stderr, /^rubocop is not in the Gemfile\. Run: bundle add rubocop .*\n$/m);
});

t.test('a stale committed lockfile fails the install, and is not rewritten', RUBY, async (t) => {
  const files = { Gemfile: gemfile('rspec'), 'lib/price.rb': price(), 'spec/price_spec.rb': priceSpec() };
  const repo = adopt(t, files, { args: ['--yes', '--no-new-tools', '--coverage', 'off'], prepare: lock('.') });
  const locked = repo.read('Gemfile.lock');
  repo.write({ Gemfile: gemfile('minitest', 'rspec') });
  t.match(repo.run('bin/ci'), { status: 1, output: 'run bin/dependencies' });
  t.equal(repo.read('Gemfile.lock'), locked);
  t.equal(repo.run('bin/dependencies').status, 0);
  t.equal(repo.run('bin/ci').status, 0);
});
