import t from 'tap';
import {
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsAnywhere,
  assertRunsInEveryShell,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import { adoptNew } from '../adopt-new.js';
import { DUPLICATE_METHOD, under } from '../ruby/apps.js';
import { installBrakemanStandIn, order, orderSpec, RAILS, RSPEC, railsApp } from './app.js';

t.test('an app with only RSpec gets RuboCop, Brakeman, markdownlint and SimpleCov', RAILS, async (t) => {
  const files = under('web', { ...railsApp('rspec-rails'), ...RSPEC });
  const repo = adoptNew(t, files, { args: ['--yes'], prepare: installBrakemanStandIn });
  t.match(repo.read('web/Gemfile'), /rubocop.*\n.*brakeman.*\n.*mdl.*\n.*simplecov/);
  assertPassesThenSkips(t, repo, 'web', { mayWrite: ['web/Gemfile'] });
  t.equal(repo.generate(['--check']).status, 0, 'the added tools lead to the same scripts');
  t.equal(
    repo.read('../brakeman-arguments'),
    '--quiet --no-pager --exit-on-warn --exit-on-error --except EOLRails,EOLRuby',
  );

  const model = 'web/app/models/order.rb';
  assertFaultsFail(t, repo, 'web', {
    lint: { 'web/app/models/twice.rb': DUPLICATE_METHOD },
    build: { 'web/app/models/misnamed.rb': 'class Other\n  def a; end\nend\n' },
    test: { [model]: order('cents * 3') },
  });
  const changed = (edits, row, says) => assertRow(t, repo, 'web', { phase: 'changed', edits, row, says });
  changed({ [model]: order('cents.to_s.constantize') }, 'FAIL lint');
  changed({ 'web/README.md': '#Shop\n' }, 'FAIL lint', 'MD018');
  changed({ [model]: order('[1].fetch(1, 2) { 2 } * 2') }, 'FAIL test', /order\.rb:\d+: warning/);
  changed({ [model]: order('cents.zero? ? 0 : cents * 2') }, 'FAIL coverage');
  changed(
    { 'web/app/jobs/mail_job.rb': 'class MailJob\n  def a; end\nend\n' },
    'FAIL no test',
    'spec/jobs/mail_job_spec.rb',
  );
  assertFormats(t, repo, 'web', { path: model, messy: order('cents+cents'), tidy: order('cents + cents') });

  assertTakesPaths(t, repo, 'web', 'lint', {
    good: [model, 'web/config/database.yml', 'web/README.md'],
    bad: { 'web/docs/a b.md': '#Title\n' },
  });
  assertTakesPaths(t, repo, 'web', 'test', {
    good: ['web/spec/models', 'web/README.md'],
    bad: { 'web/spec/wrong_spec.rb': orderSpec(5) },
  });
  assertRunsAnywhere(t, repo, 'web');
  await assertRunsInEveryShell(t, repo, 'web', ['lint', 'test']);
});
