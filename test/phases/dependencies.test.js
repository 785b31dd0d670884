import t from 'tap';
import { greenRepo, journal, puppetRepo, ranIn, setStep, tested } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const CHAIN = { app: { needs: ['lib'] }, cli: { needs: ['lib'] }, lib: { needs: ['base'] }, base: {} };

t.test('a dependency is built only when it has changed, and then once', async (t) => {
  const repo = greenRepo(t, CHAIN);
  repo.write({ 'app/src/x.js': '', 'cli/src/x.js': '' }).run('bin/ci', ['-j1']);
  t.strictSame(
    journal(repo).filter((line) => line.endsWith('build')),
    ['app build', 'cli build'],
  );
  repo.write({ 'base/src/x.js': '' }).run('bin/ci');
  t.strictSame(
    journal(repo)
      .filter((line) => line.endsWith('build'))
      .sort(),
    ['app build', 'base build', 'cli build', 'lib build'],
  );
});

t.test('only a failed build holds a dependent back', async (t) => {
  const repo = greenRepo(t, CHAIN);
  t.match(matrix(repo.write({ 'lib/src/x.js': 'BREAK_lint' }).run('bin/ci')), { lib: 'FAIL lint', app: 'PASS' });
  t.match(matrix(repo.write({ 'lib/src/x.js': 'BREAK_build' }).run('bin/ci')), {
    lib: 'FAIL build',
    app: 'SKIP needs lib',
  });
});

t.test('a dependency that passed, and then fails to build for a dependent, is red', async (t) => {
  const repo = puppetRepo(t, CHAIN);
  ranIn(setStep(repo, 'base', 'build', 'test -z "$flake"').commit());
  repo.write({ 'app/src/x.js': '' }).remove('.snuff');
  t.match(repo.run('app/bin/ci', [], { env: { flake: '1' } }), { status: 1, stdout: 'FAIL base: build exited 1' });
  journal(repo);
  t.match(matrix(repo.run('bin/ci')), { base: 'PASS', app: 'PASS' });
  t.strictSame(
    journal(repo).filter((line) => line.startsWith('base')),
    ['base build'],
  );
});

t.test('one install for each lockfile, and again only when something about it changed', async (t) => {
  const files = { 'package.json': { workspaces: ['p/*'] }, 'package-lock.json': {}, '.gitignore': 'node_modules\n' };
  const repo = puppetRepo(t, { 'p/a': {}, 'p/b': {} }, { files });
  for (const app of ['p/a', 'p/b']) setStep(repo, app, 'dependencies', 'mkdir -p ../../node_modules/left-pad');
  const installs = (checkout = repo) => {
    checkout.run('bin/ci', ['--force']);
    return journal(repo, { installs: true }).flatMap((line, at) => (line.endsWith('--install') ? at : []));
  };
  t.strictSame(installs(), [0], 'before any step');
  t.strictSame(installs(repo.write({ 'node_modules/.cache/x': '' })), []);
  t.strictSame(installs(repo.write({ 'package-lock.json': { changed: true } })), [0]);
  t.strictSame(installs(repo.write({ 'patches/left-pad.patch': '' })), [0]);
  repo.remove('node_modules/left-pad');
  t.strictSame(installs(), [0]);
  t.strictSame(installs(repo.commit().worktree('second')), [0]);

  for (const app of ['p/a', 'p/b']) setStep(repo, app, 'dependencies', 'echo no network; exit 1');
  const failed = repo.write({ 'package-lock.json': {} }).run('bin/ci');
  t.match(matrix(failed), { 'p/a': 'FAIL install', 'p/b': 'FAIL install' });
  t.equal(failed.stdout.match(/no network/g).length, 1);
});

t.test("the root runs an edited stub, and the four steps' pass does not stand in for it", async (t) => {
  const repo = puppetRepo(t, { a: {} });
  repo.write({
    'a/bin/ci': `${repo.read('a/bin/ci').replace('exec ', '').trimEnd()} || exit\necho "a extra" >>"$JOURNAL"\ntest -z "$flake"\n`,
  });
  t.match(matrix(repo.run('bin/ci', [], { env: { flake: '1' } })), { a: 'FAIL ci' });
  t.strictSame(tested(repo), ['a']);
  t.equal(repo.run('bin/ci').status, 0);
  t.strictSame(journal(repo), ['a extra']);
  t.match(matrix(repo.run('bin/ci')), { a: 'SKIP unchanged' });
});

t.test('the root never runs a script that was there before us', async (t) => {
  const theirs = '#!/bin/sh\ntouch "$OUTSIDE/posted"\n';
  const repo = puppetRepo(
    t,
    {},
    { files: { 'a/package.json': {}, 'a/bin/ci': theirs, 'a/bin/test': theirs }, commit: false },
  );
  repo.write({ 'snuff.yaml': 'apps:\n  a:\n    stack: javascript\n', 'a/bin/_snuff/dependencies': '#!/bin/sh\n' });
  t.match(matrix(repo.run('bin/ci')), { a: 'PASS' });
  repo.remove('a/bin/_snuff');
  t.match(repo.run('bin/ci'), { status: 1, stdout: 'Run npx create-snuff-bins' });
  t.notOk(repo.has(`${repo.outside}/posted`));
});
