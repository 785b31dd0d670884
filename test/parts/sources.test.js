import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { adoptWorkspace, after, assertRuns, INSTALLS } from './support.js';

const steps = ({ stdout }, id) =>
  JSON.parse(stdout)
    .gates.find(({ name }) => name === id)
    .steps.flatMap(({ name, status }) => (status === 'skip' ? [] : name));

t.test('tsc runs only when something that it read has changed', INSTALLS, async (t) => {
  const compilerOptions = {
    module: 'nodenext',
    outDir: 'dist',
    rootDir: 'src',
    declaration: true,
    lib: ['es5'],
    types: [],
  };
  const project = (name, fields) => ({
    [`${name}/package.json`]: { name, version: '1.0.0', type: 'module', scripts: { build: 'tsc' }, ...fields },
    [`${name}/tsconfig.json`]: { compilerOptions, include: ['src'] },
  });
  const files = () => ({
    ...project('lib', { exports: './dist/index.js' }),
    ...project('app', { dependencies: { lib: '*' } }),
    'lib/src/index.ts': 'export const size: number = 1;\n',
    'lib/README.md': '',
    'app/src/index.ts': "import { size } from 'lib';\nexport const twice: number = size * 2;\n",
  });
  const repo = adoptWorkspace(t, { typescript: '5.9' }, files, { args: ['--coverage', 'off'] });
  const builds = (edits) => {
    const result = after(repo, edits, 'ci', ['--json']);
    return [result.status, ...['lib', 'app'].filter((id) => steps(result, id).includes('build'))];
  };
  t.strictSame(builds({}), [0, 'lib', 'app']);
  t.strictSame(builds({ 'lib/src/index.ts': 'export const size: number = 2;\n' }), [0, 'lib'], 'the same types');
  t.match(repo.read('lib/dist/index.js'), 'size = 2');
  repo.remove('lib/dist');
  t.strictSame(builds({ 'app/src/index.ts': `${repo.read('app/src/index.ts')}\n` }), [0, 'app'], 'lib is restored');
  t.strictSame(builds({ 'lib/README.md': '# Lib\n' }), [0], 'prose');
  t.strictSame(builds({ 'lib/src/index.ts': "export const size: string = '2';\n" }), [1, 'lib', 'app'], 'other types');
  const added = {
    'lib/src/index.ts': 'export const size: number = 3;\n',
    'app/src/new.ts': 'export const a: 1 = 2;\n',
  };
  t.strictSame(builds(added), [1, 'lib', 'app'], 'a new file in a folder that it lists');
});

t.test('tsc goes on from its last run, and gives what a whole run would', INSTALLS, async (t) => {
  const compilerOptions = { outDir: 'dist', rootDir: 'src', lib: ['es5'], types: [] };
  const files = () => ({
    'lib/package.json': { name: 'lib', version: '1.0.0', scripts: { build: 'tsc' } },
    'lib/tsconfig.json': { compilerOptions, include: ['src'] },
    'lib/src/a.ts': 'export const a = 1;\n',
    'lib/src/b.ts': 'export const b = 1;\n',
    'lib/src/old.ts': 'export const old = 1;\n',
    'app/package.json': { name: 'app', scripts: { typecheck: 'tsc --noEmit' } },
    'app/tsconfig.json': { compilerOptions, include: ['src'] },
    'app/src/size.ts': 'export const size = 1;\n',
    'app/src/limit.d.ts': 'declare const LIMIT: number;\n',
    'app/src/user.ts': "import { size } from './size';\nexport const total: number = size + LIMIT;\n",
  });
  const repo = adoptWorkspace(t, { typescript: '5.9' }, files, { args: ['--coverage', 'off'] });
  const status = (edits) => after(repo, edits).status;
  const writtenAt = (name) => statSync(join(repo.root, 'lib/dist', name)).mtimeMs;
  t.equal(status({}), 0);
  const first = writtenAt('b.js');
  t.equal(status({ 'lib/src/a.ts': 'export const a = 2;\n' }), 0);
  t.equal(writtenAt('b.js'), first, 'an untouched source is not compiled again');
  t.equal(status({ 'lib/src/a.ts': 'export const a = 1;\n' }), 0);
  t.equal(status({ 'lib/src/a.ts': 'export const a = 2;\n', 'lib/src/b.ts': 'export const b = 2;\n' }), 0);
  t.match(repo.read('lib/dist/a.js'), 'a = 2', 'after a restore');
  t.equal(status({ 'lib/dist/b.js': '', 'lib/src/a.ts': 'export const a = 3;\n' }), 0);
  t.match(repo.read('lib/dist/b.js'), 'b = 2', 'a damaged output is written again');
  repo.remove('lib/src/old.ts');
  t.equal(status({}), 0);
  t.strictSame(readdirSync(join(repo.root, 'lib/dist')), ['a.js', 'b.js'], 'and nothing else is there');

  t.equal(status({ 'app/src/size.ts': "export const size = '1';\n" }), 1, 'an error in a file that did not change');
  t.equal(status({ 'app/src/new.ts': 'export {};\n' }), 1, 'which stays');
  t.equal(status({ 'app/src/size.ts': 'export const size = 2;\n' }), 0);
  t.equal(status({ 'app/src/limit.d.ts': 'export declare const LIMIT: number;\n' }), 1, 'a global no longer');
  t.equal(status({ 'app/src/limit.d.ts': 'declare const LIMIT: 1;\n' }), 0);
  repo.remove('app/src/limit.d.ts');
  t.equal(status({}), 1, 'a global that is gone');
  const kept = readdirSync(join(repo.root, '.snuff'), { recursive: true });
  t.equal(kept.filter((path) => path.endsWith('checks/0.tsbuildinfo')).length, 1, 'the type check is incremental');
});

