import t from 'tap';
import { adopt, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { lock, OWN_RUBOCOP } from '../ruby/apps.js';
import { installBrakemanStandIn, MINITEST, order, orderSpec, orderTest, RAILS, RSPEC, railsApp } from './app.js';

const OWN = { '.rubocop.yml': OWN_RUBOCOP, 'README.md': '#Not linted\n' };
const MODEL = 'app/models/order.rb';

t.test('a green app with RuboCop, parallel Minitest and its own bin/ci stays as it is', RAILS, async (t) => {
  const files = {
    ...railsApp('rubocop'),
    ...MINITEST,
    ...OWN,
    'bin/ci': '#!/bin/sh\ntouch signed-off\n',
    'test/system/browser_test.rb': 'raise "needs a browser"\n',
  };
  const repo = adopt(t, files, { args: ['--yes'], prepare: lock('.') });
  t.strictSame([repo.read('Gemfile'), repo.read('bin/ci')], [files.Gemfile, files['bin/ci']]);
  t.match(repo.read('snuff.yaml'), /rails test:system/);
  assertPassesThenSkips(t, repo, '.');

  const changed = (edits, row, says) => assertRow(t, repo, '.', { phase: 'changed', edits, row, says });
  changed({ [MODEL]: order('cents + cents') }, 'PASS');
  changed({ [MODEL]: order('cents.zero? ? 0 : cents * 2') }, 'FAIL coverage');
  changed({ 'test/models/order_test.rb': orderTest(5) }, 'FAIL test');
});

t.test('both runners run where an app has tests for both', RAILS, async (t) => {
  const files = { ...railsApp('rubocop', 'rspec-rails'), ...MINITEST, ...RSPEC, ...OWN };
  const repo = adopt(t, files, { prepare: lock('.') });
  for (const edits of [{ 'test/models/order_test.rb': orderTest(5) }, { 'spec/models/order_spec.rb': orderSpec(5) }]) {
    assertRow(t, repo, '.', { phase: 'test', edits, row: 'FAIL test' });
  }
});

t.test('a new app, with no schema and no tests, gets RSpec and passes', RAILS, async (t) => {
  const { 'db/schema.rb': _, ...files } = railsApp();
  files['config/database.yml'] += 'development:\n  adapter: sqlite3\n  database: db/development.sqlite3\n';
  const repo = adopt(t, files, { args: ['--yes'], prepare: installBrakemanStandIn });
  t.ok(repo.has('spec/rails_helper.rb'));
  assertRow(t, repo, '.', { row: 'PASS', says: 'no tests' });
});
