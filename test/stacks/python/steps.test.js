import t from 'tap';
import {
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsAnywhere,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
  barePath,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { adoptNew } from '../adopt-new.js';
import { code, lockWith, PAY, pyproject, testOf } from './project.js';

const RULES = '\n[tool.ruff.lint]\nselect = ["F401", "F821"]\n';
const FILES = {
  'api/pyproject.toml': pyproject('api', { rest: RULES }),
  ...code('api', 'shop'),
  'api/notes.txt': 'a b\n',
};
const SOURCE = 'api/shop/pay.py';
const FAILING = 'def test_fails():\n    assert not __name__\n';
const MESSY = PAY.replace(' + ', '+');

await t.test('the scripts', (t) => assertSoundScripts(t, adoptNew(t, FILES), 'api'));

await t.test('a missing tool is one line', async (t) => {
  const line = 'ruff is not installed. Run bin/dependencies, or npx create-snuff-bins to add it\n';
  t.match(adoptNew(t, FILES).run('api/bin/lint'), { status: 127, output: new RegExp(`^${line}$`) });
});

await t.test('an app with uv, Ruff and pytest', needs('uv'), async (t) => {
  const repo = adoptNew(t, FILES);
  assertPassesThenSkips(t, repo, 'api', { mayWrite: ['api/uv.lock'] });
  assertFaultsFail(t, repo, 'api', {
    install: { 'api/pyproject.toml': pyproject('api', { dependencies: ['pytest>=7'], rest: RULES }) },
    format: { [SOURCE]: 'def (\n' },
    lint: { [SOURCE]: `import os\n\n\n${PAY}` },
    // It parses, and only the compiler minds.
    build: { [SOURCE]: `${PAY}\n\nbreak\n` },
    test: { [SOURCE]: PAY.replace('+', '-') },
  });
  assertFormats(t, repo, 'api', { path: SOURCE, messy: MESSY, tidy: PAY });
  const good = ['api/shop/pay.py', 'api/tests', 'api/notes.txt'];
  assertTakesPaths(t, repo, 'api', 'format', { good, bad: { 'api/shop/[é] "a".py': 'def (\n' } });
  assertTakesPaths(t, repo, 'api', 'lint', { good, bad: { 'api/-rf.py': 'import os\n' } });
  assertTakesPaths(t, repo, 'api', 'test', { good, bad: { 'api/shop/test_more.py': FAILING } });
  assertRunsAnywhere(t, repo, 'api');
  await assertRunsInEveryShell(t, repo, 'api');

  const changed = (edits, row, says) => assertRow(t, repo, 'api', { phase: 'changed', edits, row, says });
  const branching = PAY.replace('    return', '    if amount:\n        amount = 1\n    return');
  changed({ [SOURCE]: branching }, 'FAIL coverage', /shop\/pay\.py/);
  changed({ 'api/shop/tax.py': PAY }, 'FAIL no test', /tests\/test_tax\.py/);
  // No test loads the source that this one is named for.
  changed({ 'api/jobs/tax.py': PAY, 'api/tests/test_tax.py': testOf('shop.pay') }, 'FAIL coverage', /tax\.py/);
  changed({ 'api/shop/__init__.py': '"""The shop."""\n\n__version__ = "1"\n' }, 'PASS');
  changed({ [SOURCE]: null }, 'FAIL test');
  changed({ 'api/pyproject.toml': FILES['api/pyproject.toml'].replace('F821', 'D103') }, 'FAIL lint', /D103/);
  assertRow(t, repo, 'api', { edits: { 'api/tests/test_pay.py': null }, row: 'PASS', says: /no tests/ });
});

await t.test('an app at the root leaves out nested apps and worktrees', needs('uv'), async (t) => {
  const inner = { 'inner/pyproject.toml': pyproject('inner'), 'inner/test_inner.py': FAILING, 'inner/a.py': MESSY };
  const files = { '.gitignore': '/.claude/\n', 'pyproject.toml': pyproject('top'), ...code('.', 'shop'), ...inner };
  const repo = adoptNew(t, files, { prepare: lockWith('uv', '.') });
  for (const folder of ['later', '.claude/worktrees/agent']) {
    repo.git('worktree', 'add', '-q', folder);
    repo.write({ [`${folder}/shop/pay.py`]: MESSY, [`${folder}/tests/test_more.py`]: FAILING });
  }
  assertRow(t, repo, '.', { args: ['_root'], row: 'PASS' });
  t.strictSame([repo.read('inner/a.py'), repo.read('later/shop/pay.py')], [MESSY, MESSY]);

  // From inside a folder that the outer checkout ignores, and with the outer environment active.
  const agent = repo.at(repo.path('.claude/worktrees/agent'));
  const env = { VIRTUAL_ENV: repo.path('.venv'), UV_PROJECT_ENVIRONMENT: repo.path('.venv') };
  assertRow(t, agent, '.', { args: ['_root'], env, row: 'FAIL test', says: /test_more/ });
  t.strictSame([agent.read('shop/pay.py'), agent.has('.venv/bin/pytest')], [PAY, true]);
});

await t.test('a missing package manager is one line', async (t) => {
  const repo = adoptNew(t, FILES);
  const { status, output } = repo.run('api/bin/dependencies', [], { env: { PATH: barePath(repo) } });
  t.strictSame({ status, output }, { status: 127, output: 'uv is not on PATH. Install it, then run this again\n' });
});

await t.test("the app's own habits around coverage", needs('uv'), async (t) => {
  const rest = `${RULES}\n[tool.coverage.report]\nfail_under = 100\nomit = ["*/compat.py", "tests/*"]\n`;
  const repo = adoptNew(t, {
    ...FILES,
    'api/pyproject.toml': pyproject('api', { rest }),
    'api/shop/compat.py': PAY,
    'api/tests/test_untraced.py': 'import sys\n\n\ndef test_untraced():\n    assert sys.gettrace() is None\n',
  });
  assertPassesThenSkips(t, repo, 'api', { mayWrite: ['api/uv.lock'] });
  assertFaultsFail(t, repo, 'api', { test: { [SOURCE]: PAY.replace('+', '-') }, coverage: { 'api/shop/tax.py': PAY } });
  assertRow(t, repo, 'api', { phase: 'changed', edits: { 'api/shop/compat.py': PAY.replace('1', '2') }, row: 'PASS' });
});
