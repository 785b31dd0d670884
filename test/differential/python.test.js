import t from 'tap';
import { needs } from '../support/toolchain.js';
import { FIXTURES } from './checkout.js';
import { differential } from './differential.js';

const apps = { core: 'packages/core', web: 'apps/web', cli: 'apps/cli' };

const VALUE = '# Draft 1\ndef value():\n    return 1\n';

const borrowing = (from) => `from ${from} import value\n\n\ndef borrowed():\n    return value()\n`;
const passingOn = (name) =>
  `from shop_${name}.app import borrowed as theirs\n\n\ndef borrowed():\n    return theirs()\n`;

const suite = (name) => `import subprocess
import sys
from pathlib import Path

from shop_${name}.app import borrowed
from shop_${name}.value import value

HERE = Path(__file__).parent


def test_values():
    assert [value(), borrowed()] == [1, 1]


def test_data():
    assert (HERE / "data.txt").read_text() == "good\\n"


def test_fixture():
    assert (HERE.parents[2] / ${FIXTURES[name].replace(/[^/]+/g, '"$&"').replaceAll('/', ' / ')}).read_text() == "good\\n"


def test_program():
    assert subprocess.check_output([sys.executable, "main.py"], text=True) == "good\\n"
`;

const manifest = (name, needed) => `[project]
name = "shop-${name}"
version = "1.0.0"
requires-python = ">=3.11"
dependencies = [${needed ? `"shop-${needed}"` : ''}]

[build-system]
requires = ["uv_build"]
build-backend = "uv_build"
`;

const ROOT_MANIFEST = `[dependency-groups]
dev = ["pytest"]

[tool.uv.workspace]
members = ["packages/*", "apps/*"]

[tool.uv.sources]
shop-core = { workspace = true }
shop-web = { workspace = true }
`;

const app = (name, needed) =>
  Object.entries({
    'pyproject.toml': manifest(name, needed),
    'main.py': 'print("good")\n',
    [`src/shop_${name}/__init__.py`]: '',
    [`src/shop_${name}/value.py`]: VALUE,
    [`src/shop_${name}/app.py`]: needed ? passingOn(needed) : borrowing('.value'),
    'tests/data.txt': 'good\n',
    'tests/test_app.py': suite(name),
  }).map(([path, text]) => [`${apps[name]}/${path}`, text]);

const python = {
  apps,
  files: {
    'pyproject.toml': ROOT_MANIFEST,
    ...Object.fromEntries([...app('core'), ...app('web', 'core'), ...app('cli')]),
  },
  ignored: ['.venv/', '__pycache__/', '.pytest_cache/'],
  lock: 'uv lock',
  lockfile: 'uv.lock',
  // Only uv's downloads are shared: bytecode and pytest's cache are in the clone.
  install: 'uv sync --locked --all-packages',
  check: '../../.venv/bin/pytest -q',
  source: 'src/shop_APP/value.py',
  rename: {
    to: 'src/shop_APP/amount.py',
    importers: { 'src/shop_APP/app.py': ['.value ', '.amount '], 'tests/test_app.py': ['.value ', '.amount '] },
  },
  faults: {
    value: { 'src/shop_APP/value.py': ['return 1', 'return 2'] },
    syntax: { 'src/shop_APP/value.py': ['value():', 'value()'] },
    // The app's own tests still pass, but those that import it do not.
    interface: { 'src/shop_APP/app.py': ['def borrowed', 'def lent'], 'tests/test_app.py': ['borrowed', 'lent'] },
    data: { 'tests/data.txt': ['good', 'poor'] },
    program: { 'main.py': ['good', 'poor'] },
  },
  imports: {
    declared: (name) => ({
      files: { 'src/shop_APP/app.py': passingOn(name), 'pyproject.toml': manifest('cli', name) },
      command: 'uv lock',
      faults: ['value', 'interface'],
    }),
    undeclared: (name) => ({ files: { 'src/shop_APP/app.py': passingOn(name) }, faults: ['value', 'interface'] }),
    byAlias: (name) => ({
      files: { 'src/shop_APP/app.py': `import shop_${name}.app as theirs\n\nborrowed = theirs.borrowed\n` },
    }),
    byPath: (name) => ({
      files: {
        'src/shop_APP/app.py': `import runpy\n\nborrowed = runpy.run_path("../../${apps[name]}/src/shop_${name}/value.py")["value"]\n`,
      },
      isDirect: true,
    }),
  },
  newSource: (folder) => ({
    path: `src/shop_APP/${folder}/price.py`,
    text: VALUE,
    importers: { 'src/shop_APP/app.py': borrowing(`.${folder}.price`) },
  }),
  quick: ['import.undeclared', 'sharedFixture', 'ignoredSource', 'oldMtime', 'worktree'],
};

t.test('Python: every verdict is that of a fresh clone', needs('uv'), async (t) => differential(t, python));
