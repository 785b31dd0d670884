import t from 'tap';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { code, lockWith, PAY, pyproject } from './project.js';

const MESSY = 'import os\nx=1\n';
const TYPED = 'def fee(amount: int) -> int:\n    return amount + 1\n';
const POETRY = `[tool.poetry]
name = "shop"
version = "0.1.0"

[tool.poetry.dependencies]
python = "^3.11"

[tool.poetry.group.dev.dependencies]
black = "*"
coverage = "*"
flake8 = "*"
isort = "*"
pytest = "*"

[tool.poetry.group.types]
optional = true
dependencies = { mypy = "*" }

[tool.black]
extend-exclude = '''
(
  /generated/  # from the schema
)
'''

[tool.isort]
extend_skip = ["generated"]
`;
const MAKEFILE = `sources = shop tests

lint:
\tpoetry run black -S --check $(sources)
\tpoetry run isort -c $(sources)
\t@poetry run flake8 $(sources)
\tpoetry run mypy --strict shop
`;
const MANAGE = `import os
import sys

from django.core.management import execute_from_command_line

os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
execute_from_command_line(sys.argv)
`;
const suiteOn = (module, base) =>
  `from ${module} import ${base}\n\nfrom shop.pay import fee\n\n\nclass Fee(${base}):\n    def test_fee(self):\n        self.assertEqual(fee(1), 2)\n`;

function assertChangedRunsTests(t, repo, dir) {
  const changed = (text, row) =>
    assertRow(t, repo, dir, { phase: 'changed', edits: { [`${dir}/shop/pay.py`]: text }, row });
  changed(TYPED, 'PASS');
  changed(TYPED.replace('+', '-'), 'FAIL test');
}

await t.test('Poetry with Black, isort, Flake8 and mypy', needs('poetry'), async (t) => {
  const keptOut = ['shop/generated/schema.py', 'scripts/once.py'];
  const files = {
    'pyproject.toml': POETRY,
    '.flake8': '[flake8]\nexclude =\n    generated,\n',
    Makefile: MAKEFILE,
    ...code('.', 'shop'),
    'shop/pay.py': `NAME = 'pay'\n\n\n${TYPED}`,
    ...Object.fromEntries(keptOut.map((path) => [path, MESSY])),
  };
  const repo = adopt(t, files, { prepare: lockWith('poetry', '.'), args: ['--yes'] });
  t.notMatch(repo.plan, /ruff|added/i);
  assertPassesThenSkips(t, repo, '.');
  assertFaultsFail(t, repo, '.', {
    lint: { 'shop/pay.py': `import os\n\n\n${TYPED}` },
    build: { 'shop/pay.py': PAY },
    coverage: { 'shop/pay.py': `${TYPED}\n\n${TYPED.replace('fee', 'tax').replace('1', '2')}` },
  });
  for (const step of ['format', 'lint']) t.equal(repo.run(`bin/_root/${step}`, keptOut).status, 0, step);
  t.equal(repo.git('status', '--porcelain'), '', 'what the repo keeps from its tools is kept from them by path too');
});

await t.test('Poetry 1 upgrades nothing that is locked', needs('uv'), async (t) => {
  const manifest = (range) =>
    `[tool.poetry]\npackage-mode = false\n\n[tool.poetry.dependencies]\npython = "^3.9"\nsix = "${range}"\n`;
  const prepare = (repo) => {
    const env = { UV_TOOL_DIR: `${repo.outside}/tools`, UV_TOOL_BIN_DIR: `${repo.outside}/bin` };
    repo.run('uv', ['tool', 'install', 'poetry==1.8.5'], { env });
    repo.env.PATH = `${repo.outside}/bin:${repo.env.PATH}`;
    lockWith('poetry', '.')(repo);
  };
  const repo = adopt(t, { 'pyproject.toml': manifest('1.15.0') }, { prepare });
  const { status, output } = repo.write({ 'pyproject.toml': manifest('*') }).run('bin/_root/dependencies');
  t.equal(status, 0, 'it locks and installs', { output });
  t.match(repo.read('poetry.lock'), /by Poetry 1\.8\.5.*name = "six"\nversion = "1\.15\.0"/s);
});

