import t from 'tap';
import { needs } from '../support/toolchain.js';
import { ci, expects, greenApp, sh, strays, tarball } from './support.js';

const manifest = (dependencies, fields) => ({
  'package.json': { name: 'app', version: '1.0.0', scripts: { test: 'node --test' }, dependencies, ...fields },
});
const pack = (name, value) =>
  `mkdir -p ../package; echo '{"name":"${name}","version":"1.0.0"}' >../package/package.json
   echo 'module.exports = ${value}' >../package/index.js; tar czf ${name}.tgz -C .. package`;
const ONE = { one: 'file:./one.tgz' };
const usesOne = { ...manifest(ONE), 'test/a.test.js': expects("require('one') === 1") };
const force = (repo) => repo.run('bin/ci', ['--force']);

t.test('what the installer does not read causes no install', async (t) => {
  const repo = greenApp(t, usesOne, `${pack('one', 1)}; npm install`);
  repo.write({ 'node_modules/one/notes.js': '// in progress\n' });
  const fields = { description: 'New', keywords: ['a'], prettier: {}, scripts: { test: 'node --test', x: 'true' } };
  t.equal(ci(repo.write(manifest(ONE, fields))).status, 0);
  t.equal(ci(sh(repo, 'npm version --no-git-tag-version 2.0.0')).status, 0);
  t.ok(repo.has('node_modules/one/notes.js'));
});

t.test('a package that was installed by hand stays, and is known as such', async (t) => {
  const repo = greenApp(t, usesOne, `${pack('one', 1)}; npm install`);
  sh(repo, `npm install --no-save ${tarball(repo, 'two')} ${tarball(repo, '@types/three')}`);
  t.equal(force(repo).status, 0);
  t.strictSame(strays(repo), ['@types/three (plugin)', 'two']);
  t.strictSame(strays(repo.remove('node_modules/two').remove('node_modules/@types/three')), []);

  repo.write({ '../node_modules/above/index.js': '', '../node_modules/one/index.js': '' });
  t.strictSame(strays(repo), ['above'], 'as is one in a folder above the repo');
});

t.test('a pass that rests on such a package says so, and does not satisfy a commit', async (t) => {
  const repo = greenApp(t, usesOne, `${pack('one', 1)}; npm install`);
  repo.generate(['--yes', '--no-install', '--no-new-tools', '--git-hooks']);
  sh(repo, `npm install --no-save ${tarball(repo, 'two')}`);
  t.notMatch(ci(repo).output, 'only here', 'nothing imports it yet');
  repo.write({ 'test/b.test.js': expects("require('two')") }).git('add', '-A');
  t.match(ci(repo), { status: 0, output: 'passes only here, because two was installed by hand' });
  t.match(repo.run('git', ['commit', '-m', 'Use it']), { status: 1, output: "Cannot find module 'two'" });
  t.equal(ci(repo.remove('node_modules/two')).status, 1);
});

t.test('once our install has replaced such a package, no row names it', async (t) => {
  const repo = greenApp(t, usesOne, `${pack('one', 1)}; npm install`);
  const gate = { name: 'after', run: 'true', paths: ['**'], needs: ['.:build'] };
  repo.write({ 'snuff.yaml': { apps: { '.': { stack: 'javascript', coverage: 'off' } }, gates: [gate] } });
  sh(repo, `npm install --no-save ${tarball(repo, 'one', '2.0.0')}`);
  const result = ci(repo);
  t.match(result, { status: 0, stdout: /PASS {2}after/ });
  t.notMatch(result.output, /only (?:here|in this checkout)/);
});

t.test('another version of a locked package is replaced, and a link in its place is not', async (t) => {
  const repo = greenApp(t, usesOne, `${pack('one', 1)}; npm install`);
  sh(repo, `npm install --no-save ${tarball(repo, 'one', '2.0.0')}`);
  t.strictSame(strays(repo), ['one (plugin)']);
  t.equal(force(repo).status, 0);
  t.strictSame(strays(repo), []);

  sh(repo, 'npm install --no-save ../one-2.0.0/package');
  t.equal(force(repo).status, 1);
  t.strictSame(strays(repo), ['one (plugin)']);
});

for (const manager of ['npm', 'pnpm', 'yarn', 'bun']) {
  t.test(`${manager}: a dropped package is gone after our install`, needs(manager), async (t) => {
    const files = { ...usesOne, ...manifest({ ...ONE, two: 'file:./two.tgz' }) };
    const repo = greenApp(t, files, `${pack('one', 1)}; ${pack('two', 2)}; ${manager} install`);
    repo.write({ ...manifest({ two: 'file:./two.tgz' }), 'node_modules/by-hand/index.js': '' });
    t.equal(repo.run('bin/dependencies').status, 0);
    t.match(ci(repo), { status: 1, output: "Cannot find module 'one'" });
    t.strictSame(strays(repo), repo.has('node_modules/by-hand') ? ['by-hand'] : []);
  });
}

t.test('the note on an edited package says to make a patch', async (t) => {
  const repo = greenApp(t, usesOne, `${pack('one', 1)}; npm install`);
  repo.write({ 'node_modules/one/tsconfig.tmp.tsbuildinfo': '{}' });
  t.notMatch(force(repo).output, 'was edited', "a compiler's cache is no edit");
  repo.write({ 'node_modules/one/index.js': 'module.exports = 1; // edited\n' });
  t.match(force(repo), { status: 0, output: 'one was edited, or is in another version. Make a patch' });
});
