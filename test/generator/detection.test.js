import { symlinkSync } from 'node:fs';
import t from 'tap';
import { parse } from 'yaml';
import { makeRepo } from '../support/repo.js';
import { app, report, SCRIPTS, WRITE } from './projects.js';

const PLAN = ['--dry-run', '--no-new-tools'];

t.test('apps are found at any depth, before the first commit and in a shallow clone', async (t) => {
  const repo = makeRepo(t, { ...app('web'), ...app('a/b/c/d/deep'), 'scripts/run.js': '' });
  t.strictSame(report(repo, PLAN).dirs, ['a/b/c/d/deep', 'web']);
  repo.commit().commit().git('clone', '-q', '--depth=1', `file://${repo.root}`, '../shallow');
  t.match(report(repo.at(repo.path('../shallow'))), { status: 0, dirs: ['a/b/c/d/deep', 'web'] });
});

t.test('what is not an app', async (t) => {
  const repo = makeRepo(t, {
    ...app('web'),
    ...app('web/tests/fixtures/x'),
    ...app('web/node_modules/left-pad'),
    ...app('cli/template-react'),
    ...app('examples/basic'),
    ...app('packaging/npm'),
    ...app('npm/tool-linux-x64-musl'),
    ...app('.github/actions/setup'),
    ...app('scratch/idea'),
    ...app('forced/in'),
    ...app('deleted'),
    'test/broken/package.json': '{ broken on purpose',
    '.gitignore': 'scratch/\nforced/\n',
  });
  repo.git('add', '-f', 'forced');
  repo.remove('web/node_modules');
  repo.commit().remove('deleted');
  repo.git('worktree', 'add', '-q', '.claude/worktrees/task');
  repo.git('init', '-q', 'nested');
  const { dirs, passedOver } = report(repo.write({ ...app('nested'), ...app('web/node_modules/left-pad') }), PLAN);
  t.strictSame(dirs, ['web']);
  t.strictSame(Object.fromEntries(passedOver.map(({ dir, why }) => [dir, why])), {
    '.github/actions/setup': 'in a hidden folder',
    'cli/template-react': 'a template',
    'examples/basic': 'an example',
    'forced/in': 'ignored by git',
    'npm/tool-linux-x64-musl': 'a wrapper for a release',
    'packaging/npm': 'a wrapper for a release',
    'test/broken': 'a fixture',
    'web/tests/fixtures/x': 'a fixture',
  });
});

t.test('a member with a doubtful path is an app only on other evidence', async (t) => {
  const member = (dir, fields) => ({
    [`${dir}/package.json`]: { name: dir.replaceAll('/', '-'), private: true, ...fields },
  });
  const [published, tested] = [{ private: false, version: '1.0.0' }, { scripts: { test: 'node --test' } }];
  const needs = (...names) => ({ dependencies: Object.fromEntries(names.map((name) => [name, '*'])) });
  const repo = makeRepo(t, {
    'package.json': { private: true, workspaces: ['{apps,packages,examples,playground,tests}/*', '**/fixtures/*'] },
    ...member('apps/playground'),
    ...member('packages/core', needs('examples-used', 'packages-core-fixtures-dep')),
    ...member('packages/core/fixtures/dep'),
    ...member('packages/templates', published),
    ...member('packages/benchmarks'),
    ...member('examples/used', needs('examples-used-too')),
    ...member('examples/used-too'),
    ...member('examples/basic', { ...published, ...tested, ...needs('playground-css') }),
    ...member('playground/css'),
    ...member('tests/e2e', tested),
    ...member('tests/input'),
    ...member('services/listings'),
    'packages/core/runtime/package.json': { main: '../index.js' },
    'listings/ch01/Cargo.toml': '[package]\nname = "x"\n',
  });
  const { dirs, passedOver } = report(repo, PLAN);
  t.strictSame(dirs, [
    ...['apps/playground', 'examples/used', 'examples/used-too', 'packages/core', 'packages/templates'],
    ...['services/listings', 'tests/e2e'],
  ]);
  t.strictSame(Object.fromEntries(passedOver.map(({ dir, why }) => [dir, why])), {
    'examples/basic': 'an example',
    'listings/ch01': 'an example',
    'packages/benchmarks': 'a benchmark',
    'packages/core/fixtures/dep': 'a fixture',
    'playground/css': 'a playground',
    'packages/core/runtime': 'a part of the package around it',
    'tests/input': 'a fixture',
  });
});

