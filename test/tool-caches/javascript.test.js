import t from 'tap';
import { adoptInstalled, INSTALLS, manifest } from '../stacks/javascript/support.js';
import { assertRow } from '../support/stack-contract.js';
import { assertSeesOlderFile } from './support.js';

const NUMBER = 'export type Price = number;\n';
const STRING = NUMBER.replace('number', 'string');
const USES = 'import type { Price } from "types";\nexport const price: Price = 1;\n';
const OPTIONS = { strict: true, module: 'preserve', lib: ['es5'], types: [], composite: true };
const ARGS = ['--yes', '--no-new-tools'];

const member = (name, script, options, fields = {}) => ({
  [`${name}/package.json`]: manifest(name, { scripts: { build: script }, dependencies: { types: '*' }, ...fields }),
  [`${name}/tsconfig.json`]: { compilerOptions: { ...OPTIONS, ...options }, include: ['src'] },
  [`${name}/src/index.ts`]: USES,
});

t.test("tsc --build sees a sibling's types, and an older file of its own", INSTALLS, async (t) => {
  const files = {
    '.gitignore': 'node_modules/\ndist/\n*.tsbuildinfo\n',
    'package.json': { private: true, workspaces: ['types', 'emits', 'checks'], devDependencies: { typescript: '5.9' } },
    'types/package.json': manifest('types', { types: 'index.d.ts' }),
    'types/index.d.ts': NUMBER,
    ...member('emits', 'tsc --build', { outDir: 'dist' }),
    ...member('checks', 'tsc -b', { noEmit: true, tsBuildInfoFile: 'node_modules/.tmp/app.tsbuildinfo' }),
  };
  const repo = adoptInstalled(t, files, 'npm install', ARGS);
  assertRow(t, repo, 'checks', { args: ['--all'], row: 'PASS' });
  repo.write({ 'types/index.d.ts': STRING });
  t.equal(repo.run('npm', ['run', 'build'], { cwd: 'checks' }).status, 0, 'tsc itself is fooled');
  t.equal(assertRow(t, repo, 'checks', { row: 'FAIL build' }).rows.emits, 'FAIL build');

  repo.write({ 'types/index.d.ts': NUMBER });
  const edit = { path: 'checks/src/index.ts', good: USES, bad: USES.replace('= 1', '= ""'), row: 'FAIL build' };
  assertSeesOlderFile(t, repo, 'checks', edit);
});

const READS_ANOTHER_FILE = `import { readFileSync } from "node:fs";
const create = (context) => ({
  Program: (node) => readFileSync("rule.txt", "utf8") === "good" || context.report({ node, message: "bad" }),
});
export default [{ files: ["src/*.js"], plugins: { own: { rules: { reads: { create } } } }, rules: { "own/reads": 2 } }];
`;

t.test('eslint --cache, called by us or by a script that we cannot take apart', INSTALLS, async (t) => {
  const withLint = (lint) => manifest('web', { scripts: { lint }, devDependencies: { eslint: '9' } });
  const files = {
    '.gitignore': 'node_modules/\n.eslintcache\n',
    'package.json': withLint('eslint src'),
    'eslint.config.js': READS_ANOTHER_FILE,
    'rule.txt': 'good',
    'src/a.js': 'export {};\n',
  };
  const repo = adoptInstalled(t, files, 'npm install', ARGS);
  for (const lint of ['eslint --cache --cache-location node_modules/.lint src', 'true; eslint --cache src']) {
    repo.write({ 'package.json': withLint(lint) }).commit();
    assertRow(t, repo, '.', { phase: 'lint', args: ['--all'], row: 'PASS' });
    assertRow(t, repo, '.', { edits: { 'rule.txt': 'bad' }, row: 'FAIL lint' });
  }
});

const babelPlugin = (value) =>
  `module.exports = () => ({ visitor: { StringLiteral({ node }) { if (node.value === "?") node.value = "${value}"; } } });\n`;

t.test("Jest's transforms: a Babel plugin in the repo, and global types under ts-jest", INSTALLS, async (t) => {
  const app = (name, fields) => manifest(name, { type: 'commonjs', scripts: { test: 'jest' }, ...fields });
  const devDependencies = { jest: '29', 'ts-jest': '29', '@types/jest': '29', typescript: '5.9' };
  const files = {
    'package.json': { private: true, workspaces: ['babel', 'typed'] },
    'babel/package.json': app('babel', { devDependencies: { jest: '29' } }),
    'babel/babel.config.js': 'module.exports = { plugins: ["./fill"] };\n',
    'babel/fill.js': babelPlugin('good'),
    'babel/a.test.js': 'test("fills", () => expect("?").toBe("good"));\n',
    'typed/package.json': app('typed', { devDependencies, jest: { preset: 'ts-jest' } }),
    'typed/tsconfig.json': { compilerOptions: { strict: true, types: ['jest'], skipLibCheck: true } },
    'typed/globals.d.ts': 'type Price = number;\n',
    'typed/a.test.ts': 'const price: Price = 1;\ntest("price", () => expect(price).toBe(1));\n',
  };
  const repo = adoptInstalled(t, files, 'npm install', ARGS);
  const test = (dir, edits, row) => assertRow(t, repo, dir, { phase: 'test', args: [dir], edits, row });
  test('babel', {}, 'PASS');
  test('babel', { 'babel/fill.js': babelPlugin('bad') }, 'FAIL test');
  test('typed', {}, 'PASS');
  test('typed', { 'typed/globals.d.ts': 'type Price = string;\n' }, 'FAIL test');
});
