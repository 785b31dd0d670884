import t from 'tap';
import { makeRepo } from '../../support/repo.js';
import { loadSource } from '../../support/source.js';

const { rails, ruby } = loadSource('runtime/stacks/ruby.ts');
const { openRepoFiles } = loadSource('runtime/config/repo-files.ts');

t.test('which tests are named for a source', async (t) => {
  for (const [source, test, expected] of [
    ['app/models/user.rb', 'spec/models/user_spec.rb', true],
    ['app/models/user.rb', 'test/models/user_test.rb', true],
    ['app/models/user.rb', 'spec/models/admin/user_spec.rb', false],
    ['app/models/user.rb', 'spec/policies/user_spec.rb', false],
    ['app/models/user.rb', 'spec/models/super_user_spec.rb', false],
    ['app/controllers/api/users_controller.rb', 'spec/requests/api/users_spec.rb', true],
    ['app/controllers/users_controller.rb', 'test/system/users_test.rb', false],
    ['lib/shop/cart/item.rb', 'spec/cart/item_spec.rb', true],
    ['lib/shop/cart/item.rb', 'spec/lib/shop/cart/item_spec.rb', true],
    ['lib/shop/cart/item.rb', 'test/test_item.rb', true],
    ['app.rb', 'spec/app_spec.rb', true],
  ]) {
    t.strictSame(ruby.tests.testsFor(source, [test]), expected ? [test] : [], `${source} and ${test}`);
  }
});

t.test('the suggested test follows those that exist, and then matches', async (t) => {
  for (const [source, tests, expected] of [
    ['app/models/user.rb', [], 'spec/models/user_spec.rb'],
    ['app/models/user.rb', ['test/jobs/a_test.rb'], 'test/models/user_test.rb'],
    ['lib/shop/$&.rb', ['test/test_a.rb'], 'test/shop/test_$&.rb'],
    ['lib/tax.rb', ['spec/lib/a_spec.rb'], 'spec/lib/tax_spec.rb'],
  ]) {
    t.equal(ruby.tests.suggestTest(source, tests), expected);
    t.strictSame(ruby.tests.testsFor(source, [expected]), [expected]);
  }
});

t.test('sources, tests and configuration', async (t) => {
  const kindOf = (path) =>
    rails.tests.isTest(path)
      ? 'test'
      : rails.tests.isSource(path)
        ? 'source'
        : rails.isConfig(path)
          ? 'config'
          : 'other';
  const kinds = {
    'app/models/user.rb': 'source',
    'lib/templates/model.rb': 'other',
    'script/once.rb': 'other',
    'test/test_user.rb': 'test',
    'test/test_helper.rb': 'config',
    'spec/fixtures/a_spec.rb': 'config',
    'db/migrate/1_add.rb': 'config',
    '.rubocop_todo.yml': 'config',
    'Gemfile.lock': 'config',
  };
  t.strictSame(Object.fromEntries(Object.keys(kinds).map((path) => [path, kindOf(path)])), kinds);
});

t.test('files with no code to run', async (t) => {
  const empty = [
    '',
    '# a\n=begin\nputs 1\n=end\n',
    'require "a"\r\nmodule A\r\n  class Error < StandardError; end # b\r\nend',
  ];
  for (const text of empty) t.notOk(ruby.tests.hasCode(text), JSON.stringify(text));
  const code = ['class A\n  has_many :b\nend', 'A = "#{b}"', 'require "a"; a', '=begin\n=end\nputs 1'];
  for (const text of code) t.ok(ruby.tests.hasCode(text), JSON.stringify(text));
});

t.test('the paths that a Gemfile names', async (t) => {
  const repo = makeRepo(t, {
    'apps/web/Gemfile': [
      '\uFEFFgemspec path: "."',
      'gem "a", path: "../a/"',
      "gem 'b', :path => '../../gems/b'",
      'gem "c", path: File.expand_path("../c", __dir__)',
      'path "../components" do',
      'eval_gemfile("../Gemfile.shared")',
      '# gem "d", path: "../d"',
      'gem "e", path: "../../../outside"',
    ].join('\r\n'),
    'apps/web/Gemfile.lock': 'PATH\n  remote: ../computed\n  specs:\n',
  });
  t.strictSame(
    ruby.describe(
      'apps/web',
      openRepoFiles(repo.root, () => []),
    ).dependsOn,
    ['apps/a', 'gems/b', 'apps/c', 'apps/components', 'apps/Gemfile.shared', '../outside', 'apps/computed'],
  );
});