t.test('a bare package that the app around it links in is part of that app', async (t) => {
  const repo = makeRepo(t, {
    ...app('.', { dependencies: { bare: 'file:./libraries/bare', full: 'file:./libraries/full' } }),
    ...app('libraries/bare', { scripts: undefined }),
    ...app('libraries/full'),
    ...app('libraries/unlinked', { scripts: undefined }),
  });
  t.strictSame(report(repo, PLAN).dirs, ['.', 'libraries/full', 'libraries/unlinked']);
});

t.test('a passed-over folder becomes an app once it is listed', async (t) => {
  const repo = makeRepo(t, {
    ...app('examples/one'),
    'snuff.yaml': 'apps:\n  examples/one/:\n    stack: javascript\n',
  });
  t.match(report(repo), { status: 0, dirs: ['examples/one'] });
  t.ok(repo.has('examples/one/bin/test'));
});

t.test('where the scripts go', async (t) => {
  const theirs = '#!/bin/sh\necho theirs\n';
  const repo = makeRepo(t, {
    ...app('.'),
    ...app('plain'),
    ...app('taken'),
    ...app('file'),
    ...app('link'),
    ...app('commands', { private: false, version: '1.0.0', directories: { bin: './bin' } }),
    'plain/bin/setup': theirs,
    'taken/bin/test': theirs,
    'file/bin': theirs,
    'bin/ci': theirs,
  });
  symlinkSync('../plain/bin', repo.path('link/bin'));
  const { apps, notes, file } = report(repo);
  const folders = Object.fromEntries(apps.map(({ dir, scripts }) => [dir, scripts]));
  t.strictSame(folders, {
    '.': 'bin/_root',
    commands: 'commands/_snuff',
    file: 'file/_snuff',
    link: 'link/_snuff',
    plain: 'plain/bin',
    taken: 'taken/bin/_snuff',
  });
  t.ok(Object.values(folders).every((folder) => SCRIPTS.every((name) => repo.has(`${folder}/${name}`))));
  t.strictSame(
    ['taken/bin/test', 'file/bin', 'bin/ci'].map((path) => repo.read(path)),
    [theirs, theirs, theirs],
  );
  t.equal(file('bin/ci').status, 'conflict');
  t.match(notes.join('\n'), /bin\/_dispatch ci/);
  t.match(repo.read('snuff.yaml'), /^ {2}"?\."?:$/m, 'the root app is listed as .');

  repo.remove('taken/bin/test');
  t.match(report(repo, [...WRITE, '--check']), { status: 0, changes: false }, 'scripts stay where they are');
});

t.test('inert: holds only what no app reads', async (t) => {
  const prose = { 'docs/guide.md': '', 'doc/api.json': '', LICENSE: '', 'CHANGELOG.md': '', 'proto/a.proto': '' };
  const inertOf = (files) => {
    const repo = makeRepo(t, { ...prose, ...files });
    repo.generate(WRITE);
    return parse(repo.read('snuff.yaml')).inert;
  };
  const reader = "require('node:fs').readFileSync(__dirname + '/../doc/api.json');\n";
  t.strictSame(inertOf({ ...app('web'), 'web/index.js': reader }), ['/CHANGELOG.md', '/LICENSE', '/docs/']);
  t.strictSame(inertOf(app('docs/site')), ['/CHANGELOG.md', '/LICENSE', '/doc/']);
  t.equal(inertOf(app('.')), undefined, "a root app's tools may read anything");
});
