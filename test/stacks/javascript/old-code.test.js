// Repos that are green by their own checks, with the real tools.
import t from 'tap';
import { adopt, assertFaultsFail, assertRow, runPhase, withEdits } from '../../support/stack-contract.js';
import { adoptInstalled, BROKEN_SIGN, INSTALLS, manifest, SIGN, signTest, workflow } from './support.js';

const FAILING_TEST = 'throw new Error("bad");\n';

t.test('the syntax check leaves a file alone until it changes', async (t) => {
  const files = {
    'a/package.json': manifest('a', { scripts: { test: 'node --test' } }),
    'a/sign.js': SIGN,
    'a/sign.test.js': signTest('node:test'),
    'a/bench.js': '%OptimizeFunctionOnNextCall(sign);\n',
  };
  const repo = adopt(t, files, { args: ['--yes', '--no-new-tools'] });
  assertRow(t, repo, 'a', { args: ['--force'], row: 'PASS' });
  assertRow(t, repo, 'a', { edits: { 'a/sign.js': `// Fine.\n${SIGN}` }, row: 'PASS' });
  assertFaultsFail(t, repo, 'a', { build: { 'a/bench.js': 'export {{\n' } });
});

t.test('in old code with no checks, Biome and tsc judge the files that change', INSTALLS, async (t) => {
  const old = 'debugger ;export const n: number = "one"\n';
  const files = { 'a/package.json': manifest('a'), 'a/old.ts': old, 'a/index.ts': 'export * from "./old";\n' };
  const repo = adopt(t, files, { args: ['--yes'] });
  assertRow(t, repo, 'a', { args: ['--force'], row: 'PASS' });
  const withType = (type) => ({ 'a/types.ts': `export type N = ${type};\n` });
  assertRow(t, repo, 'a', { edits: withType('number'), row: 'PASS' });
  assertRow(t, repo, 'a', { edits: withType('Missing'), row: 'FAIL build', says: /types\.ts.*Cannot find name/ });
  t.equal(repo.read('a/old.ts'), old);
  const loose = 'export function wait() {\n  debugger;\n}\n';
  repo.write({ 'a/loose.ts': loose }).commit();
  const edited = (text) => ({ phase: 'lint', edits: { 'a/loose.ts': text } });
  assertRow(t, repo, 'a', { ...edited(`// More.\n${loose}`), row: 'PASS' });
  assertRow(t, repo, 'a', { ...edited(`${loose}debugger;\n`), row: 'FAIL lint', says: /loose\.ts:4: .*noDebugger/ });
  t.equal(repo.run('a/bin/lint', ['a/old.ts']).status, 1, 'a file that is named is judged');
});

t.test("a workspace that is checked from its root keeps each of the root's checks", INSTALLS, async (t) => {
  const messy = 'export  const  old = 1\n';
  const files = {
    'package.json': manifest('all', {
      workspaces: ['packages/*'],
      scripts: { types: 'tsc', 'test:code': 'eslint .', test: 'vitest', format: 'prettier --write .' },
      devDependencies: { typescript: '5', eslint: '9', vitest: '4', '@vitest/coverage-v8': '4', prettier: '3' },
    }),
    ...workflow(['npm run types', 'npm run test:code', 'npm test']),
    'tsconfig.json': { compilerOptions: { noEmit: true, types: [] }, include: ['packages/*/*.ts'] },
    'eslint.config.js': 'export default [{ rules: { "no-debugger": "error" } }];\n',
    'vitest.config.js':
      'export default { test: { projects: ["packages/*", { test: { name: "top", include: ["tests/*.js"] } }] } };\n',
    'packages/a/package.json': manifest('a', { scripts: { build: 'true' } }),
    'packages/a/sign.js': SIGN,
    'packages/a/sign.test.js': signTest('vitest'),
    'packages/a/old.js': messy,
    'packages/a/types.ts': 'export type N = number;\n',
    'packages/b/package.json': manifest('b'),
    'packages/b/sign.js': SIGN,
    'tests/sign.test.js': signTest('vitest', '../packages/b/sign.js'),
  };
  const repo = adoptInstalled(t, files, 'bun install');
  const ci = (edits) => withEdits(repo, edits, () => runPhase(repo, 'ci'));
  t.match(runPhase(repo, 'ci'), { status: 0 });
  t.equal(repo.git('status', '--porcelain'), '');
  t.equal(repo.read('packages/a/old.js'), messy);
  t.match(ci({ 'packages/a/types.ts': 'export type N = Missing;\n' }), { status: 1, output: /Cannot find name/ });
  t.match(ci({ 'packages/b/sign.js': BROKEN_SIGN }), { status: 1, output: /wrong sign/ });
  t.match(ci({ 'tools/a.js': 'debugger;\n' }), { status: 1, output: /no-debugger/ });
  t.notMatch(
    repo.run('bin/snuff', ['--show', 'root-test']).stdout,
    /packages\/a\/sign/,
    "the gate leaves members' tests to them",
  );
  t.match(ci({ 'packages/loose/a.js': 'debugger;\n' }), { status: 1, output: /no-debugger/ }, 'beside the members');
  const failing = { 'packages/a/top.test.js': FAILING_TEST };
  t.equal(withEdits(repo, failing, () => repo.run('packages/a/bin/test')).status, 1, 'a test at the top of a project');
});

t.test('an added function or guard on one line needs a test, and one more operand does not', INSTALLS, async (t) => {
  const old = `${SIGN}export function unused(x) {\n  return x.ok && x.label;\n}\n`;
  const files = {
    'a/package.json': manifest('a', { scripts: { test: 'node --test' } }),
    'a/sign.js': old,
    'a/sign.test.js': signTest('node:test'),
  };
  const repo = adopt(t, files, { args: ['--yes', '--coverage', 'added-lines'] });
  const gives = (text, row) => assertRow(t, repo, 'a', { edits: { 'a/sign.js': text }, row });
  gives(`${old}export const boom = (u) => u.nope.nope();\n`, 'FAIL coverage');
  gives(old.replace('  return 1', '  if (n > 9) throw new Error("big");\n  return 1'), 'FAIL coverage');
  gives(old.replace('x.ok && ', 'x.ok &&\n    y.ready &&\n    '), 'PASS');
});
