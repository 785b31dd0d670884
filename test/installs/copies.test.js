import t from 'tap';
import { needs } from '../support/toolchain.js';
import { ci, expects, greenApp, sh, strays } from './support.js';

const pack = (value) =>
  `mkdir -p ../package; echo '{"name":"one","version":"1.0.0"}' >../package/package.json
   echo 'module.exports = ${value}' >../package/index.js; tar czf one.tgz -C .. package`;
const uses = (range, scripts) => ({
  'package.json': { name: 'app', scripts: { test: 'node --test', ...scripts }, dependencies: { one: range } },
  'test/a.test.js': expects("require('one') === 1"),
});

for (const manager of ['npm', 'pnpm', 'yarn', 'bun']) {
  for (const folder of ['lib', '../lib']) {
    t.test(`${manager}: a copy of ${folder} is made again`, needs(manager), async (t) => {
      const lib = {
        [`${folder}/package.json`]: { name: 'one', version: '1.0.0' },
        [`${folder}/index.js`]: 'module.exports = 1;\n',
      };
      const repo = greenApp(t, { ...uses(`file:${folder}`), ...lib }, `${manager} install`);
      repo.remove(`${folder}/index.js`).write({ [`${folder}/index.js`]: 'module.exports = 2;\n' });
      t.match(repo.run('bin/ci', ['--force']), { status: 1, stdout: /FAIL .*test/ });
    });
  }

  t.test(`${manager}: an archive that changed after it was locked fails`, needs(manager), async (t) => {
    const repo = greenApp(t, uses('file:./one.tgz'), `${pack(1)}; ${manager} install`);
    t.match(ci(sh(repo, pack(2))), { status: 1, stdout: 'one.tgz has changed since' });
  });
}

t.test('a patch that is deleted is taken out again', needs('pnpm'), async (t) => {
  const applies = { postinstall: 'sh apply' };
  const files = {
    ...uses('file:./one.tgz', applies),
    '.npmrc': 'package-import-method=copy\n',
    apply: 'for file in patches/*; do [ ! -f "$file" ] || cat "$file" >node_modules/one/index.js; done\n',
    'patches/one.js': 'module.exports = 1;\n',
  };
  const repo = greenApp(t, files, `${pack(2)}; pnpm install`);
  t.strictSame(strays(repo), []);
  t.equal(ci(repo.remove('patches')).status, 1);
});

t.test('an edit inside a package is known, and is backed up before an install', async (t) => {
  const repo = greenApp(t, uses('file:./one.tgz'), `${pack(1)}; npm install`);
  repo.write({ 'node_modules/one/index.js': 'module.exports = 1; // patched\n' });
  t.equal(repo.run('bin/ci', ['--force']).status, 0);
  t.strictSame(strays(repo), ['one (plugin)']);
  t.match(ci(repo.write({ '.npmrc': 'fund=false\n' })), { status: 0, output: 'node_modules/one/index.js' });
  t.match(repo.run('grep', ['-r', 'patched', '.snuff/backups']), { status: 0 });
  t.strictSame(strays(repo), []);
});
