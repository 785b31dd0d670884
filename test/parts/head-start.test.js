import { existsSync, rmSync, writeFileSync } from 'node:fs';
import t from 'tap';
import { adoptWorkspace, after, assertRuns, INSTALLS } from './support.js';

/** While the file `hold` exists, the build waits for a test to begin. */
const files = (journal) => ({
  'app/package.json': {
    name: 'app',
    type: 'module',
    scripts: { build: 'rm -rf dist && vite build && cp src/one.js dist/raw.js', test: 'vitest run' },
  },
  'app/vitest.config.js': "export default { test: { testTimeout: 0, exclude: ['node_modules/**'] } };\n",
  'app/vite.config.js': `import fs from 'node:fs';
const journal = ${JSON.stringify(journal)};
async function buildStart() {
  const giveUpAt = Date.now() + 120000;
  while (fs.existsSync(journal + '.hold') && !fs.existsSync(journal)) {
    if (Date.now() > giveUpAt) throw new Error('no test began');
    await new Promise((go) => setTimeout(go, 20));
  }
  if (fs.existsSync('src/broken.txt')) throw new Error('broken');
}
export default { plugins: [{ name: 'hold', buildStart }], build: { lib: { entry: 'src/one.js', formats: ['es'], fileName: 'one' } } };\n`,
  'app/src/one.js': 'export const one = 1;\n',
  'app/one.test.js': testOf(journal, './src/one.js'),
});

const testOf = (journal, from, body = 'expect(one).toBe(1)') => `import fs from 'node:fs';
import { expect, test } from 'vitest';
fs.appendFileSync(${JSON.stringify(journal)}, 'one\\n');
const { one } = await import('${from}');
test('one', () => ${body});\n`;

t.test('tests start beside a build that they use nothing of', INSTALLS, async (t) => {
  const repo = adoptWorkspace(t, { vitest: '4', vite: '7' }, files, { args: ['--coverage', 'off'] });
  const { journal } = repo;
  const ci = (edits) => after(repo, edits, 'ci', ['--jobs', '2']);
  const source = (value) => ({ 'app/src/one.js': `export const one = ${value};\n` });
  assertRuns(t, ci({}), 'one', 'at first, after the build');
  t.ok(existsSync(`${repo.root}/app/dist/one.js`));

  writeFileSync(`${journal}.hold`, '');
  assertRuns(t, ci(source('2 - 1')), 'one', 'then while the build is held up');
  assertRuns(t, ci({}), '', 'and that pass is kept');
  const red = ci(source('2'));
  assertRuns(t, red, 'one', 'a failure counts too', 1);
  t.equal(repo.run('cat', [journal]).stdout, 'one\n', 'with no second try');

  const endless = testOf(journal, './src/one.js', 'new Promise(() => setInterval(() => {}, 100))');
  const broken = ci({ ...source('1'), 'app/one.test.js': endless, 'app/src/broken.txt': '' });
  t.match(broken.rows.app, /^FAIL build/, 'a failed build calls the tests off');
  repo.remove('app/src/broken.txt');

  const stale = ci({ ...source('3'), 'app/one.test.js': testOf(journal, './dist/one.js') });
  t.match(stale.rows.app, /^FAIL test/, 'a test that has begun to load the outputs gets the new ones');
  rmSync(`${journal}.hold`);
  assertRuns(t, ci(source('4 - 3')), 'one', 'and waits for them from then on');
  t.equal(repo.run('cat', [journal]).stdout, 'one\n');
});
