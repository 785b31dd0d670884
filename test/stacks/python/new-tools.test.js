import t from 'tap';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { code, PAY, pyproject } from './project.js';

const BARE = { 'api/pyproject.toml': pyproject('api', { dev: [] }), ...code('api', 'shop') };

await t.test('missing tools are added, in the style of the code', needs('uv'), async (t) => {
  const letters = [...'abcdefghijklmn'].map((letter) => `'${letter}'`).join(' + ');
  const wide = `def fee(amount):\n  return amount + len(${letters}) - 13\n`;
  const files = {
    ...BARE,
    'api/shop/pay.py': wide,
    'api/tests/test_pay.py': BARE['api/tests/test_pay.py'].replace('    ', '  '),
    'api/tests/fixtures/broken.py': 'def (\n',
  };
  const repo = adopt(t, files, { args: ['--yes'] });
  t.match(repo.read('api/pyproject.toml'), /"pytest>=.*"pytest-cov>=.*"ruff>=/s);
  assertPassesThenSkips(t, repo, 'api');
  assertFaultsFail(t, repo, 'api', { lint: { 'api/shop/pay.py': `import os\n\n\n${wide}` } });
  t.match(repo.generate(['--check']), { status: 0 }, 'a second run sees the same tools');
});

await t.test('an app with Black alone keeps it, and passes the linter that it is given', needs('uv'), async (t) => {
  const files = {
    ...BARE,
    'api/pyproject.toml': pyproject('api', { dev: ['black', 'pytest'] }),
    'api/shop/pay.py': `import os\n\n\n${PAY}`,
  };
  const repo = adopt(t, files, { args: ['--yes'] });
  assertPassesThenSkips(t, repo, 'api');
  assertFaultsFail(t, repo, 'api', { lint: { 'api/shop/pay.py': PAY.replace('+ 1', '+ one') } });
  t.match(repo.generate(['--check']), { status: 0 }, 'a second run sees the same tools');
});

await t.test('--no-install prints the command', async (t) => {
  const repo = adopt(t, BARE);
  t.match(repo.plan, 'uv add --dev ruff pytest pytest-cov');
  t.equal(repo.read('api/pyproject.toml'), BARE['api/pyproject.toml']);
});

await t.test('--no-new-tools leaves steps that say so, and still runs the tests', needs('uv'), async (t) => {
  const repo = adopt(t, BARE, { args: ['--yes', '--no-new-tools'] });
  t.strictSame([repo.read('api/pyproject.toml'), repo.has('api/ruff.toml')], [BARE['api/pyproject.toml'], false]);
  t.match(repo.read('snuff.yaml'), /coverage: "?off/);
  for (const step of ['format', 'lint']) t.match(repo.run(`api/bin/${step}`).stdout, /^Nothing to do/, step);
  assertRow(t, repo, 'api', { row: 'PASS' });
  assertFaultsFail(t, repo, 'api', {
    build: { 'api/shop/pay.py': 'def (\n' },
    test: { 'api/shop/pay.py': PAY.replace('+', '-') },
  });
});

await t.test('tests that unittest would not find are given to pytest', async (t) => {
  const suite = 'from unittest import TestCase\n';
  const plan = (path) => adopt(t, { ...BARE, 'api/tests/test_pay.py': suite, [path]: suite }).plan;
  t.match(plan('api/tests/test_tax.py'), /test +unittest/);
  t.match(plan('api/tests/unit/test_tax.py'), /test +pytest/);
});
