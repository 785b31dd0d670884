import t from 'tap';
import {
  adopt,
  assertDependsOn,
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
  runPhase,
} from '../../support/stack-contract.js';
import {
  adoptInstalled,
  assertRerunChangesNothing,
  BROKEN_SIGN,
  INSTALLS,
  manifest,
  SIGN,
  signTest,
  UNCOVERED_SIGN,
} from './support.js';

const FAILING_TEST = 'throw new Error("bad");\n';

/** Prettier and ESLint run only from the root; one member has a test script, and the other uses the root's. */
const PNPM_WORKSPACE = {
  'package.json': manifest('all', {
    scripts: { format: 'prettier --check .', lint: 'eslint --fix --max-warnings 0 packages', test: 'vitest' },
    devDependencies: { prettier: '3', eslint: '9', vitest: 'catalog:' },
  }),
  'pnpm-workspace.yaml': 'packages:\n  - packages/*\n\ncatalog:\n  vitest: ^4.0.0\n',
  '.prettierignore': 'pnpm-lock.yaml\npackages/*/generated.js\n',
  'eslint.config.js': 'export default [{ rules: { "no-debugger": "warn" } }];\n',
  'vitest.config.js': 'export default { test: { coverage: { thresholds: { lines: 100 } } } };\n',
  'packages/core/package.json': manifest('core', { exports: './sign.js', scripts: { test: 'vitest --watch' } }),
  'packages/core/sign.js': SIGN,
  'packages/core/sign.test.js': signTest('vitest'),
  'packages/core/generated.js': 'export  {}\n',
  'packages/core-web/package.json': manifest('web', { dependencies: { core: 'workspace:*' } }),
  'packages/core-web/src/sign.js': SIGN,
  'packages/core-web/src/__tests__/sign.test.js': signTest('vitest', '../sign.js'),
  'packages/core-web/src/__tests__/core.test.js': signTest('vitest', 'core'),
};

const commonJs = (code) =>
  code
    .replace(/import (.*) from (.*);/, 'const $1 = require($2);')
    .replace('export function', 'exports.sign = function');
const tidyCommonJs = (code) => commonJs(code).replace(/\}\n$/, '};\n');

const JEST_AT_ROOT = {
  'package.json': manifest('shop', {
    type: 'commonjs',
    scripts: { format: 'prettier --write "src/**/*.js"', lint: 'eslint . --max-warnings 0', test: 'jest --watchAll' },
    devDependencies: { prettier: '3', eslint: '8', jest: '29' },
    eslintConfig: { root: true, parserOptions: { ecmaVersion: 2020 }, rules: { 'no-debugger': 'error' } },
  }),
  '.eslintignore': 'legacy.js\n',
  'legacy.js': 'debugger\n',
  'README.md': '* left   as it is\n',
  'src/sign.js': tidyCommonJs(SIGN),
  'tests/sign.spec.js': commonJs(signTest(undefined, '../src/sign.js')),
  'admin/package.json': manifest('admin', { type: 'commonjs', scripts: { lint: 'true', test: 'true' } }),
  'admin/bad.test.js': `debugger;${FAILING_TEST}`,
};

t.test('the scripts', async (t) => {
  const workspace = adopt(t, PNPM_WORKSPACE);
  await assertSoundScripts(t, workspace, 'packages/core');
  await assertSoundScripts(t, workspace, 'packages/core-web');
  await assertSoundScripts(t, adopt(t, { ...JEST_AT_ROOT, 'yarn.lock': '' }), '.');
});

