import t from 'tap';
import { makeRepo } from '../../support/repo.js';
import { adopt, assertSoundScripts, barePath } from '../../support/stack-contract.js';
import { MINITEST, RSPEC, railsApp } from '../rails/app.js';
import { gemfile, price, priceSpec, priceTest, under } from './apps.js';

const planOf = (t, files, args = []) =>
  JSON.parse(makeRepo(t, files).generate(['--dry-run', '--json', ...args]).stdout);
const toolsOf = (app, step) => app.tools.filter((tool) => tool.step === step).map(({ tool }) => tool);

t.test('which Gemfiles are apps', async (t) => {
  const { apps } = planOf(t, {
    ...under('web', railsApp()),
    ...under('engine', {
      Gemfile: `gemspec\n${gemfile('rails')}`,
      'test/dummy/config/application.rb': 'Rails::Application',
    }),
    'commented/Gemfile': '\uFEFF# gem "fastlane"\r\ngem "sinatra"\r\n',
    'plugin/Gemfile': `gemspec\n${gemfile('fastlane')}`,
    'mobile/Gemfile': gemfile('cocoapods', 'rexml'),
    'mobile/fastlane/Gemfile': gemfile('fastlane', 'dotenv'),
    'site/Gemfile': gemfile('github-pages'),
  });
  t.strictSame(Object.fromEntries(apps.map(({ dir, stacks }) => [dir, stacks.join()])), {
    commented: 'ruby',
    engine: 'ruby',
    plugin: 'ruby',
    web: 'rails',
  });
});

t.test("an app's own tools win, wherever they are declared", async (t) => {
  const { apps, additions } = planOf(t, {
    ...under('a', { Gemfile: 'gemspec\n', 'a.gemspec': 'spec.add_development_dependency("standard")\n' }),
    ...under('b', { ...railsApp('rubocop-rails-omakase', 'brakeman'), ...MINITEST }),
    ...under('c', { Gemfile: gemfile('minitest', 'rubocop'), 'spec/a_spec.rb': '' }),
    ...under('d', { Gemfile: gemfile('test-unit', 'rubocop'), 'test/a_test.rb': '' }),
  });
  t.strictSame(
    apps.map((app) => [...toolsOf(app, 'lint'), toolsOf(app, 'test')[0]].join()),
    ['Standard,', 'RuboCop,Brakeman,Minitest', 'RuboCop,Minitest', 'RuboCop,test-unit'],
  );
  t.strictSame(additions, []);
});

t.test("Brakeman's own configuration is not overridden", async (t) => {
  const repo = adopt(t, { ...railsApp('rubocop', 'brakeman'), 'config/brakeman.yml': ':skip_checks: [CheckSQL]\n' });
  t.match(repo.read('bin/_root/lint'), /brakeman .*--exit-on-error --format tabs -- /);
});

t.test('worktrees take turns with a database server, and not with SQLite', async (t) => {
  const postgres = { ...railsApp(), 'config/database.yml': 'test:\n  adapter: postgresql\n' };
  t.match(adopt(t, postgres).read('snuff.yaml'), /^ +lock: database/m);
  t.notMatch(adopt(t, railsApp()).read('snuff.yaml'), /^ +lock:/m);
});

t.test("an added RuboCop follows the app's style", async (t) => {
  const repo = adopt(t, { Gemfile: '', 'a.rb': "a = [ 'b', {c: 'd'} ]\n" });
  t.strictSame(repo.read('.rubocop.yml').match(/(?<=EnforcedStyle: )\w+/g), ['single_quotes', 'space', 'no_space']);
});

t.test('the scripts', async (t) => {
  const repo = adopt(t, {
    ...under('bare', { Gemfile: '', 'lib/price.rb': price(), 'spec/price_spec.rb': priceSpec() }),
    ...under('own', { Gemfile: gemfile('standard', 'minitest'), 'test/price_test.rb': priceTest() }),
    "own/it's nested/Gemfile": gemfile('rspec'),
    ...under('web', { ...railsApp('rspec-rails'), ...RSPEC, ...MINITEST }),
  });
  for (const dir of ['bare', 'own', 'web']) await assertSoundScripts(t, repo, dir);

  const { status, output } = repo.run('web/bin/lint', [], { env: { PATH: barePath(repo) } });
  t.strictSame([status, output], [127, 'bundle is not on PATH. Install Ruby, then run this again\n']);
});
