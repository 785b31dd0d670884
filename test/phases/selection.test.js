import t from 'tap';
import { arrived, journal, letOn, pause, puppetRepo, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const files = {
  'tests/run': '#!/bin/sh\necho "repo run" >>"$JOURNAL"\n',
  'checks/more': '#!/bin/sh\ntest ! -e BREAK\n',
  'checks/notes.txt': '',
};

/** Who ran, with `repo` for the repo check. */
function who(repo, phase, ...args) {
  const result = repo.run(`bin/${phase}`, args);
  if (result.status !== 0) throw new Error(result.output);
  return [...new Set(journal(repo).map((line) => line.split(' ')[0]))].sort().join(' ');
}

const SITUATIONS = [
  ['a dirty path inside an app', { 'a/src/x.js': '' }, { ci: 'a repo', test: 'a repo', changed: 'a', other: 'a' }],
  ...['CLAUDE.md', 'README.md', '.claude/x', 'tests/x', 'checks/x'].map((path) => [
    path,
    { [path]: '' },
    { ci: 'repo', test: 'repo', changed: 'repo', other: '' },
  ]),
  [
    'a path outside every app',
    { 'scripts/x.sh': '' },
    { ci: 'a b repo', test: 'a b repo', changed: 'a b', other: 'a b' },
  ],
  ['a clean tree', {}, { ci: 'a b repo', test: 'a b repo', changed: '', other: 'a b' }],
];

t.test('every phase selects by the dirty paths', async (t) => {
  const repo = puppetRepo(t, undefined, { files });
  for (const [name, dirty, expected] of SITUATIONS) {
    repo.git('clean', '-fdq');
    repo.write(dirty);
    for (const phase of ['ci', 'changed', 'format', 'lint', 'build', 'test']) {
      repo.run('bin/ci', ['--clean']);
      t.equal(who(repo, phase), expected[phase] ?? expected.other, `${phase}: ${name}`);
    }
  }
  repo.write({ 'a/src/x.js': '' });
  t.equal(who(repo, 'dependencies'), 'a b');
  t.equal(who(repo, 'ci', '--force'), 'a b repo');
  t.equal(who(repo, 'test', '--force'), 'a b repo');
  t.equal(who(repo, 'lint', '--all'), 'a b');
});

t.test('with a root app, a path outside every app selects it alone', async (t) => {
  const repo = puppetRepo(t, { '.': {}, a: {} });
  t.equal(who(repo.write({ 'scripts/x.sh': '' }), 'lint'), '.');
});

t.test('the repo check runs first, and its failure hides no other', async (t) => {
  const repo = puppetRepo(t, undefined, { files }).write({ BREAK: '', 'b/src/main.js': 'BREAK_build' });
  const result = repo.run('bin/ci');
  t.strictSame(matrix(result), { '_root-tests': 'FAIL exit 1', a: 'PASS', b: 'FAIL build' });
  t.match(result.stdout, 'checks/more failed');
  t.equal(journal(repo)[0], 'repo run');
});

t.test('names, paths and --since', async (t) => {
  const repo = puppetRepo(t, { 'apps/web': {}, api: {} });
  t.equal(who(repo, 'lint', 'web'), 'apps/web');
  repo.run('../bin/lint', ['src/main.js'], { cwd: 'api' });
  t.strictSame(journal(repo), ['api lint ./src/main.js']);
  repo.write({ 'api/src/x.js': '' }).commit();
  t.equal(who(repo, 'ci', '--since', 'HEAD~'), 'api');
  t.equal(who(repo, 'build', '--since', 'HEAD'), '');
});

t.test('apps run in parallel, unless -j1 says otherwise', async (t) => {
  const repo = puppetRepo(t);
  for (const app of ['a', 'b']) setStep(repo, app, 'lint', pause(app));
  const run = repo.start('bin/ci', ['-j2']);
  await Promise.all([arrived(repo, 'a'), arrived(repo, 'b')]);
  for (const app of ['a', 'b']) letOn(repo, app);
  t.equal((await run.done).status, 0);
  repo.write({ 'a/src/main.js': 'BREAK_format' });
  t.match(matrix(repo.run('bin/ci', ['-j1', '--fail-fast', '--force'])), { a: 'FAIL format', b: 'SKIP stopped' });
});