t.test('a pnpm workspace with Prettier, ESLint and Vitest', INSTALLS, async (t) => {
  const repo = adoptInstalled(t, PNPM_WORKSPACE, 'pnpm install');
  const [core, web] = ['packages/core', 'packages/core-web'];
  t.match(repo.read('package.json'), /"@vitest\/coverage-v8": "4\.\d+\.\d+"/, 'the provider matches Vitest');
  t.notMatch(repo.read('package.json'), /biome/);
  assertPassesThenSkips(t, repo, core);
  assertRerunChangesNothing(t, repo);
  const check = repo.run('pnpm', ['run', 'format']);
  t.equal(check.status, 0, 'our files pass its own check', { output: check.output });
  assertFaultsFail(t, repo, web, {
    lint: { [`${web}/src/bad.js`]: 'debugger;\n' },
    test: { [`${web}/src/sign.js`]: BROKEN_SIGN },
  });
  const next = { [`${web}/bad.test.js`]: `debugger;\n${FAILING_TEST}` };
  assertRow(t, repo, core, { args: ['--force', core], edits: next, row: 'PASS' });
  assertDependsOn(t, repo, web, { [`${core}/sign.js`]: `// Edited.\n${SIGN}` });
  for (const [dir, path] of [
    [core, `${core}/sign.js`],
    [web, `${web}/src/sign.js`],
  ]) {
    assertFormats(t, repo, dir, {
      path,
      messy: `// Tidy.\n${SIGN.replace('n < 0', 'n<0')}`,
      tidy: `// Tidy.\n${SIGN}`,
    });
    assertRow(t, repo, dir, {
      phase: 'changed',
      edits: { [path]: UNCOVERED_SIGN },
      row: 'FAIL coverage',
      says: /sign\.js.*lines: .*[56]/,
    });
  }
  assertTakesPaths(t, repo, core, 'test', {
    good: [`${core}/sign.js`, `${core}/generated.js`],
    bad: { [`${core}/[id].test.js`]: FAILING_TEST },
  });
  assertTakesPaths(t, repo, web, 'lint', {
    good: [`${web}/src`, `${web}/package.json`],
    bad: { [`${web}/bad.js`]: 'debugger;\n' },
  });

  const clone = repo.clone('fresh');
  const { rows, output } = runPhase(clone, 'ci');
  t.strictSame([rows[core], rows[web]], ['PASS', 'PASS'], 'a fresh clone installs', { output });
  t.equal(clone.git('status', '--porcelain'), '');
});

t.test('Yarn 1 with Jest and an .eslintrc, above another app', INSTALLS, async (t) => {
  const repo = adoptInstalled(t, JEST_AT_ROOT, 'yarn install');
  t.equal(repo.git('diff', '--name-only', 'HEAD~', '--', 'package.json', 'yarn.lock'), '', 'nothing is added');
  repo.git('worktree', 'add', '-q', '.claude/worktrees/one');
  repo.git('worktree', 'add', '-q', 'two');
  repo.write({ '.git/info/exclude': '.claude/\ntwo/\n', 'two/src/a.test.js': `debugger;${FAILING_TEST}` });
  repo.write({ '.claude/worktrees/one/src/a.test.js': FAILING_TEST });
  assertPassesThenSkips(t, repo, '.');
  assertFaultsFail(t, repo, '.', {
    lint: { 'bad.js': 'debugger;\n' },
    test: { 'src/sign.js': tidyCommonJs(BROKEN_SIGN) },
  });
  const changed = (edits, row) => assertRow(t, repo, '.', { phase: 'changed', edits, row });
  changed({ 'src/sign.js': tidyCommonJs(UNCOVERED_SIGN) }, 'FAIL coverage');
  changed({ 'src/sign.js': `// Fine.\n${tidyCommonJs(SIGN)}` }, 'PASS');
  t.equal(repo.run(repo.path('bin/_root/format'), ['README.md', 'legacy.js']).status, 0);
  t.equal(repo.git('status', '--porcelain'), '', 'files outside the glob of its script are not formatted');
  assertTakesPaths(t, repo, '.', 'lint', { good: ['legacy.js', 'README.md', 'src'], bad: { 'bad.js': 'debugger;\n' } });
  assertTakesPaths(t, repo, '.', 'test', {
    good: ['src/sign.js', 'README.md'],
    bad: { 'src/[id].test.js': FAILING_TEST },
  });
  await assertRunsInEveryShell(t, repo, '.');
});

