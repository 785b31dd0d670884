import t from 'tap';
import { journal, puppetRepo, tested } from '../support/puppets.js';
import { gate, gateRepo, json, ranBy, steady, verdicts } from './support.js';

/** A committed repo beside `repo`. */
function sibling(repo, name, files) {
  const other = repo.at(repo.path(`../${name}`)).write(files);
  other.git('init', '-q');
  return other.commit('Start');
}

t.test('a folder in no git repo', async (t) => {
  const repo = gateRepo(t, [gate('a', { paths: ['src/**'] })]);
  repo.remove('.git');
  t.equal(steady(repo.snuff().stdout), '✓ a Ts\nsnuff ✓ 1/1 gates · Ts\n');
  t.strictSame(ranBy(repo, ['--changed']), ['a'], 'with nothing to compare, the gate runs');
  t.match(repo.snuff(['--last']), { status: 0, stdout: '✓ a' });
  t.match(repo.snuff(['doctor']), { status: 0, stdout: /^$/ });
});

t.test('a manifest in a subfolder has its own paths and its own last run', async (t) => {
  const repo = gateRepo(t, [gate('test', { run: 'false' })], {
    'tool/snuff.yaml': { gates: [gate('test', { run: '[ -f src/a ]', paths: ['src/**'] })] },
    'tool/src/a': '',
  });
  const inside = { cwd: 'tool/src' };
  repo.snuff();
  t.match(json(repo, [], inside), { ok: true, summary: { rev: /^\w{7}$/ } });
  repo.write({ 'src/a': '' });
  t.strictSame(verdicts(repo, ['--changed'], inside), { test: 'skip no changes' });
  repo.write({ 'tool/src/a': 'edited' });
  t.strictSame(verdicts(repo, ['--changed'], inside), { test: 'pass' });
  t.ok(repo.has('tool/.snuff/last/test.log'));
  t.strictSame(verdicts(repo, ['--last']), { test: 'fail exit 1' });
  t.notMatch(repo.git('status', '--porcelain', '-uall'), '.snuff');
});

t.test('include: runs another repo’s gates in that repo, and follows its changes', async (t) => {
  const repo = gateRepo(t, {
    include: ['../other'],
    gates: [gate('deploy', { needs: ['other/lint'], paths: ['src/'] })],
  });
  const other = sibling(repo, 'other', {
    'snuff.yaml': {
      defaults: { env: { WHOSE: 'theirs' } },
      gates: [
        gate('lint', { run: '[ $WHOSE = theirs ] && ! grep BAD src/a.js', paths: ['src/**'], commentOnly: true }),
        gate('docs', { run: '[ -f a.js ]', cwd: 'src', needs: ['lint'], paths: ['*.md'] }),
      ],
    },
    'src/a.js': 'run();\n',
  });
  t.strictSame(verdicts(repo), { deploy: 'pass', 'other/lint': 'pass', 'other/docs': 'pass' });
  repo.write({ 'src/a.js': '' });
  t.strictSame(ranBy(repo, ['--changed']), ['deploy']);
  other.write({ 'src/a.js': '// Why.\nrun();\n' });
  t.match(verdicts(repo, ['--changed']), { 'other/lint': 'skip only comments changed' });
  other.write({ 'src/a.js': 'BAD();\n' });
  t.match(verdicts(repo, ['--changed']), { deploy: 'skip needs other/lint', 'other/lint': 'fail exit 1' });
  t.match(repo.snuff(['--show', 'other/lint']).stdout, 'BAD');
  t.notOk(other.has('.snuff'));

  other.write({ 'snuff.yaml': 'include: [../repo]\n' });
  t.match(repo.snuff(), { status: 1, stderr: '../other/snuff.yaml:1:11: include cycle: repo → other → repo' });
});

t.test('include: finds a neighbour from a distant worktree, and while a partial commit is checked', async (t) => {
  const repo = gateRepo(t, { include: ['../other'] });
  const other = sibling(repo, 'other', { 'snuff.yaml': { gates: [gate('lint', { run: '[ ! -f bad ]' })] } });
  repo.git('worktree', 'add', '-q', '-b', 'far', '../far/away');
  t.strictSame(verdicts(repo, [], { cwd: '../far/away' }), { 'other/lint': 'pass' });

  repo.write({ staged: '', unstaged: '' }).git('add', 'staged');
  t.match(repo.snuff(['hook', 'pre-commit']), { status: 0, stdout: 'PASS  other/lint' });
  other.write({ bad: '' });
  t.match(repo.snuff(['hook', 'pre-commit']), { status: 1, stdout: 'FAIL  other/lint' });
});

t.test('include: checks the other repo’s apps too', async (t) => {
  const other = puppetRepo(t, { a: {} });
  const repo = other.at(other.path('../deploy')).write({ 'snuff.yaml': 'include: [../repo]\n' });
  t.strictSame(verdicts(repo), { 'repo/a': 'pass' });
  t.strictSame(tested(other), ['a']);
  other.write({ 'a/src/main.js': 'BREAK_lint\n' });
  t.strictSame(verdicts(repo), { 'repo/a': 'fail exit 1' });
});

t.test('--all runs the manifest of every folder', async (t) => {
  const repo = gateRepo(t, [gate('quick', { tags: ['fast'], paths: ['src/'] }), gate('slow')]);
  const red = sibling(repo, 'red', {
    'snuff.yaml': { gates: [gate('lint', { run: '[ -f ok ] || ! seq 9', fix: 'touch ok' }), gate('late')] },
  });
  sibling(repo, 'unlisted', { 'README.md': '' });
  const broken = sibling(repo, 'broken', { 'snuff.yaml': 'gatse: []\n' });
  const all = ['--all', repo.outside];

  const { status, stdout } = repo.snuff(all);
  t.equal(status, 1);
  t.match(stdout.split('\n').map(steady), [
    '✗ broken — snuff.yaml:1:1: unknown key "gatse"',
    '✗ red — ✗ lint · 1/2 gates · 1 failed · Ts @SHA',
    '✓ repo 2/2 gates · Ts @SHA',
    /^$/,
  ]);
  t.notMatch(repo.snuff([...all, '--quiet']).stdout, '✓');
  t.match(json(repo, [...all, '--lines', '2']), {
    ok: false,
    findings: [{ id: 'gate:broken' }, { id: 'gate:red/lint', detail: /^.*\n.*$/ }],
    repos: [
      { name: 'broken', error: 'gatse' },
      { name: 'red', ok: false },
      { name: 'repo', ok: true },
    ],
  });

  broken.remove('snuff.yaml');
  journal(repo);
  t.equal(repo.snuff([...all, '--tag', 'fast']).status, 0);
  t.strictSame(journal(repo), ['quick']);
  t.match(repo.snuff([...all, '--tag', 'fsat']), { status: 1, stderr: 'no repo has a gate with that tag' });
  t.strictSame(ranBy(repo, [...all, '--changed', '--fail-fast', '-j1']), ['lint', 'slow']);
  t.equal(repo.snuff([...all, '--fix']).status, 0);
  t.ok(red.has('ok'));
  t.match(repo.snuff(['--all', 'nowhere']), { status: 1, stderr: 'no folder in nowhere has a snuff.yaml' });
});
