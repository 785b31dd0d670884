import t from 'tap';
import { journal } from '../support/puppets.js';
import { gate, gateRepo, ranBy, verdicts } from './support.js';

const GATES = [
  gate('lint', { tags: ['fast'], paths: ['src/**'] }),
  gate('build'),
  gate('test', { needs: ['build'], tags: ['slow'] }),
  gate('e2e', { manual: true, tags: ['browser'] }),
];

t.test('plain snuff runs every gate afresh, manual ones too', async (t) => {
  const repo = gateRepo(t, GATES, { 'src/a.js': '' });
  t.strictSame(ranBy(repo), ['build', 'e2e', 'lint', 'test']);
  t.strictSame(ranBy(repo), ['build', 'e2e', 'lint', 'test']);
});

t.test('names, --only, --tag and --skip', async (t) => {
  const repo = gateRepo(t, GATES);
  t.strictSame(ranBy(repo, ['test', 'lint']), ['build', 'lint', 'test']);
  t.strictSame(ranBy(repo, ['--only', 'lint,e2e', '--only', 'build']), ['build', 'e2e', 'lint']);
  t.strictSame(ranBy(repo, ['--tag', 'slow', '--tag', 'fast']), ['build', 'lint', 'test']);
  t.strictSame(ranBy(repo, ['--skip', 'lint, e2e', '--skip', 'test']), ['build']);
  t.strictSame(ranBy(repo, ['test', '--skip', 'build']), ['test'], '--skip takes out a need');
  t.strictSame(ranBy(repo, ['--tag', 'slow', '--skip', 'test']), [], 'and what only the skipped gate needed');
  t.strictSame(ranBy(repo, ['lint', 'test', '--tag', 'fast']), ['lint']);
});

t.test('a choice that names nothing is an error, never a green run', async (t) => {
  const repo = gateRepo(t, GATES);
  for (const [args, message] of [
    [['tset'], 'unknown gate "tset". Did you mean "test"?'],
    [['--skip', 'biuld'], 'Did you mean "build"?'],
    [['--tag', 'fsat'], 'unknown tag "fsat". Did you mean "fast"?'],
    [['statsu'], 'unknown gate "statsu". Did you mean "status"?'],
    [['--only', ''], 'unknown gate ""'],
    [['lint', '--tag', 'slow'], 'none of the named gates has that tag'],
    [['--rerun-failed'], 'no run is saved yet'],
  ]) {
    t.match(repo.snuff(args), { status: 1, stderr: message }, args.join(' '));
  }
  t.strictSame(journal(repo), []);
});

t.test('--fail-fast stops at the first hard failure', async (t) => {
  const repo = gateRepo(t, [
    gate('soft', { run: 'false', allowFail: true }),
    gate('hard', { run: 'false' }),
    gate('late'),
  ]);
  t.strictSame(verdicts(repo, ['-j1', '--fail-fast']), {
    soft: 'fail exit 1',
    hard: 'fail exit 1',
    late: 'skip stopped',
  });
  t.match(verdicts(repo, ['-j1']), { late: 'pass' });
});

t.test('--rerun-failed runs what was red, with its needs, until it passes', async (t) => {
  const repo = gateRepo(t, [gate('lint'), gate('build'), gate('test', { run: '[ -f ok ]', needs: ['build'] })]);
  repo.snuff();
  repo.snuff(['lint']);
  t.strictSame(ranBy(repo, ['--rerun-failed']), ['build', 'test']);
  repo.write({ ok: '' });
  t.strictSame(ranBy(repo, ['--rerun-failed']), ['build', 'test']);
  t.match(repo.snuff(['--rerun-failed']), { status: 0, stdout: 'nothing to run' });
  t.strictSame(journal(repo), []);
});

t.test('--changed follows paths:', async (t) => {
  const globs = { star: 'src/*.ts', deep: '**/*.md', mark: 'v?.txt', brace: 'lib/*.{js,css}', folder: 'docs/' };
  const gates = Object.entries(globs).map(([name, glob]) => gate(name, { paths: [glob] }));
  const repo = gateRepo(t, [...gates, gate('always', { needs: ['star'] })], { 'docs/a/old.txt': 'x', 'src/a.ts': '' });
  t.strictSame(ranBy(repo, ['--changed']), ['always']);
  repo.write({ 'src/deep/b.ts': '', 'v10.txt': '', 'lib/a.ts': '' });
  t.strictSame(ranBy(repo, ['--changed']), ['always']);
  repo.write({ 'README.md': '', 'v1.txt': '', 'lib/é.css': '' }).git('add', 'v1.txt');
  t.strictSame(ranBy(repo, ['--changed']), ['always', 'brace', 'deep', 'mark']);
  repo.commit().git('mv', 'docs/a/old.txt', 'src/new.ts');
  t.strictSame(ranBy(repo, ['--changed']), ['always', 'folder', 'star'], 'both ends of a move');
});

t.test('commentOnly: also skips when only inert comments changed', async (t) => {
  const paths = ['src/**'];
  const repo = gateRepo(t, [gate('bundle', { paths, commentOnly: true }), gate('lint', { paths })], {
    'src/a.ts': 'run();\n',
    'src/b.py': 'run()\n',
  });
  repo.write({ 'src/a.ts': '// Why.\n\nrun();\n', 'src/b.py': '# Why.\nrun()\n' });
  t.strictSame(verdicts(repo, ['--changed']), { bundle: 'skip only comments changed', lint: 'pass' });
  t.strictSame(ranBy(repo), ['bundle', 'lint']);
  repo.write({ 'src/b.py': '# noqa\nrun()\n' });
  t.strictSame(ranBy(repo, ['--changed']), ['bundle', 'lint']);
  repo.commit().write({ 'src/new.ts': '// Only a comment.\n' });
  t.strictSame(ranBy(repo, ['--changed']), ['bundle', 'lint'], 'a new file is a change');
});
