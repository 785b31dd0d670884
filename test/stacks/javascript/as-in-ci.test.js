import t from 'tap';
import { adopt, assertRow, runPhase } from '../../support/stack-contract.js';
import { adoptInstalled, INSTALLS, manifest, planOf } from './support.js';

const HEADS = {
  vitest: 'import { expect, test } from "vitest";\n',
  bun: 'import { expect, test } from "bun:test";\n',
  mocha: 'const test = it;\n',
  jest: '',
};
const SCRIPTS = { vitest: 'vitest', bun: 'bun test', mocha: 'mocha a.test.js', jest: 'jest' };
const passes = (name) => `${HEADS[name]}test("passes", () => {});\n`;
const hides = (name) =>
  `${passes(name).replace('test("', 'test.only("')}test("fails", () => { throw new Error(); });\n`;

t.test('a pass means the same with and without CI', INSTALLS, async (t) => {
  const names = Object.keys(SCRIPTS);
  const devDependencies = { vitest: '4', mocha: '10', jest: '29' };
  const files = { 'package.json': { private: true, workspaces: names.map((name) => `with-${name}`), devDependencies } };
  for (const name of names) {
    files[`with-${name}/package.json`] = manifest(`with-${name}`, { scripts: { test: SCRIPTS[name] } });
    files[`with-${name}/a.test.js`] = passes(name);
  }
  const repo = adoptInstalled(t, files, 'npm install', ['--yes', '--no-new-tools']);

  for (const name of ['vitest', 'bun', 'mocha']) {
    const edits = { [`with-${name}/a.test.js`]: hides(name) };
    assertRow(t, repo, `with-${name}`, {
      edits,
      row: 'FAIL test',
      says: new RegExp(`refuses \\.only.*: with-${name}/bin/test`),
    });
  }
  const edits = { 'with-vitest/a.test.js': hides('vitest') };
  assertRow(t, repo, 'with-vitest', { phase: 'changed', edits, row: 'FAIL test' });
  assertRow(t, repo, 'with-vitest', { phase: 'test', edits, env: { CI: 'false' }, row: 'FAIL test' });

  for (const name of ['vitest', 'jest']) {
    const [dir, snapshots] = [`with-${name}`, `with-${name}/__snapshots__`];
    repo.write({ [`${dir}/a.test.js`]: `${HEADS[name]}test("a", () => expect(1).toMatchSnapshot());\n` });
    assertRow(t, repo, dir, { row: 'FAIL test', says: new RegExp(`CI=true.*: bin/test ${dir} -- -u`) });
    t.notOk(repo.has(snapshots), 'ci writes no snapshot');
    t.equal(runPhase(repo, 'test', [dir, '--', '-u']).status, 0);
    t.ok(repo.has(snapshots), 'test -- -u does');
    assertRow(t, repo, dir, { row: 'PASS' });
  }
});

t.test('a gate is as strict, unless it says otherwise', async (t) => {
  const repo = adopt(t, { 'web/package.json': manifest('web') }, { args: ['--yes', '--no-new-tools'] });
  const gates = [
    `{ name: strict, run: 'test "$CI" = true', paths: [web/] }`,
    `{ name: lenient, run: 'test -z "$CI"', paths: [web/], env: { CI: "" } }`,
  ];
  repo.write({ 'snuff.yaml': `${repo.read('snuff.yaml')}\ngates: [${gates}]\n` });
  t.match(runPhase(repo, 'ci', ['--all']).rows, { strict: 'PASS', lenient: 'PASS' });
});

t.test('a script that also starts a browser still runs its other tests', async (t) => {
  const scripts = [
    ['node --test; playwright test', /^node --test\b/],
    ['playwright test; npm run unit', /^node --test\b/],
    ['npm run unit; npm run e2e', /^node --test\b/],
    ['node --test && playwright test 2>&1 | tee "a;b.log"', /^node --test\b/],
    ['serve & node --version; node --test; playwright test', /^node --test\b/],
    [
      'export A=$HOME; cd test && node --test | cat; cypress run',
      /^sh -c 'export A=\$HOME && cd test && node --test \| cat'$/,
    ],
    ['node --test; echo done', /^npm run test$/],
    ['echo start; playwright test', /^node --test$/],
  ];
  const withTest = (test) => manifest('web', { scripts: { test, unit: 'node --test', e2e: 'playwright test' } });
  const files = { 'web/package.json': withTest(scripts[0][0]), 'web/test/a.test.js': 'throw new Error();\n' };
  const { repo, step } = planOf(t, files, ['--no-new-tools']);
  assertRow(t, repo, 'web', { row: 'FAIL test' });
  for (const [script, runs] of scripts) {
    repo.write({ 'web/package.json': withTest(script) });
    t.match(step('web', 'test'), runs, script);
    t.notMatch(step('web', 'test'), /playwright|cypress|serve/);
  }
  repo.write({ 'web/package.json': manifest('web', { scripts: { test: 'playwright test' } }) });
  t.match(step('web', 'test'), /needs a browser/);
});
