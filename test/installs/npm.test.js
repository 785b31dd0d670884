import { statSync } from 'node:fs';
import t from 'tap';
import { needs, otherVersion } from '../support/toolchain.js';
import { ci, expects, greenApp, sh } from './support.js';

const LOCK_ONLY = 'npm install --package-lock-only --no-audit --no-fund --prefer-offline';
const INSTALL = 'npm install --no-audit --no-fund --prefer-offline';
const manifest = (dependencies) => ({
  'package.json': { name: 'app', scripts: { test: 'node --test' }, dependencies },
});
const EDIT = "module.exports = 'edited';\n";

for (const [name, { PATH, options }] of Object.entries({
  'this npm': { PATH: process.env.PATH, options: needs('pnpm') },
  'the newest npm': otherVersion('npm-newest', 'npx'),
})) {
  t.test(`${name} unpacks only what has changed, and leaves the tree of a fresh install`, options, async (t) => {
    const packages = { ms: '2.0.0', 'is-number': '6.0.0', 'escape-goat': '2.1.1', other: 'npm:ms@2.0.0' };
    const test = expects("['ms', 'is-number', 'other'].every((name) => require(name) !== 'edited')");
    const repo = greenApp(t, { ...manifest(packages), 'test/a.test.js': test }, LOCK_ONLY);
    repo.env.PATH = PATH;
    const change = (changes, command) => sh(repo.write(manifest(Object.assign(packages, changes))), command);
    const installed = (name) => JSON.parse(repo.read(`node_modules/${name}/package.json`));
    const unpackedAt = () => statSync(repo.path('node_modules/ms/index.js')).ctimeMs;
    const first = unpackedAt();

    const lockfile = change({ 'is-number': '7.0.0', 'escape-goat': undefined }, LOCK_ONLY).read('package-lock.json');
    t.equal(ci(repo).status, 0);
    t.strictSame([installed('is-number').version, repo.has('node_modules/escape-goat')], ['7.0.0', false], 'a pull');
    t.equal(unpackedAt(), first, 'leaves the other packages alone');
    t.equal(repo.read('package-lock.json'), lockfile, 'and the lockfile');

    change({ 'is-number': '6.0.0' }, INSTALL);
    repo.write({ 'node_modules/is-number/index.js': EDIT, 'node_modules/other/index.js': EDIT });
    t.equal(ci(repo).status, 0, "edits are undone, also in a package that the user's install brought");
    t.equal(unpackedAt(), first);

    // A tool's cache makes npm doubt its own list, and take the lockfile's word for what is installed.
    change({ other: 'npm:escape-goat@2.0.0' }, `cp package.json ..; cd ..; ${LOCK_ONLY}; mv package-lock.json repo`);
    repo.write({ 'node_modules/.cache/tool': '' });
    t.equal(ci(repo).status, 0);
    t.equal(installed('other').name, 'escape-goat', 'another package under the same name and version is fetched');

    t.match(
      ci(change({ ms: '2.1.3' }, 'true')),
      { status: 1, output: /in sync/ },
      'a stale lockfile is red, and says so',
    );
  });
}

t.test('the first install trusts nothing that was there', needs('pnpm'), async (t) => {
  const files = { ...manifest({ ms: '2.0.0' }), 'test/a.test.js': expects("require('ms') !== 'edited'") };
  const repo = greenApp(t, files, `${INSTALL}; echo "${EDIT}" >node_modules/ms/index.js`);
  t.notMatch(repo.read('node_modules/ms/index.js'), 'edited');
});

t.test("a package's install script runs, or does not, as it would in a fresh clone", needs('pnpm'), async (t) => {
  // The script of esbuild puts the native program in the place of its launcher.
  const files = { ...manifest({ esbuild: '0.21.5' }), 'test/a.test.js': expects('true') };
  const repo = greenApp(t, files, LOCK_ONLY);
  const hasRun = () => !repo.read('node_modules/esbuild/bin/esbuild').startsWith('#!');
  t.ok(hasRun());
  t.equal(ci(repo.write({ '.npmrc': 'ignore-scripts=true\n' })).status, 0);
  t.notOk(hasRun());
});