t.test("Yarn's Plug'n'Play, with Mocha and the tools that we add", INSTALLS, async (t) => {
  const files = {
    '.gitignore': '.pnp.*\n.yarn/\n',
    'package.json': manifest('all', { workspaces: ['packages/*'] }),
    'packages/a/package.json': manifest('a', { devDependencies: { mocha: '10' } }),
    'packages/a/.mocharc.json': { ui: 'tdd' },
    'packages/a/sign.js': SIGN,
    'packages/a/test/sign.js': signTest(undefined, '../sign.js'),
  };
  const asYarn = 'mkdir ../path && ln -s "$(command -v yarn-berry)" ../path/yarn && yarn install --no-immutable';
  const repo = adoptInstalled(t, files, asYarn);
  assertPassesThenSkips(t, repo, 'packages/a');
  assertRerunChangesNothing(t, repo);
  assertFaultsFail(t, repo, 'packages/a', {
    lint: { 'packages/a/bad.js': 'debugger;\n' },
    test: { 'packages/a/sign.js': BROKEN_SIGN },
  });
  const changed = (code, row) =>
    assertRow(t, repo, 'packages/a', { phase: 'changed', edits: { 'packages/a/sign.js': code }, row });
  changed(UNCOVERED_SIGN, 'FAIL coverage');
  changed(`// Fine.\n${SIGN}`, 'PASS');
});

t.test('scripts that measure coverage keep their thresholds for the whole suite', INSTALLS, async (t) => {
  const member = (name, test, runner, more = {}) => ({
    [`${name}/package.json`]: manifest(`with-${name}`, { scripts: { test } }),
    [`${name}/sign.js`]: SIGN,
    [`${name}/sign.test.js`]: signTest(runner),
    [`${name}/other.test.js`]: signTest(runner).replace(' || sign(2) !== 1', ''),
    ...more,
  });
  const files = {
    'package.json': manifest('all', {
      workspaces: ['c8', 'vitest'],
      devDependencies: { c8: '10', vitest: '4', '@vitest/coverage-v8': '4' },
    }),
    ...member('c8', 'c8 --100 node --test', 'node:test'),
    ...member('vitest', 'vitest --coverage', 'vitest', {
      'vitest/vitest.config.js': 'export default { test: { coverage: { thresholds: { lines: 100 } } } };\n',
    }),
  };
  const repo = adoptInstalled(t, files, 'bun install', ['--yes', '--no-new-tools']);
  for (const dir of ['c8', 'vitest']) {
    assertRow(t, repo, dir, { edits: { [`${dir}/sign.js`]: `// Fine.\n${SIGN}` }, row: 'PASS' });
    assertRow(t, repo, dir, { edits: { [`${dir}/sign.test.js`]: null }, row: 'FAIL test' });
    assertRow(t, repo, dir, { phase: 'changed', edits: { [`${dir}/sign.js`]: UNCOVERED_SIGN }, row: 'FAIL test' });
    t.equal(repo.run(repo.path(`${dir}/bin/test`), [`${dir}/other.test.js`]).status, 0, 'a part is not held to them');
  }
  t.equal(repo.git('status', '--porcelain'), '');
});

t.test('what a fixer cannot fix fails format, unless lint runs the same call', INSTALLS, async (t) => {
  const withLint = (lint) => ({
    'package.json': manifest('a', { scripts: { format: 'eslint --fix src', lint }, devDependencies: { eslint: '9' } }),
  });
  const files = {
    ...withLint('echo'),
    'eslint.config.js': "export default [{ rules: { 'no-undef': 2 } }];\n",
    'src/a.js': 'run();\n',
  };
  const repo = adoptInstalled(t, files, 'npm install', ['--yes', '--no-new-tools']);
  for (const [lint, status] of [
    ['node --version', 1],
    ['eslint test', 1],
    ['eslint src --max-warnings 0', 0],
  ]) {
    t.match(repo.write(withLint(lint)).run('bin/_root/format', ['src']), { status, output: 'no-undef' }, lint);
  }
});
