// Under changed-lines, with real runners: most report only one line of a statement.
import t from 'tap';
import { adopt } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { adoptInstalled, INSTALLS, manifest } from './javascript/support.js';
import { code, lockWith, PAY, pyproject } from './python/project.js';
import { gemfile, price, priceSpec, RUBY, under } from './ruby/apps.js';

/** Edits every line that says `unrun`, which must be reported, and every one that says `fine`, which must not. */
function assertReports(t, repo, path) {
  const manifestText = repo.read('snuff.yaml').replace(/^ +coverage:.*\n/gm, '');
  repo.write({ 'snuff.yaml': manifestText.replace(/^( +)stack:.*\n/m, '$&$1coverage: changed-lines\n') });
  repo.run('bin/format');
  const text = repo.commit().read(path);
  const { status, output } = repo.write({ [path]: text.replace(/unrun|fine/g, '$&2') }).run('bin/changed');
  const reported = (/uncovered lines: (.*)/.exec(output)?.[1].split(', ') ?? []).flatMap((range) => {
    const [from, to = from] = range.split('-').map(Number);
    return Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
  });
  const expected = text.split('\n').flatMap((line, index) => (line.includes('unrun') ? index + 1 : []));
  t.strictSame({ status, reported }, { status: 1, reported: expected }, path, { output });
}

const PYTHON = `${PAY}

def other(a):
    print(
        # fine
        "unrun",
        a.unrun,
    )
    a.run("""
unrun
""")
    # fine
    return a


NAMES = [
    "fine",
]
`;

t.test('coverage.py', needs('uv'), async (t) => {
  const files = { 'a/pyproject.toml': pyproject('shop'), ...code('a', 'shop'), 'a/shop/pay.py': PYTHON };
  files['a/pyproject.toml'] += '[tool.pytest.ini_options]\npythonpath = ["."]\n';
  assertReports(t, adopt(t, files, { prepare: lockWith('uv', 'a') }), 'a/shop/pay.py');
});

const RUBY_SOURCE = `${price()}
def other(list)
  puts(
    :unrun,
    1
  )
  puts :first,
       :unrun
  list.sort
      .unrun
  puts <<~TEXT
    unrun
  TEXT
  rows = {
    unrun: 1
  }
  # fine
  rows
end

NAMES = [
  :fine
].freeze
`;

t.test('Ruby', RUBY, async (t) => {
  const app = { Gemfile: gemfile('rspec'), 'lib/price.rb': RUBY_SOURCE, 'spec/price_spec.rb': priceSpec() };
  assertReports(t, adopt(t, under('a', app), { args: ['--yes', '--no-new-tools'] }), 'a/lib/price.rb');
});

const SCRIPT = `function other(list) {
  list.add(
    "unrun",
    () => {
      list.clear();
    },
    list.unrun,
  );
  const {
    unrun,
  } = list;
  const text = \`
unrun
\`;
  return list
    .unrun(text);
}

function used() {
  return [
    "fine",
  ];
}
`;
const RUNNERS = {
  jest: { script: 'jest', packages: { jest: '29' }, type: 'commonjs' },
  vitest: { script: 'vitest run --globals', packages: { vitest: '4', '@vitest/coverage-v8': '4' } },
  bun: { script: 'bun test', packages: {} },
};

for (const [name, { script, packages, type = 'module' }] of Object.entries(RUNNERS)) {
  t.test(name, INSTALLS, async (t) => {
    const isModule = type === 'module';
    const files = under('a', {
      'package.json': manifest('a', { type, scripts: { test: script }, devDependencies: packages }),
      'src/a.js': `${SCRIPT}${isModule ? 'export' : 'module.exports ='} { other, used };\n`,
      'src/a.test.js': `${isModule ? 'import { used } from "./a.js"' : 'const { used } = require("./a.js")'};\ntest("a", () => { used(); });\n`,
    });
    assertReports(t, adoptInstalled(t, files, 'cd a && npm install', ['--yes', '--no-new-tools']), 'a/src/a.js');
  });
}
