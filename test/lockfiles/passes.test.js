import t from 'tap';
import { expects, sh } from '../installs/support.js';
import { pyproject } from '../stacks/python/project.js';
import { makeRepo, matrix } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { MANAGERS, managers, workspace } from './support.js';

const scripts = { test: 'node --test' };
const members = (ms) => ({
  odd: { scripts, dependencies: { 'is-odd': '3.0.1' } },
  timer: { scripts, dependencies: { ms } },
  phantom: { scripts },
  plugged: { scripts },
});
const CODE = {
  'packages/odd/a.test.js': expects("require('is-odd')(1)"),
  'packages/timer/a.test.js': expects("require('ms')"),
  'packages/phantom/a.test.js': expects('true'),
  'packages/phantom/late.js': "exports.late = () => require('ms');\n",
  'packages/plugged/a.test.js': expects('true'),
  'packages/plugged/postcss.config.js': 'module.exports = { plugins: { ms: {} } };\n',
};

/** A committed workspace whose `bin/ci` has passed. */
function greenWorkspace(t, files, install) {
  const repo = makeRepo(t, files);
  repo.env.PATH = `${repo.outside}/path:${repo.env.PATH}`;
  sh(repo, install).generate(['--yes', '--no-install', '--no-new-tools', '--git-hooks']);
  repo.write({ 'snuff.yaml': repo.read('snuff.yaml').replace(/coverage: .*/g, 'coverage: "off"') });
  return sh(repo, 'bin/ci --all').commit();
}

const ran = (result) =>
  Object.entries(matrix(result)).flatMap(([id, row]) =>
    /^packages/.test(id) && !/^SKIP/.test(row) ? id.slice(9) : [],
  );

for (const [manager, { install }, options] of managers()) {
  t.test(`${manager}: a new version runs only the members that can load it`, options, async (t) => {
    const repo = greenWorkspace(t, { ...workspace(manager, members('2.1.2')), ...CODE }, install);
    sh(repo.write(workspace(manager, members('2.1.3'))), install);
    t.match(
      repo.snuff(['why', 'packages/phantom']).stdout,
      /:\n {2}package ms changed from 2.1.2 to 2.1.3\n(?!.*lock)/,
    );
    const result = repo.run('bin/ci');
    t.equal(result.status, 0, result.output);
    t.strictSame(ran(result), ['phantom', 'plugged', 'timer']);
  });
}

t.test("pnpm: a catalog's entry runs only the members that take it", needs('pnpm'), async (t) => {
  const { install } = MANAGERS.pnpm;
  const settings = (ms, more = '') => ({
    'pnpm-workspace.yaml': `packages:\n  - packages/*\ncatalog:\n  ms: ${ms}\n${more}`,
  });
  const repo = greenWorkspace(t, { ...workspace('pnpm', members('catalog:')), ...CODE, ...settings('2.1.2') }, install);
  const ci = (files) => repo.write(files).run('bin/ci');
  t.match(ci(settings('2.1.3')), { status: 1, output: /lockfile/i }, 'a lockfile that lags behind fails');
  sh(repo, install);
  t.strictSame(ran(ci({})), ['phantom', 'plugged', 'timer']);
  t.strictSame(ran(ci(settings('2.1.3', '  unused: 1.0.0 # For later\r\n'))), []);
  t.strictSame(ran(ci(settings('2.1.3', 'hoist: false\n'))), ['odd', 'phantom', 'plugged', 'timer']);
});

t.test('a commit is judged by its own lockfile', async (t) => {
  const { install, lockfile } = MANAGERS.npm;
  const picky = { 'packages/phantom/a.test.js': expects("require('ms/package.json').version !== '2.1.3'") };
  const repo = greenWorkspace(t, { ...workspace('npm', members('2.1.2')), ...CODE, ...picky }, install);
  const before = repo.read(lockfile);
  sh(repo.write(workspace('npm', members('2.1.3'))), `${install}; git add -A`);
  repo.write({ ...workspace('npm', members('2.1.2')), [lockfile]: before });
  const commit = repo.run('git', ['commit', '-m', 'Update ms']);
  t.match(commit, { status: 1, output: /FAIL {2}packages\/phantom/ });
  t.notMatch(commit.output, /PASS {2}packages\/odd/);

  await t.test('its layout does not count, unless it cannot be read', async (t) => {
    repo.git('reset', '-q');
    repo.write({ [lockfile]: `\uFEFF${before.replaceAll('\n', '\r\n')}` });
    t.strictSame(ran(repo.run('bin/ci')), []);
    repo.write({ [lockfile]: before.slice(0, -5) });
    t.match(repo.snuff(['why', 'packages/odd']).stdout, 'package-lock.json changed');
  });

  await t.test('it counts whole for a member that reads it', async (t) => {
    repo.write({ [lockfile]: before, 'packages/odd/b.test.js': expects("require('../../package-lock.json')") });
    sh(repo, 'bin/ci');
    t.strictSame(ran(repo.write({ [lockfile]: `${before}\n` }).run('bin/ci')), ['odd']);
  });
});

t.test('uv: a new version runs only the members that can import it', needs('uv'), async (t) => {
  const member = (name, dependencies, module) => ({
    [`packages/${name}/pyproject.toml`]: pyproject(name, { dependencies, dev: [] }),
    [`packages/${name}/${name}/__init__.py`]: `import ${module}\n`,
  });
  const files = {
    '.gitignore': '.venv/\n__pycache__/\n',
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["packages/*"]\n',
    ...member('names', ['idna==3.7'], 'idna'),
    ...member('compat', ['six==1.15.0'], 'six'),
    ...member('phantom', [], 'six'),
  };
  const repo = greenWorkspace(t, files, 'uv lock');
  sh(repo.write(member('compat', ['six==1.16.0'], 'six')), 'uv lock');
  t.strictSame(ran(repo.run('bin/ci')), ['compat', 'phantom']);
});