t.test("a project's own build info does not hide the loss of a global", INSTALLS, async (t) => {
  const files = () => ({
    '.gitignore': 'node_modules/\n*.tsbuildinfo\n',
    'app/package.json': { name: 'app', scripts: { typecheck: 'tsc --noEmit' } },
    'app/tsconfig.json': { compilerOptions: { incremental: true, lib: ['es5'], types: [] } },
    'app/limit.ts': 'export {};\ndeclare global {\n  const LIMIT: number;\n}\n',
    'app/user.ts': 'export const total: number = LIMIT;\n',
  });
  const repo = adoptWorkspace(t, { typescript: '5.9' }, files, { args: ['--coverage', 'off'] });
  t.equal(after(repo, {}).status, 0);
  t.match(after(repo, { 'app/limit.ts': 'export {};\n' }), { status: 1, stdout: /TS2304/ });
});

t.test('ESLint and Prettier get only the files with no pass', INSTALLS, async (t) => {
  const files = (journal) => ({
    'lib/package.json': { name: 'lib', version: '1.0.0', exports: './style.js' },
    'lib/style.js': 'module.exports = { semi: true };\n',
    'app/package.json': {
      name: 'app',
      scripts: { lint: 'eslint .', 'format:check': 'prettier --check .' },
      devDependencies: { lib: '*' },
    },
    'app/prettier.config.js': 'module.exports = require("lib");\n',
    'app/eslint.config.js': `const fs = require("node:fs");
const path = require("node:path");
const create = (context) => {
  const name = path.basename(context.filename, ".js");
  const journal =
    ${JSON.stringify(journal)};
  fs.appendFileSync(journal, name + "\\n");
  const isBad = name === "c" && /bad/.test(fs.readFileSync("src/b.js"));
  return { Program: (node) => isBad && context.report({ node, message: "b" }) };
};
const plugins = { own: { rules: { log: { create } } } };
module.exports = [{ files: ["src/*"], plugins, rules: { "own/log": 2 } }];
`,
    'app/src/a.js': 'exports.a = 1;\n',
    'app/src/b.js': 'exports.b = 1;\n',
    'app/README.md': '# App\n',
  });
  const repo = adoptWorkspace(t, { eslint: '9', prettier: '3' }, files, { args: ['--coverage', 'off'] });
  assertRuns(t, after(repo, {}), 'a b', 'at first, all');
  assertRuns(t, after(repo, { 'app/src/a.js': 'exports.a  =  2\n' }, 'changed'), 'a', 'an edit');
  t.equal(repo.read('app/src/a.js'), 'exports.a = 2;\n');
  after(repo, { 'app/src/a.js': 'exports.a = 3;\n' }, 'changed');
  t.strictSame(
    steps(after(repo, {}, 'ci', ['--json']), 'app').filter((name) => /format|lint/.test(name)),
    [],
  );
  const prose = after(repo, { 'app/README.md': '#   The app\n' }, 'ci', ['--json']);
  t.notOk(steps(prose, 'app').includes('lint'), 'ESLint does not start for a file that it never opened');
  t.equal(repo.read('app/README.md'), '# The app\n', 'but Prettier opens that one');
  assertRuns(t, after(repo, { 'app/src/c.js': 'exports.c = 1;\n' }), 'c', 'a new file');
  assertRuns(t, after(repo, { 'app/src/b.js': 'exports.bad = 1;\n' }), 'b c', 'a rule has read another file', 1);
  after(repo, { 'app/src/b.js': 'exports.b = 1;\n', 'lib/style.js': 'module.exports = { semi: false };\n' });
  t.equal(repo.read('app/src/a.js'), 'exports.a = 3\n', "the formatter's settings have read a dependency");
});
