import t from 'tap';
import {
  adopt,
  assertDependsOn,
  assertFaultsFail,
  assertPassesThenSkips,
  assertRow,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
  barePath,
  runPhase,
} from '../../support/stack-contract.js';
import { assertRerunChangesNothing, BROKEN_SIGN, manifest, SIGN, signTest, UNCOVERED_SIGN } from './support.js';

const args = ['--yes', '--no-new-tools'];
const app = (dir, fields) => ({
  [`${dir}/package.json`]: manifest(dir.replace(/\W/g, ''), fields),
  [`${dir}/src/sign.js`]: SIGN,
  [`${dir}/test/sign.test.js`]: signTest('node:test', '../src/sign.js'),
});

t.test('with only Node, an app is checked, tested and measured', async (t) => {
  const dir = "it's (an) $app";
  const repo = adopt(t, { ...app(dir), [`${dir}/test/fixtures/broken.test.js`]: 'not JavaScript at all\n' }, { args });
  t.equal(repo.git('diff', '--name-only', '--diff-filter=M', 'HEAD~'), '');
  assertPassesThenSkips(t, repo, dir);
  assertRerunChangesNothing(t, repo);
  assertFaultsFail(t, repo, dir, {
    build: { [`${dir}/src/z\nlast.js`]: 'export {{\n' },
    test: { [`${dir}/src/sign.js`]: BROKEN_SIGN },
  });
  const changed = (edits, row) => assertRow(t, repo, dir, { phase: 'changed', edits, row });
  changed({ [`${dir}/src/sign.js`]: UNCOVERED_SIGN }, 'FAIL coverage');
  changed({ [`${dir}/src/sign.js`]: `// Fine.\n${SIGN}` }, 'PASS');
  assertRow(t, repo, dir, { edits: { [`${dir}/test/sign.test.js`]: null }, row: 'PASS', says: /no tests/ });
  assertTakesPaths(t, repo, dir, 'test', {
    good: [`${dir}/test`, `${dir}/package.json`],
    bad: { [`${dir}/src/[id].spec.js`]: 'throw new Error("bad");\n' },
  });
  await assertSoundScripts(t, repo, dir);
  await assertRunsInEveryShell(t, repo, dir);
});

t.test("hooks and npm's variables reach the scripts that need them", async (t) => {
  const scripts = {
    pretest: "node -e \"fs.writeFileSync('made.tmp', '')\"",
    test: 'node --test',
    build: 'node build.cjs',
  };
  const files = {
    ...app('a', { scripts }),
    '.gitignore': '*.tmp\n',
    'a/build.cjs': 'require("assert").equal(process.env.npm_package_name, "a");\n',
    'a/test/made.test.js': 'import fs from "node:fs";\nfs.rmSync(process.env.npm_lifecycle_event && "made.tmp");\n',
  };
  assertPassesThenSkips(t, adopt(t, files, { args }), 'a');
});

t.test('an npm workspace is installed once, and its members follow what they use', async (t) => {
  const files = {
    'package.json': manifest('all', {
      workspaces: ['packages/*'],
      scripts: { test: 'npm test --workspaces', prepare: 'echo x >> ../installs' },
    }),
    ...app('packages/core', { name: 'core', exports: './src/sign.js' }),
    ...app('packages/declared', { dependencies: { core: '*' } }),
    ...app('packages/hoisted'),
    'packages/hoisted/test/core.test.js': signTest('node:test', 'core'),
    ...app('packages/relative'),
    'packages/relative/test/core.test.js': signTest('node:test', '../../core/src/sign.js'),
    ...app('packages/apart'),
  };
  const repo = adopt(t, files, { args });
  t.notOk(repo.has('bin/_root'), 'a root that only lists members is no app');
  t.equal(runPhase(repo, 'ci').status, 0);
  t.equal(repo.read('../installs'), 'x\n');
  t.equal(repo.git('status', '--porcelain'), '');
  const edits = { 'packages/core/src/sign.js': BROKEN_SIGN };
  const { rows } = assertRow(t, repo, 'packages/core', { edits, row: 'FAIL test' });
  t.match(rows, { 'packages/hoisted': 'FAIL test', 'packages/relative': 'FAIL test', 'packages/apart': /^SKIP/ });
  assertDependsOn(t, repo, 'packages/declared', { 'packages/core/src/sign.js': `// Edited.\n${SIGN}` });
});

t.test('a missing package manager is one line', async (t) => {
  const repo = adopt(t, { ...app('a'), 'a/pnpm-lock.yaml': '' }, { args });
  const result = repo.run('/bin/sh', ['a/bin/dependencies'], { env: { PATH: barePath(repo) } });
  t.match(result, { status: 127, output: /^pnpm is not on PATH\. Install it, then run this again\n$/ });
});
