import t from 'tap';
import { code, lockWith, PAY, pyproject, testOf } from '../stacks/python/project.js';
import { adopt, assertRow } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { assertSeesOlderFile, moveOver } from './support.js';

const TYPED = 'RATE: int = 1\n';
const TEST = testOf('shop.pay');

t.test("bytecode, pytest's rewritten tests, mypy and Black", needs('uv'), async (t) => {
  // Later versions of pytest go by a test's hash.
  const dev = ['pytest<9', 'pytest-cov', 'mypy', 'black', 'ruff'];
  const files = {
    'api/pyproject.toml': pyproject('api', {
      dev,
      rest: '\n[tool.mypy]\nfiles = ["shop"]\ncache_dir = ".venv/types"\n',
    }),
    ...code('api', 'shop'),
    'api/shop/rate.py': TYPED,
    'api/shop/old/__init__.py': '',
    'api/tests/test_old.py': 'import shop.old\n\n\ndef test_old():\n    assert shop.old\n',
  };
  const repo = adopt(t, files, { prepare: lockWith('uv', 'api') });
  repo.env.PYTHONDONTWRITEBYTECODE = undefined;
  const sees = (path, good, bad, row) => assertSeesOlderFile(t, repo, 'api', { path: `api/${path}`, good, bad, row });
  sees('tests/test_pay.py', TEST, TEST.replace('== 2', '== 3'), 'FAIL test');
  sees('shop/rate.py', TYPED, TYPED.replace('int', 'str'), 'FAIL build');

  moveOver(repo, 'api/shop/pay.py', PAY);
  assertRow(t, repo, 'api', { phase: 'test', args: ['--all'], row: 'PASS' });
  moveOver(repo, 'api/shop/pay.py', PAY.replace('+ 1', '+ 2'));
  assertRow(t, repo, 'api', { phase: 'changed', row: 'FAIL test' });
  moveOver(repo, 'api/shop/pay.py', PAY.replace(' + 1', '+  1'));
  assertRow(t, repo, 'api', { phase: 'format', row: 'PASS' });
  t.equal(repo.read('api/shop/pay.py'), PAY, 'Black has looked');

  assertRow(t, repo, 'api', { phase: 'test', args: ['--all'], row: 'PASS' });
  assertRow(t, repo, 'api', { edits: { 'api/shop/old/__init__.py': null }, row: 'FAIL test' });
});