await t.test('pip, unittest and basedpyright', needs('python3'), async (t) => {
  const repo = adopt(t, {
    'api/pyproject.toml': '[tool.pyright]\ninclude = ["shop"]\ntypeCheckingMode = "basic"\n',
    'api/requirements-dev.txt': '# Tools\r\nbasedpyright>=1\r\n',
    ...code('api', 'shop'),
    'api/tests/test_pay.py': suiteOn('unittest', 'TestCase'),
  });
  assertPassesThenSkips(t, repo, 'api');
  assertFaultsFail(t, repo, 'api', { build: { 'api/shop/pay.py': TYPED.replace('-> int', '-> str') } });
  assertChangedRunsTests(t, repo, 'api');
});

await t.test("PDM, and Django's own runner", needs('pdm'), async (t) => {
  const rest = '\n[tool.pdm]\ndistribution = false\n';
  const files = {
    'pyproject.toml': pyproject('site', { dependencies: ['django<6'], dev: [], rest }),
    'manage.py': MANAGE,
    'settings.py': 'SECRET_KEY = "test"\n',
    'shop/__init__.py': '',
    'shop/pay.py': PAY,
    'shop/tests.py': suiteOn('django.test', 'SimpleTestCase'),
  };
  const prepare = (repo) => {
    repo.env.PDM_CHECK_UPDATE = 'false';
    lockWith('pdm', '.')(repo);
  };
  const repo = adopt(t, files, { prepare, args: ['--yes'] });
  assertPassesThenSkips(t, repo, '.');
  assertChangedRunsTests(t, repo, '.');
});

await t.test('Ruff from pre-commit comes at its version, and fixes only under format', async (t) => {
  const repo = adopt(t, {
    'pyproject.toml': pyproject('shop', { dev: ['pytest-cov'] }),
    '.pre-commit-config.yaml': `repos:
  - repo: https://example.invalid/ruff-pre-commit
    rev: v0.9.1
    hooks:
      - { id: ruff, args: [--fix, --unsafe-fixes], exclude: ^legacy/ }
      - id: ruff-format
`,
    ...code('.', 'shop'),
    'legacy/old.py': MESSY,
  });
  t.match(repo.read('bin/_root/dependencies'), /^venv_install '?ruff==0\.9\.1'?$/m);
  t.notOk(repo.has('ruff.toml'));
  t.match(repo.read('bin/_root/format'), /ruff check --force-exclude --no-cache --fix-only --no-unsafe-fixes/);
  t.match(
    repo.read('bin/_root/lint'),
    /^each_changed_file .*'!legacy' .venv\/bin\/ruff check --force-exclude --no-cache --no-fix /m,
  );
});

await t.test("a command in the repo's CI or Makefile counts for the app that it runs in", async (t) => {
  const app = (dir) => ({
    [`${dir}/pyproject.toml`]: pyproject(dir, { dev: ['black', 'mypy', 'ruff'] }),
    ...code(dir, 'shop'),
  });
  const repo = adopt(t, {
    ...app('a'),
    ...app('b'),
    Makefile: 'all: mypy\nmypy:\n\tcd b && uv run mypy --strict shop # not the tests\n',
    '.github/workflows/broken.yml': 'jobs: [\n',
    '.github/workflows/ci.yml': `on: push
jobs:
  a:
    defaults: { run: { working-directory: a } }
    steps:
      - run: pip install black flake8
      - run: uv run --frozen ruff format --check --line-length 100
      - run: python -m pytest -v -m "not slow"
`,
  });
  t.match(repo.read('a/bin/format'), 'ruff format --force-exclude --no-cache --line-length 100 --');
  t.match(repo.read('a/bin/test'), "pytest -m 'not slow' ");
  t.notMatch(repo.read('a/bin/build'), 'mypy');
  t.match(repo.read('b/bin/format'), 'Nothing to do');
  t.notMatch(repo.read('b/bin/test'), 'not slow');
  t.match(repo.read('b/bin/build'), /^in_venv mypy --strict shop$/m);
  t.notMatch(repo.plan, /flake8/i);
});
