import t from 'tap';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { workflow } from '../workflow.js';
import { code, lockWith, PAY, pyproject } from './project.js';

/** Each of Ruff's commands and each type checker has something to say about it. */
const OLD = { 'shop/old.py': 'import os\nx: int="a"\n' };

await t.test('tools that CI does not run stay out, and those that it brings are installed', needs('uv'), async (t) => {
  const manifest = pyproject('shop', { dev: ['mypy', 'ruff', 'pytest-cov'], rest: '\n[tool.mypy]\nstrict = true\n' });
  const files = {
    'pyproject.toml': manifest,
    ...code('.', 'shop'),
    ...OLD,
    'shop/python2.py': 'print "a"\n',
    ...workflow(['uvx ty check shop/pay.py', 'uv run pytest']),
  };
  const repo = adopt(t, files, { args: ['--yes'], prepare: lockWith('uv', '.') });
  t.equal(repo.read('pyproject.toml'), manifest);
  assertPassesThenSkips(t, repo, '.');
  t.notMatch(repo.run('bin/snuff', ['doctor']).output, /by hand/);
  assertFaultsFail(t, repo, '.', { build: { 'shop/pay.py': `${PAY}\n\nfee(1, 2)\n` } });
  assertRow(t, repo, '.', { edits: { 'shop/old.py': 'def (\n' }, row: 'FAIL build' });
});

await t.test('with no checks, existing code is judged where it changes', needs('uv'), async (t) => {
  const files = { 'pyproject.toml': pyproject('shop'), ...code('.', 'shop'), ...OLD };
  const repo = adopt(t, files, { args: ['--yes', '--coverage', 'off'], prepare: lockWith('uv', '.') });
  assertPassesThenSkips(t, repo, '.');
  assertRow(t, repo, '.', { edits: { 'shop/pay.py': `# More.\n${PAY}` }, row: 'PASS' });
  const old = OLD['shop/old.py'];
  assertRow(t, repo, '.', { edits: { 'shop/old.py': `# More.\n${old}` }, row: 'PASS' });
  for (const phase of ['ci', 'changed'])
    assertRow(t, repo, '.', { phase, edits: { 'shop/old.py': `import sys\n${old}` }, row: 'FAIL lint', says: /`sys`/ });
  t.equal(repo.run('bin/lint', ['shop/old.py']).status, 1, 'a file that is named is judged whole');
  const long = `${old}${Array.from({ length: 9 }, (_, at) => `y${at} = ${at}\n`).join('')}`;
  repo.write({ 'shop/long.py': long }).commit().git('mv', 'shop/long.py', 'shop/moved.py');
  assertRow(t, repo, '.', { edits: { 'shop/moved.py': `${long}z = 1\n` }, row: 'PASS' });
  repo.commit();
  repo.write({ 'shop/uses.py': 'import os\n\nSEP = os.sep\n' }).commit();
  assertRow(t, repo, '.', { edits: { 'shop/uses.py': 'SEP = os.sep\n' }, row: 'FAIL lint', says: /F821/ });
  repo.write({ 'shop/old.py': `import sys\n${old}` }).commit();
  assertRow(t, repo, '.', { args: ['--since', 'HEAD~'], row: 'FAIL lint', says: /`sys`/ });
});

t.test("Django's runner gets the settings that CI gives it", async (t) => {
  const run = 'python manage.py test -v 2 --exclude-tag slow shop.tests';
  const repo = adopt(t, {
    'requirements.txt': 'django\npytest\n',
    'manage.py': 'import django\n',
    ...workflow([{ run, env: { DJANGO_SETTINGS_MODULE: 'site.test', FORCE_COLOR: '1' } }]),
  });
  t.match(
    repo.read('bin/_root/test'),
    /^export DJANGO_SETTINGS_MODULE=site.test\n.* django --noinput --exclude-tag slow -- /m,
  );
});

t.test('a check at the root is cut down to each app', async (t) => {
  const app = (dir) => ({ [`${dir}/pyproject.toml`]: pyproject(dir), ...code(dir, 'shop') });
  const repo = adopt(t, {
    ...app('a'),
    ...app('b'),
    'lint.toml': '',
    ...workflow(['ruff check --config lint.toml a/shop b', 'pyrefly check a/shop']),
  });
  t.match(repo.read('a/bin/lint'), /'!tests' .venv\/bin\/ruff check .* --config ..\/lint.toml --no-fix /);
  t.notMatch(repo.read('b/bin/lint'), '!tests');
  t.match(repo.read('a/bin/build'), /^in_venv pyrefly check shop$/m);
  t.notMatch(repo.read('b/bin/build'), 'pyrefly');
});

t.test('a project that CI installs with pip is not handed to uv', async (t) => {
  const files = { 'pyproject.toml': pyproject('shop'), ...code('.', 'shop') };
  const installOf = (line) => adopt(t, { ...files, ...workflow([line, 'pytest']) });
  const repo = installOf('pip install pytest');
  t.match(repo.read('bin/_root/dependencies'), /^pip_install .*pytest/m);
  t.equal(repo.generate(['--check']).status, 0, 'and nothing is added to its manifest');
  t.match(installOf('pip install uv && uv sync').read('bin/_root/dependencies'), /^uv_sync/m);
});

t.test("tox's call on the installed package is the same call on its sources", async (t) => {
  const tox =
    '[tox]\nenvlist = py3\n[testenv]\nchangedir = .tox\ncommands = pytest --doctest-modules {envsitepackagesdir}/shop {toxinidir}/tests\n';
  const repo = adopt(t, {
    'pyproject.toml': pyproject('shop'),
    ...code('.', 'shop'),
    'tox.ini': tox,
    ...workflow(['tox']),
  });
  t.match(repo.read('bin/_root/test'), /--suite shop --suite tests .*pytest --doctest-modules/);
  t.notMatch(repo.read('bin/_root/lint'), 'ruff');
});

t.test("a hook's tool that nothing installs is no gate, and tox's -f picks environments", async (t) => {
  const repos = [{ repo: 'https://example.com/hooks', rev: 'v1', hooks: [{ id: 'bandit' }] }];
  const repo = adopt(t, {
    'pyproject.toml': pyproject('shop', { rest: '\n[tool.bandit]\n' }),
    ...code('.', 'shop'),
    '.pre-commit-config.yaml': JSON.stringify({ repos }),
    'tox.ini':
      '[tox]\nenvlist = py3, typing-mypy\n[testenv]\ncommands = pytest\n[testenv:typing-mypy]\ncommands = mypy shop\n',
    ...workflow(['tox run -f typing']),
  });
  t.match(repo.read('snuff.yaml'), /run: bandit.*requires:\n +- bandit/s);
  t.match(repo.read('bin/_root/build'), /mypy/);
});
