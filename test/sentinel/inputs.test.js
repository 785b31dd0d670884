import { chmodSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import t from 'tap';
import { greenRepo, journal, puppetRepo, ranIn, setManifest, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

t.test('workspace dependencies need no configuration', async (t) => {
  const members = {
    'p/app/package.json': { name: 'app', dependencies: { lib: '*' } },
    'p/lib/package.json': { name: 'lib' },
  };
  const workspaces = {
    'npm, yarn and bun': { 'package.json': { workspaces: ['p/*'] } },
    pnpm: { 'pnpm-workspace.yaml': 'packages:\n  - p/*\n', 'package.json': {} },
    'a file: dependency': { 'p/app/package.json': { name: 'app', dependencies: { lib: 'file:../lib' } } },
  };
  for (const [name, files] of Object.entries(workspaces)) {
    const repo = greenRepo(t, { 'p/app': {}, 'p/lib': {}, 'p/other': {} }, { files: { ...members, ...files } });
    t.strictSame(ranIn(repo.write({ 'p/lib/src/main.js': 'run(2);\n' })), ['p/app', 'p/lib'], name);
    t.strictSame(ranIn(repo.commit().write({ 'p/app/src/main.js': 'run(2);\n' })), ['p/app'], name);
  }
});

t.test('of what is outside every app, only configuration is an input of all', async (t) => {
  const repo = greenRepo(t, undefined, { manifest: { inert: ['docs/'] } });
  t.strictSame(
    ranIn(repo.write({ 'docs/x.md': '', 'README.md': '', 'AGENTS.md': '', '.claude/x': '', 'tests/x': '' }), ['--all']),
    [],
  );
  t.strictSame(ranIn(repo.write({ 'tsconfig.base.json': '{}' })), ['a', 'b']);
  t.strictSame(ranIn(repo.write({ 'shared/deep/x.js': '' })), []);
});

t.test('with a root app, a nested app reads only the files above it', async (t) => {
  const repo = greenRepo(t, { '.': {}, 'p/a': {} }, { files: { 'tests/run': '#!/bin/sh\n' } });
  t.strictSame(ranIn(repo.write({ 'src/x.js': '' })), ['.']);
  t.strictSame(ranIn(repo.write({ 'p/a/src/x.js': '' })), ['p/a']);
  t.strictSame(ranIn(repo.write({ 'package-lock.json': '{}' })), ['.', 'p/a']);
  t.strictSame(ranIn(repo.write({ 'CLAUDE.md': '', '.claude/x': '', 'checks/x': '', 'tests/x.sh': '' })), []);
  t.strictSame(ranIn(repo.write({ 'tests/x.test.js': '' })), ['.'], 'tests/ has become its own suite');
});

t.test('ignored .env files count, and only their digests are stored', async (t) => {
  const repo = greenRepo(t, undefined, { files: { '.gitignore': '.env*\n*.log\n' } });
  repo.write({ 'b/src/main.js': 'run(2);\n', 'a/x.log': '' });
  t.strictSame(ranIn(repo), ['b']);
  t.strictSame(ranIn(repo.write({ 'a/.env.local': 'KEY=hunter2\n' })), ['a'], 'though no dirty path selects it');
  t.strictSame(ranIn(repo.write({ 'a/.env.local': 'KEY=hunter3\n' })), ['a']);
  t.strictSame(ranIn(repo.write({ '.env': 'KEY=hunter4\n' })), ['a', 'b']);
  t.equal(repo.run('grep', ['-r', 'hunter', '.git', '.snuff']).status, 1);
});

t.test('an ignored lockfile and ignored scripts count', async (t) => {
  const repo = puppetRepo(t, { a: {} }, { commit: false });
  repo.write({ 'a/.gitignore': 'bin/\npackage-lock.json\n' }).commit();
  ranIn(repo);
  t.strictSame(ranIn(repo.write({ 'a/package-lock.json': '{}' })), ['a']);
  t.strictSame(ranIn(setStep(repo, 'a', 'lint', 'true')), ['a']);
  t.strictSame(ranIn(repo), []);
});

t.test('modes, moves, and edits that keep the size and the mtime', async (t) => {
  const repo = greenRepo(t);
  chmodSync(repo.path('a/src/main.js'), 0o755);
  t.strictSame(ranIn(repo), ['a']);
  const { atime, mtime } = statSync(repo.path('a/src/main.js'));
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  utimesSync(repo.path('a/src/main.js'), atime, mtime);
  t.strictSame(ranIn(repo), ['a']);
  repo.commit().git('mv', 'a/src/main.js', 'b/src/moved.js');
  t.strictSame(ranIn(repo), ['a', 'b']);
});

t.test('odd names stay literal', async (t) => {
  const repo = greenRepo(t);
  const names = [
    'é.json',
    '[slug].js',
    '(app)/+page.ts',
    '-rf',
    'a b',
    'q"\'$(x)',
    'new\nline',
    'back\\slash',
    ':(top)x',
  ];
  for (const name of names) t.strictSame(ranIn(repo.write({ [`a/src/${name}`]: 'one' })), ['a'], JSON.stringify(name));
  t.strictSame(ranIn(repo.commit()), []);
  if (process.platform !== 'linux') return;
  for (const text of ['one', 'two']) {
    writeFileSync(Buffer.concat([Buffer.from(repo.path('a/src/')), Buffer.from([0xff, 0xfe])]), text);
    t.strictSame(ranIn(repo), ['a'], 'a name that is not UTF-8');
  }
  t.strictSame(ranIn(repo.commit()), []);
});

t.test('links count by their text and by a target in the repo', async (t) => {
  const repo = greenRepo(t, undefined, { files: { 'b/data/x': '1', 'b/other': '1' } });
  const link = (target, path) => {
    rmSync(repo.path(path), { force: true });
    symlinkSync(target, repo.path(path));
    return repo;
  };
  t.strictSame(ranIn(link(repo.outside, 'a/elsewhere')), [], 'an untracked link out of the repo');
  t.strictSame(ranIn(link('../b/data', 'a/link')), ['a']);
  t.strictSame(ranIn(repo.write({ 'b/data/x': '2' })), ['a', 'b']);
  t.strictSame(ranIn(link('../b/other', 'a/link')), ['a']);
  t.strictSame(ranIn(repo.write({ 'b/data/x': '3' })), ['b']);
  link('missing', 'a/dangling');
  link('two', 'a/one');
  link('one', 'a/two');
  t.strictSame(ranIn(link('.', 'a/self')), ['a']);
  repo.remove('a/elsewhere');
  t.strictSame(ranIn(repo.commit()), []);
});

t.test('assume-unchanged and skip-worktree files count as they are on disk', async (t) => {
  const repo = greenRepo(t);
  repo.git('update-index', '--assume-unchanged', 'a/src/main.js');
  repo.git('update-index', '--skip-worktree', 'b/src/main.js');
  t.strictSame(ranIn(repo), []);
  t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(2);\n', 'b/src/main.js': 'run(2);\n' })), ['a', 'b']);
  repo.remove('b/src/main.js');
  t.strictSame(ranIn(repo), ['b']);
});

t.test('submodules and nested repos count by their working content', async (t) => {
  const repo = puppetRepo(t);
  const library = repo.at(`${repo.outside}/library`).write({ 'value.txt': '1' });
  library.git('init', '-q');
  library.commit();
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library.root, 'a/library');
  ranIn(repo.commit());
  t.strictSame(ranIn(repo.write({ 'a/library/value.txt': '2' })), ['a']);
  t.strictSame(ranIn(repo.write({ 'a/library/new.txt': '' })), ['a']);
  t.strictSame(ranIn(repo), []);
  repo.git('submodule', '-q', 'deinit', '-f', 'a/library');
  t.strictSame(ranIn(repo), ['a'], 'one that is not initialised is other content');

  repo.git('clone', '-q', library.root, 'b/clone');
  ranIn(repo);
  t.strictSame(ranIn(repo.write({ 'b/clone/value.txt': '3' })), ['b']);
  repo.git('worktree', 'add', '-q', 'b/worktree');
  t.strictSame(ranIn(repo), [], 'a worktree is no input');
});

t.test('a sparse checkout shows absent apps, and shares passes with a full one', async (t) => {
  const repo = greenRepo(t);
  repo.git('sparse-checkout', 'set', 'a', 'bin');
  t.match(matrix(repo.run('bin/ci')), { a: 'SKIP unchanged', b: 'SKIP not checked out' });
  t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(2);\n' })), ['a']);
  repo.commit().git('sparse-checkout', 'disable');
  t.strictSame(ranIn(repo), []);
});

t.test('tool folders are left out only when untracked and directly under an app', async (t) => {
  const repo = greenRepo(t, undefined, { files: { 'b/vendor/kept.js': '' } });
  t.strictSame(ranIn(repo.write({ 'a/vendor/x': '', 'a/target/x': '', '.venv/x': '', '.flow-states/x': '' })), []);
  t.strictSame(ranIn(repo.write({ 'a/src/vendor/x': '', 'b/vendor/new.js': '' })), ['a', 'b']);
});

t.test('inputs: reaches other apps and ignored files, and must match something', async (t) => {
  const files = { '.gitignore': 'gen/\n', 'b/proto/x.proto': '1', 'a/gen/deep/schema.json': '1' };
  const repo = greenRepo(t, { a: { inputs: ['/b/proto/', 'gen/'] }, b: {} }, { files });
  t.strictSame(ranIn(repo.write({ 'b/proto/x.proto': '2' })), ['a', 'b']);
  t.strictSame(ranIn(repo.write({ 'a/gen/deep/schema.json': '2' })), ['a']);
  t.strictSame(ranIn(repo.write({ 'b/src/main.js': '' })), ['b']);
  setManifest(repo, { a: { inputs: ['/protos/'] }, b: {} });
  t.match(repo.run('bin/ci'), { status: 2, stderr: /^a: "\/protos\/" matches no file/ });
});

t.test("declared variables, and the app's own entry", async (t) => {
  const repo = greenRepo(t, { a: { env: ['MODE'] }, b: {} });
  t.strictSame(ranIn(repo, [], { env: { OTHER: '1' } }), []);
  t.strictSame(ranIn(repo, [], { env: { MODE: '' } }), ['a']);
  t.strictSame(ranIn(repo, [], { env: { MODE: 'hunter2' } }), ['a']);
  t.equal(repo.run('grep', ['-r', 'hunter2', '.git', '.snuff']).status, 1);
  t.strictSame(ranIn(setManifest(repo, { a: { env: ['MODE'] }, b: { timeout: 5 } })), ['b']);
});

t.test('tool versions count, through shims too, and are asked for once', async (t) => {
  const repo = puppetRepo(t, { a: { tools: ['protoc'] }, b: {} }, { files: { '.gitignore': '.tool-versions\n' } });
  const folder = `${repo.outside}/manager/shims`;
  repo.env.PATH = `${folder}:${repo.env.PATH}`;
  repo.write({
    [`${folder}/protoc`]:
      '#!/bin/sh\necho asked >>"$JOURNAL"\necho "protoc $ASDF_PROTOC_VERSION $(cat .tool-versions)"\n',
  });
  ranIn(repo);
  ranIn(repo);
  repo.run('bin/ci');
  t.strictSame(journal(repo), []);
  t.strictSame(ranIn(repo.write({ 'a/.tool-versions': '2' })), ['a']);
  t.strictSame(ranIn(repo, [], { env: { ASDF_PROTOC_VERSION: '3' } }), ['a']);
  const node = (version) =>
    `#!/bin/sh\nif [ "$1" = --version ]; then echo ${version}; else exec '${process.execPath}' "$@"; fi\n`;
  repo.env.PATH = `${repo.outside}/bin:${repo.env.PATH}`;
  t.strictSame(ranIn(repo.write({ [`${repo.outside}/bin/node`]: node('v98.0.0') })), ['a', 'b']);
  t.strictSame(ranIn(repo.write({ [`${repo.outside}/bin/node`]: node('v99.0.0') })), ['a', 'b']);
});

t.test('apps in a cycle share inputs and run in name order', async (t) => {
  const repo = greenRepo(t, { c: { needs: ['a'] }, a: { needs: ['b'] }, b: { needs: ['c'] }, d: {} });
  // With more jobs their tests overlap, and may reach the journal in any order.
  repo.write({ 'c/src/main.js': 'run(2);\n' }).run('bin/ci', ['-j', '1']);
  t.strictSame(
    journal(repo).filter((line) => line.endsWith('test')),
    ['a test', 'b test', 'c test'],
  );
});

t.test('a new workspace member fails until it is listed or inert', async (t) => {
  const repo = greenRepo(t, { 'p/a': {} }, { files: { 'package.json': { workspaces: ['p/*'] } } });
  t.match(repo.write({ 'p/new/package.json': {} }).run('bin/ci'), {
    status: 2,
    stderr: /^p\/new: .*create-snuff-bins/,
  });
  t.equal(setManifest(repo, { 'p/a': {} }, { inert: ['p/new/'] }).run('bin/ci').status, 0);
});

t.test('env: takes wildcards', async (t) => {
  const repo = greenRepo(t, { a: { env: ['*_REGION'] }, b: {} });
  t.strictSame(ranIn(repo, [], { env: { AWS_REGION: 'north' } }), ['a']);
  t.strictSame(ranIn(repo, [], { env: { AWS_REGION: 'north', AWS_REGIONS: 'all' } }), []);
});
