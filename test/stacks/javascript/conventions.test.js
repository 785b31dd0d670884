import t from 'tap';
import { loadSource } from '../../support/source.js';

const { tests, isConfig } = loadSource('runtime/stacks/javascript.ts').javascript;

t.test('what is a source, a test, or something that any test may read', async (t) => {
  const kinds = {
    source: ['src/a.ts', 'a.mjs', 'app/[slug]/page.tsx', 'src/latest.js', 'src/contest/a.js'],
    test: ['a.test.ts', 'src/a.spec.jsx', 'a_test.js', 'test.js', 'test/a.js', 'src/__tests__/a.ts'],
    other: [
      'a.d.ts',
      'vite.config.ts',
      'a.stories.tsx',
      'e2e/a.spec.ts',
      'test/fixtures/a.test.js',
      'test/helpers/a.js',
      'a.css',
    ],
  };
  for (const [kind, paths] of Object.entries(kinds)) {
    for (const path of paths)
      t.strictSame([tests.isSource(path), tests.isTest(path)], [kind === 'source', kind === 'test'], path);
  }
  const shared = [
    'package.json',
    'yarn.lock',
    'tsconfig.app.json',
    '.prettierrc',
    '.eslintignore',
    'eslint.config.mjs',
    'test/helpers/a.js',
    'src/__snapshots__/a.snap',
  ];
  t.strictSame(
    shared.filter((path) => !isConfig(path)),
    [],
  );
  t.strictSame(['src/config.ts', 'test/a.test.js', 'README.md'].filter(isConfig), []);
});

t.test('the tests that are named for a source', async (t) => {
  const matching = [
    'src/billing/pay.test.ts',
    'src/billing/pay.unit.spec.tsx',
    'src/billing/__tests__/pay.ts',
    'test/billing/pay.test.js',
    'tests/unit/billing/pay.test.js',
    'test/pay.test.js',
    'test/billing-pay.test.js',
    'test/billing/pay/refunds.test.js',
  ];
  const others = [
    'src/pay.test.ts',
    'src/shop/pay.test.ts',
    'test/shop/pay.test.js',
    'test/repay.test.js',
    'test/pay.js',
  ];
  t.strictSame(tests.testsFor('src/billing/pay.ts', [...others, ...matching]).sort(), matching.sort());
  t.strictSame(tests.testsFor('lib/pay.js', ['test/pay.js', 'test/other.js']), ['test/pay.js']);
  t.strictSame(tests.testsFor('src/billing/index.ts', ['test/billing.test.ts', 'src/index.test.ts']), [
    'test/billing.test.ts',
  ]);
  t.strictSame(tests.testsFor('index.js', ['test.js']), ['test.js']);
});

t.test('the suggested test follows the others, and would be accepted', async (t) => {
  const styles = [
    [[], 'src/billing/pay.test.ts'],
    [['src/a.spec.ts'], 'src/billing/pay.spec.ts'],
    [['test/a.test.ts'], 'test/billing/pay.test.ts'],
    [['test/a.js'], 'test/billing/pay.ts'],
    [['src/__tests__/a.test.ts'], 'src/billing/__tests__/pay.test.ts'],
    [['test.js'], 'src/billing/pay.test.ts'],
  ];
  for (const [existing, expected] of styles) {
    t.equal(tests.suggestTest('src/billing/pay.ts', existing), expected);
    t.strictSame(tests.testsFor('src/billing/pay.ts', [...existing, expected]), [expected]);
  }
});

t.test('files with no executable code', async (t) => {
  const empty = [
    '',
    '// run();\n/* run(); */\n',
    '"use client"\nexport * from "./a"\nexport { b } from "./b"\n',
    'import type {\n  A,\n} from "a";\nexport type B =\n  | { a: A }\n  | "}";\n',
    'export interface A\n  extends B {\n  run(): void;\n}\r\ndeclare const a: number\r\n',
    'export type A = Array<string>\nexport type B<T> = (a: T) => void\n',
  ];
  const code = [
    'run()',
    'export const a = 1;',
    'export default {}',
    'export enum A { B }',
    'type A = Array<string>\nrun()\n',
    'import "a"; run();',
    'import("a")',
    'const url = "http://a"; // b',
    'type = 1',
    'import a from "a"\n{ run() }\n',
  ];
  for (const text of empty) t.equal(tests.hasCode(text, 'a.ts'), false, JSON.stringify(text));
  for (const text of code) t.equal(tests.hasCode(text, 'a.ts'), true, JSON.stringify(text));
  t.equal(tests.hasCode(`export const a = "${'x\\n'.repeat(5_000_000)}";`, 'a.ts'), true, 'a 15 MB string');
});
