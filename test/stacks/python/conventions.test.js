import t from 'tap';
import { loadSource } from '../../support/source.js';

const { pythonTests } = loadSource('runtime/stacks/python-tests.ts');

t.test('a source finds its tests', async (t) => {
  for (const [source, ...tests] of [
    ['shop/pay.py', 'shop/test_pay.py', 'shop/pay_test.py', 'shop/tests/test_pay.py'],
    ['src/shop/cart/pay.py', 'tests/shop/cart/test_pay.py', 'tests/unit/cart/test_pay.py', 'tests/test_pay.py'],
    ['src/shop/cart/pay.py', 'tests/test_cart_pay.py'],
    ['shop/_pay.py', 'tests/test_pay.py', 'tests/test__pay.py'],
    ['shop/cart/__init__.py', 'tests/test_cart.py', 'tests/cart/test_init.py', 'tests/test___init__.py'],
    ['shop/__main__.py', 'tests/test_main.py'],
    ['shop/views.py', 'shop/tests.py'],
    ['shop/pay.py', 'tests/slow/test_pay.py'],
  ]) {
    const others = ['tests/test_payment.py', 'blog/test_pay.py', 'blog/tests.py'];
    t.strictSame(pythonTests.testsFor(source, [...others, ...tests]).sort(), tests.sort(), source);
  }
  t.strictSame(pythonTests.testsFor('a/db.py', ['tests/a/test_db.py', 'tests/b/test_db.py']), ['tests/a/test_db.py']);
});

t.test('the test to add follows those that exist, and would match', async (t) => {
  for (const [expected, ...tests] of [
    ['tests/test_pay.py'],
    ['test/test_pay.py', 'test/test_tax.py'],
    ['tests/cart/test_pay.py', 'tests/blog/test_post.py'],
    ['tests/shop/cart/test_pay.py', 'tests/shop/test_tax.py'],
    ['src/shop/cart/pay_test.py', 'src/shop/tax_test.py'],
    ['src/shop/cart/tests/test_pay.py', 'src/shop/tests/test_tax.py'],
  ]) {
    t.equal(pythonTests.suggestTest('src/shop/cart/pay.py', tests), expected);
    t.strictSame(pythonTests.testsFor('src/shop/cart/pay.py', [...tests, expected]), [expected]);
  }
});

t.test('only the product needs tests', async (t) => {
  const paths = [
    'a.py',
    'a.pyi',
    'setup.py',
    'conftest.py',
    'docs/conf.py',
    'tests/help.py',
    'test_a.py',
    'b/setup.py',
  ];
  t.strictSame(paths.filter(pythonTests.isSource), ['a.py', 'b/setup.py']);
});

t.test('files with no executable code', async (t) => {
  const hasCode = (text, path = 'a.py') => pythonTests.hasCode(text, path);
  const gathering = 'from .a import (\n    b,\n    c,\n)\nimport os\n\n__all__ = [\n    "b",\n]\n';
  for (const text of ['', "# it's a note\n", 'r"""Say "it".\n\nx = 1\n"""\n', 'from __future__ import annotations\n']) {
    t.notOk(hasCode(text), JSON.stringify(text));
  }
  t.notOk(hasCode(gathering, 'a/__init__.py'));
  for (const text of [
    gathering,
    'x = "#"\n',
    '"""A."""\nrun()\n"""B."""\n',
    '__version__ = read()\n',
    'class A: ...\n',
  ]) {
    t.ok(hasCode(text), JSON.stringify(text));
  }
  t.ok(hasCode('import a; a.run()\n', 'a/__init__.py'));
  t.ok(hasCode(`x = """${'a\n'.repeat(3_000_000)}"""\n`), 'a very long string');
});
