// What differs between versions of Node, npm and the tools. These tests install from the registry.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { adopt, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { adoptInstalled, BROKEN_SIGN, INSTALLS, manifest, SIGN, signTest, UNCOVERED_SIGN } from './support.js';

const binOf = (name) => join(process.env.OTHER_VERSIONS ?? '', name, 'bin');
const needsVersion = (name, program) => ({ ...INSTALLS, ...needs(join(binOf(name), program)) });
const using = (name) => (repo) => {
  repo.env.PATH = `${binOf(name)}:${repo.env.PATH}`;
};
const changed = (t, repo, edits, row, says) => assertRow(t, repo, 'a', { phase: 'changed', edits, row, says });
const SOURCES = (runner) => ({ 'a/sign.js': SIGN, 'a/sign.test.js': signTest(runner) });

t.test(
  'the newest npm runs no install script, and the bun that we add works',
  needsVersion('npm-newest', 'npm'),
  async (t) => {
    const files = { 'a/package.json': manifest('a', { packageManager: 'npm@12.0.0' }), ...SOURCES('bun:test') };
    const repo = adopt(t, files, { args: ['--yes'], prepare: using('npm-newest') });
    t.match(repo.run('sh', ['a/node_modules/.bin/bun']).stderr, /postinstall script was not run/);
    assertPassesThenSkips(t, repo, 'a');
    changed(t, repo, { 'a/sign.js': BROKEN_SIGN }, 'FAIL test', /wrong sign/);
  },
);

for (const version of ['node-20', 'npm-newest']) {
  t.test(`npm-shrinkwrap.json alone, with ${version}`, needsVersion(version, 'npm'), async (t) => {
    const files = { 'a/package.json': manifest('a', { dependencies: { ms: '^2.0.0' } }), ...SOURCES('node:test') };
    const lock =
      'cd a && npm install --package-lock-only --save-prefix=^ ms@2.0.0 && mv package-lock.json npm-shrinkwrap.json';
    const repo = adoptInstalled(t, files, lock, ['--yes', '--no-new-tools']);
    using(version)(repo);
    assertPassesThenSkips(t, repo, 'a');
    t.match(repo.read('a/node_modules/ms/package.json'), '"version": "2.0.0"', 'the locked version is installed');
    repo.write({ 'a/package.json': manifest('a', { dependencies: { ms: '2.1.3' } }) });
    t.not(repo.run('a/bin/dependencies', ['--install']).status, 0, 'a stale lockfile is refused');
    t.equal(repo.run('a/bin/dependencies').status, 0);
    t.match(repo.read('a/npm-shrinkwrap.json'), '"version": "2.1.3"');
    t.notOk(existsSync(repo.path('a/package-lock.json')));
  });
}

t.test('the c8 that we add works where Node cannot require an ES module', INSTALLS, async (t) => {
  const repo = adopt(t, { 'a/package.json': manifest('a'), ...SOURCES('node:test') }, { args: ['--yes'] });
  // As on Node 22.11. A Node that lacks this flag cannot do it either.
  const flag = '--no-experimental-require-module';
  if (process.allowedNodeEnvironmentFlags.has(flag)) repo.env.NODE_OPTIONS = flag;
  changed(t, repo, { 'a/sign.js': `// Fine.\n${SIGN}` }, 'PASS');
  changed(t, repo, { 'a/sign.js': UNCOVERED_SIGN }, 'FAIL coverage', /lines: .*[56]/);
});

for (const oxlint of ['1.59.0', '1']) {
  t.test(`the only changed file is one that oxlint ${oxlint} ignores`, INSTALLS, async (t) => {
    const files = {
      'a/package.json': manifest('a', { scripts: { lint: 'oxlint --deny-warnings' }, devDependencies: { oxlint } }),
      'a/.oxlintrc.json': { ignorePatterns: ['made.js'] },
      'a/index.js': 'export const a = 1;\n',
    };
    const repo = adoptInstalled(t, files, 'cd a && npm install', ['--yes', '--no-new-tools', '--coverage', 'off']);
    changed(t, repo, { 'a/made.js': 'debugger;\n' }, 'PASS');
    changed(t, repo, { 'a/other.js': 'debugger;\n' }, 'FAIL lint');
  });
}

t.test("Vitest's thresholds by glob, and a flag that is added to its script", INSTALLS, async (t) => {
  const withScript = (test) => ({
    'a/package.json': manifest('a', {
      scripts: { test },
      devDependencies: { vitest: '4', '@vitest/coverage-v8': '4' },
    }),
  });
  const coverage = { include: ['*.js'], thresholds: { 'other.js': { lines: 100 } } };
  const files = {
    ...withScript('vitest run --coverage'),
    ...SOURCES('vitest'),
    'a/other.js': SIGN,
    'a/other.test.js': signTest('vitest', './other.js'),
    'a/vitest.config.mjs': `export default ${JSON.stringify({ test: { coverage } })};\n`,
  };
  const repo = adoptInstalled(t, files, 'cd a && bun install', ['--yes', '--no-new-tools']);
  changed(t, repo, { 'a/sign.js': `// Fine.\n${SIGN}` }, 'PASS');
  assertRow(t, repo, 'a', { edits: { 'a/other.test.js': null }, row: 'FAIL test', says: /threshold/ });

  const noisy = `${signTest('vitest')}test("noise", () => console.log("NOISE"));\n`;
  repo.write({ ...withScript('vitest run --silent'), 'a/sign.test.js': noisy }).commit();
  t.notMatch(repo.run('a/bin/test').output, 'NOISE');
  changed(t, repo, { 'a/sign.js': SIGN.replace('return 1', 'return +1') }, 'PASS');
  changed(t, repo, { 'a/sign.js': UNCOVERED_SIGN }, 'FAIL coverage', /lines: .*[56]/);

  repo.write({
    'a/shot.test.js':
      'import { expect, test } from "vitest";\ntest("a", () => expect(1).toMatchInlineSnapshot(`2`));\n',
  });
  t.equal(repo.run('a/bin/test', ['a/shot.test.js']).status, 1);
  t.equal(repo.run('a/bin/test', ['a/shot.test.js', '--', '-u']).status, 0);
  t.match(repo.read('a/shot.test.js'), 'Snapshot(`1`)', 'it takes -u');
});

for (const dir of ['a', '.']) {
  t.test(`a package.json with comments, under bun, in ${dir}`, INSTALLS, async (t) => {
    const commented =
      '{\n  // Bun allows this.\n  "name": "a",\n  "scripts": { "test": "bun test", },\n  "dependencies": { "ms": "2" }\n}\n';
    const files = {
      [`${dir}/package.json`]: commented,
      [`${dir}/sign.ts`]: SIGN,
      [`${dir}/index.ts`]: '',
      [`${dir}/sign.test.ts`]: signTest('bun:test'),
    };
    const repo = adoptInstalled(t, files, `cd ${dir} && bun install`, ['--yes', '--no-new-tools']);
    assertPassesThenSkips(t, repo, dir);
    assertRow(t, repo, dir, { edits: { [`${dir}/sign.ts`]: BROKEN_SIGN }, row: 'FAIL test', says: /wrong sign/ });
    t.equal(repo.read(`${dir}/package.json`), commented);
    await t.test('on the newest Node', needsVersion('node-26', 'node'), async (t) => {
      using('node-26')(repo);
      assertRow(t, repo, dir, { args: ['--force'], row: 'PASS' });
    });
  });
}
