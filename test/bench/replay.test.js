import { fileURLToPath } from 'node:url';
import t from 'tap';
import { INSTALLS } from '../stacks/javascript/support.js';
import { makeRepo } from '../support/repo.js';

const REPLAY = fileURLToPath(new URL('../../bench/replay/main.js', import.meta.url));

const member = (name, dependencies) => ({
  [`packages/${name}/package.json`]: { name, version: '1.0.0', scripts: { test: 'node --test' }, dependencies },
  [`packages/${name}/index.js`]: 'exports.one = 1;\n',
  [`packages/${name}/index.test.js`]: "require('node:assert').ok(require('./index.js').one);\n",
});

const repo = makeRepo(t, {
  'package.json': { name: 'shop', packageManager: 'npm@10.8.2', workspaces: ['packages/*'] },
  '.gitignore': 'node_modules\n',
  ...member('lib'),
  ...member('web', { lib: '*' }),
});
repo.run('npm', ['install', '--package-lock-only', '--offline']);
repo.commit();
repo.write({ 'packages/lib/index.js': 'exports.one = 2;\n' }).commit();
repo.write({ 'packages/lib/more.test.js': '' }).commit();
repo.write({ 'tsconfig.json': {} }).commit();
repo.write({ 'packages/web/index.js': 'exports.one = 0;\n' }).commit();
repo.env.BENCH_DIR = `${repo.outside}/bench`;

const replay = (...flags) => repo.run(process.execPath, [REPLAY, repo.root, ...flags]);
const rowsOf = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .slice(2)
    .map((line) => line.slice(2, -2).split(' | ').slice(1));

t.test('it counts the apps that each side would test', INSTALLS, async (t) => {
  const result = replay('--count');
  t.equal(result.status, 0, result.output);
  t.strictSame(rowsOf(result), [
    ['2', '2', '2', ''],
    ['2', '1', '2', ''],
    ['2', '2', '0', 'packages/lib, packages/web'],
    ['2', '1', '1', ''],
    ['', '6', '5', '1.20x as many'],
  ]);
});

t.test('with real steps, a red commit is left out of the total and fails the run', INSTALLS, async (t) => {
  const result = replay('--commits', '2', '--tasks', 'test');
  const [, green, red, total] = rowsOf(result);
  t.equal(result.status, 1, result.output);
  t.strictSame(red, ['red', 'red', 'left out']);
  t.strictSame(total, green);
  t.match(total[2], /x faster$/);
});

t.test('a wrong call gets the usage', async (t) => {
  t.match(replay('--commits', 'x'), { status: 2, output: /--commits takes a number above 0\n\nUsage/ });
});
