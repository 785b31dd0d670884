import t from 'tap';
import { journal, puppetRepo } from '../support/puppets.js';
import { loadSource } from '../support/source.js';

const SUITE = 'the whole suite';

/** `picks` maps a file to the tests that an edit of it must run. */
function checkPicks(t, stack, files, picks) {
  const inApp = Object.fromEntries(Object.entries(files).map(([path, text]) => [`a/${path}`, text]));
  const repo = puppetRepo(t, { a: { stack } }, { files: inApp });
  for (const [path, wanted] of Object.entries(picks)) {
    const result = repo.write({ [`a/${path}`]: `${files[path]}\nedited\n` }).run('bin/changed');
    t.equal(result.status, 0, result.output);
    const paths = journal(repo).at(-1).split(' ./').slice(1);
    t.strictSame(paths.length > 0 ? paths.sort() : SUITE, wanted, path);
    repo.write({ [`a/${path}`]: files[path] });
  }
}

t.test('Python', async (t) => {
  const files = {
    'src/shop/__init__.py': 'from .version import NUMBER',
    'src/shop/__main__.py': 'from shop import cli',
    'src/shop/cli.py': '',
    'src/shop/version.py': '',
    'src/shop/money.py': 'RATES = open("rates.json")',
    'src/shop/rates.json': '{}',
    'src/shop/pay.py': 'from . import money',
    'src/shop/db.py': '',
    'src/shop/mail.py': '',
    'src/shop/plugin.py': '',
    'tests/helpers.py': '',
    'tests/test_order.py': 'from shop.pay import charge\nimport helpers',
    'tests/test_command.py': 'run([sys.executable, "-m", "shop"])',
    'tests/shop/test_money.py': '',
    'tests/store/conftest.py': 'import shop.db',
    'tests/store/test_rows.py': 'load("rows.csv")',
    'tests/store/rows.csv': '',
    'tests/integration/test_sending.py': 'import shop.mail',
  };
  checkPicks(t, 'python', files, {
    'src/shop/money.py': ['tests/shop/test_money.py', 'tests/test_order.py'],
    'src/shop/rates.json': ['tests/shop/test_money.py', 'tests/test_order.py'],
    'src/shop/cli.py': ['tests/test_command.py'],
    'src/shop/db.py': ['tests/store/test_rows.py'],
    'tests/store/rows.csv': ['tests/store/test_rows.py'],
    'tests/helpers.py': ['tests/test_order.py'],
    'src/shop/version.py': SUITE,
    'src/shop/plugin.py': SUITE,
    'src/shop/mail.py': SUITE,
  });
});

t.test('a test that the settings leave out is not run by its path', async (t) => {
  const files = {
    'pytest.ini': '[pytest]\naddopts = --ignore=tests/old',
    'pay.py': '',
    'tests/test_pay.py': 'import pay',
    'tests/test_other.py': '',
    'tests/old/test_order.py': 'import pay',
  };
  checkPicks(t, 'python', files, { 'pay.py': SUITE });
});

t.test('Ruby and Rails', async (t) => {
  const files = {
    'lib/rounding.rb': '',
    'lib/money.rb': 'require_relative "rounding"',
    'lib/clock.rb': '',
    'app/models/line_item.rb': '',
    'app/models/order.rb': 'has_many :line_items',
    'app/models/badge.rb': '',
    'app/controllers/orders_controller.rb': 'Order.all',
    'app/views/orders/index.html.erb': '<%= Badge.first %>',
    'spec/support/time.rb': 'require "clock"',
    'spec/requests/orders_spec.rb': '',
    'spec/totals_spec.rb': 'require "money"\ncreate(:order)',
    'spec/other_spec.rb': '',
  };
  checkPicks(t, 'rails', files, {
    'lib/rounding.rb': ['spec/totals_spec.rb'],
    'app/models/line_item.rb': ['spec/requests/orders_spec.rb', 'spec/totals_spec.rb'],
    'app/models/badge.rb': ['spec/requests/orders_spec.rb'],
    'lib/clock.rb': SUITE,
  });
});

t.test('JavaScript', async (t) => {
  const files = {
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    'vitest.config.js': 'export default { setupFiles: ["./src/boot.js"], include: ["test/**/*.js"] };',
    'src/boot.js': 'import "./clock.js";',
    'src/clock.js': '',
    'src/money/index.ts': 'export * from "./round.js";',
    'src/money/round.ts': '',
    'src/words.js': 'import(`./locales/$' + '{name}.js`);',
    'src/locales/en.js': '',
    'test/common.js': 'require("../src/money");',
    'test/order.test.js': 'require("./common");',
    'test/price.test.js': 'import "@/money/round";',
    'test/words.test.js': '',
    'test/en.test.js': 'import "../src/clock.js";',
  };
  const picks = {
    'src/money/round.ts': ['test/order.test.js', 'test/price.test.js'],
    'src/locales/en.js': ['test/en.test.js', 'test/words.test.js'],
    'test/price.test.js': ['test/price.test.js'],
    'src/clock.js': SUITE,
  };
  checkPicks(t, 'javascript', files, picks);
});

t.test('a pick of every test is the whole suite', async (t) => {
  checkPicks(t, 'python', { 'pay.py': '', 'tests/test_pay.py': '' }, { 'pay.py': SUITE });
});

t.test('the work grows in step with the files', async (t) => {
  const { loadingTests } = loadSource('runtime/plan/loading-tests.ts');
  const layouts = {
    python: (at) => [`src/p${at}/base.py`, `tests/p${at}/test_base.py`, `src/new${at}.py`],
    ruby: (at) => [`lib/p${at}/base.rb`, `spec/p${at}/base_spec.rb`, `lib/new${at}.rb`],
    javascript: (at) => [`src/p${at}/base.js`, `test/p${at}/base.js`, `src/new${at}.js`],
  };
  for (const [name, layout] of Object.entries(layouts)) {
    const conventions = loadSource(`runtime/stacks/${name}.ts`)[name].tests;
    const rows = Array.from({ length: 20_000 }, (_, at) => layout(at));
    const [sources, tests, untested] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
    const chain = new Map(sources.slice(1).map((source, at) => [source, [sources[at]]]));
    const before = process.cpuUsage();
    t.equal(loadingTests('.', conventions, chain, rows.flat(), sources).picked.length, tests.length);
    for (const source of untested) conventions.suggestTest(source, tests);
    // One pass over the tests for each source would take minutes.
    t.ok(process.cpuUsage(before).user < 10e6, name);
  }
});
