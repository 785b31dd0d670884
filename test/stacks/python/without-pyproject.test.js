import t from 'tap';
import { makeRepo } from '../../support/repo.js';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { workflow } from '../workflow.js';
import { code, PAY } from './project.js';

const SETUP = `from setuptools import setup

TESTS = [
    "six",  # for the tests
]
setup(name="shop", packages=["shop"], extras_require={"docs": ["not-a-package"], "checks": TESTS})
`;
const installOf = (t, files) => adopt(t, { ...code('.', 'shop'), ...files }).read('bin/_root/dependencies');

t.test('which folders are apps', async (t) => {
  const repo = makeRepo(t, {
    'lib/setup.py': SETUP,
    'lib/tools/requirements.txt': '',
    'lib/tools/release.py': '',
    'lib/shop/setup.py': 'def setup():\n    pass\n',
    'declared/setup.cfg': '\uFEFF[options]\r\npackages = find:\r\n',
    'named/setup.cfg': '[metadata]\nname = named\n',
    'job/requirements.txt': '',
    'job/nightly_report.py': '',
    'site/requirements/base.txt': '',
    'site/manage.py': '',
    'docs/requirements.txt': '',
    'docs/conf.py': '',
    'playbooks/requirements.txt': 'ansible\n',
    'styles/setup.cfg': '[flake8]\n',
    'requirements.txt': 'mkdocs\n',
  });
  const { apps } = JSON.parse(repo.generate(['--dry-run', '--json']).stdout);
  t.strictSame(
    apps.map(({ dir }) => dir),
    ['declared', 'job', 'lib', 'named', 'site'],
  );
});

await t.test('a setup.py is installed and checked as its CI does it', needs('python3'), async (t) => {
  const files = {
    'setup.py': SETUP,
    ...code('.', 'shop'),
    'shop/old.py': 'x=1\n',
    'tests/pins.txt': '',
    'tests/test_env.py':
      'import os\n\nimport six\n\n\ndef test_env():\n    assert six and os.environ["MODE"] == "ci"\n',
    'tests/test_live.py': 'def test_live():\n    raise OSError\n',
    ...workflow([
      'python -m pip install --upgrade pip flake8 pytest -r tests/pins.txt -e ".[checks]"',
      'flake8 . --count --select=E9,F63,F7,F82 --show-source --statistics',
      'flake8 . --count --exit-zero --max-complexity=10',
      { run: 'pytest -v --ignore tests/test_live.py tests', env: { MODE: 'ci' } },
    ]),
  };
  const repo = adopt(t, files, { args: ['--yes', '--no-new-tools'] });
  t.strictSame([repo.read('setup.py'), repo.has('pyproject.toml')], [SETUP, false]);
  assertPassesThenSkips(t, repo, '.');
  assertRow(t, repo, '.', { edits: { 'shop/old.py': 'x=2\n' }, row: 'PASS' });
  assertFaultsFail(t, repo, '.', {
    lint: { 'shop/pay.py': PAY.replace('+ 1', '+ one') },
    test: { 'shop/pay.py': PAY.replace('+', '-') },
    install: { 'tests/pins.txt': './nowhere\n' },
  });
});

t.test("tox's environments say what to install", async (t) => {
  const tox = `[tox]
envlist = py3, style
[testenv]
deps =
    -r{toxinidir}/reqs/unit.txt
    # A comment.
    py27: mock
    freezegun >= 1
extras = checks
commands = pytest {posargs}
[testenv:style]
deps = flake8==7.0.0
commands = flake8 shop
[testenv:docs]
deps = sphinx
`;
  t.match(
    installOf(t, { 'setup.py': SETUP, 'tox.ini': tox, 'reqs/unit.txt': 'pytest-cov\n', ...workflow(['tox']) }),
    /^pip_install -r reqs\/unit.txt -e '\.\[checks\]' 'freezegun >= 1' '?flake8==7.0.0'?$/m,
  );
});

t.test('pip cannot install a setup.cfg alone, so the script names what that requires', async (t) => {
  const cfg = '[options]\ninstall_requires =\n  six\n\n[options.extras_require]\ntest = pytest-cov\ndocs = sphinx\n';
  t.match(installOf(t, { 'setup.cfg': cfg }), /^pip_install six pytest-cov ruff$/m);
});

t.test('a list with hashes is installed by itself', async (t) => {
  const install = installOf(t, { 'requirements.txt': 'six==1.16.0 \\\n  --hash=sha256:00\n' });
  t.match(install, 'pip_install -r requirements.txt\npip_install ruff pytest pytest-cov\n');
});
