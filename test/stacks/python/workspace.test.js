import t from 'tap';
import { adopt, assertDependsOn, assertRow, runPhase } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { code, lockWith, PACKAGED, PAY, pyproject, testOf } from './project.js';

const WRONG = PAY.replace('+', '-');
const member = (dir, name, dependencies = []) => ({
  [`${dir}/pyproject.toml`]: pyproject(name, { dev: [], dependencies, rest: PACKAGED }),
  ...code(dir, name),
});
const WORKSPACE = {
  'pyproject.toml': pyproject('all', {
    dev: ['pytest', 'pytest-cov'],
    rest: 'lint = ["ruff"]\n\n[tool.uv.workspace]\nmembers = ["packages/*"]\n\n[tool.uv.sources]\nbase_lib = { workspace = true }\n',
  }),
  ...member('packages/base', 'base_lib'),
  ...member('packages/other', 'other'),
  ...member('packages/user', 'user', ['Base.Lib>=0.1']),
  'packages/user/tests/test_base.py': testOf('base_lib.pay'),
  'packages/user/tests/fixtures/sample/pyproject.toml': '[project]\nname = "sample"\n',
};

await t.test('a uv workspace', needs('uv'), async (t) => {
  const repo = adopt(t, WORKSPACE, { prepare: lockWith('uv', '.') });
  const uv = repo.run('sh', ['-c', 'command -v uv']).stdout.trim();
  repo.write({ '../spy/uv': `#!/bin/sh\necho "$PWD $*" >>'${repo.outside}/calls'\nexec '${uv}' "$@"\n` });
  repo.env.PATH = `${repo.outside}/spy:${repo.env.PATH}`;
  const { rows, output } = runPhase(repo, 'ci', ['--all']);
  const apps = Object.fromEntries(Object.entries(rows).filter(([id]) => id !== '_root-tests'));
  t.strictSame(apps, { 'packages/base': 'PASS', 'packages/other': 'PASS', 'packages/user': 'PASS' }, 'the members', {
    output,
  });

  const edits = { 'packages/base/base_lib/pay.py': WRONG };
  assertDependsOn(t, repo, 'packages/user', { ...edits, 'packages/base/tests/test_pay.py': null }, 'FAIL test');
  assertRow(t, repo, 'packages/other', { edits: { 'packages/base/notes.txt': 'a\n' }, row: 'SKIP not selected' });
  const installs = repo.read('../calls').match(/.* sync .*/g);
  t.strictSame(installs, [`${repo.root} sync --locked --all-packages --group lint`], 'one install, at the root');
  t.equal(repo.git('status', '--porcelain'), '');
});

for (const [manager, table, line] of [
  ['uv', 'tool.uv.sources', 'base_lib = { path = "../the base" }'],
  ['poetry', 'tool.poetry', 'package-mode = false\ndependencies = { base_lib = { path = "../the base" } }'],
]) {
  await t.test(
    `a path dependency that ${manager} installs as a copy is tested as it is now`,
    needs('uv', manager),
    async (t) => {
      const settings = manager === 'poetry' ? '\n[tool.poetry]\npackage-mode = false\n' : '';
      const repo = adopt(t, {
        ...code('the base', 'base_lib'),
        'the base/pyproject.toml': pyproject('base_lib', { rest: PACKAGED }),
        'api/pyproject.toml': pyproject('api', { rest: settings }),
      });
      // The scripts were written before the dependency was.
      repo.write({
        'api/pyproject.toml': pyproject('api', { dependencies: ['base_lib'], rest: `\n[${table}]\n${line}\n` }),
        'api/test_base.py': testOf('base_lib.pay'),
      });
      lockWith(manager, 'api')(repo);
      lockWith('uv', 'the base')(repo);
      const edits = { 'the base/base_lib/pay.py': WRONG, 'the base/tests/test_pay.py': null };
      assertDependsOn(t, repo.commit(), 'api', edits, 'FAIL test');
    },
  );
}

await t.test('a root that has code of its own is an app too', async (t) => {
  const repo = adopt(t, { ...WORKSPACE, ...code('.', 'top') });
  t.match(repo.read('bin/_root/test'), /^leave_out .*packages\/base/m);
});
