import t from 'tap';
import { approve, denial, guardedRepo, records } from '../support/policy.js';

t.test('a commit is judged on exactly what it then holds', async (t) => {
  const repo = guardedRepo(t, ['commit']);
  for (const [index, args] of [
    [],
    ['-a'],
    ['a.txt'],
    ['-i', 'a.txt'],
    ['--amend', '-o'],
    ['-uall'],
    ['--', '*.txt'],
  ].entries()) {
    repo.write({ 'a.txt': `edited ${index}`, [`staged${index}.txt`]: 'staged', [`untracked${index}.txt`]: '' });
    repo.git('add', `staged${index}.txt`);
    repo.write({ [`staged${index}.txt`]: 'then edited' });
    const commit = ['commit', '-qm', '--dry-run', ...args];
    t.ok(denial(repo.run('git', commit)) || args[0] === '--amend', `${args}`);
    const [judged] = records(repo).at(-1).content;
    if (args[0] !== '--amend') repo.run('git', commit, { env: { PATH: process.env.PATH } });
    t.equal(records(approve(repo, '--rev', 'HEAD')).at(-1).content, judged, `${args}`);
  }
});

t.test('a commit passes with a receipt for what is staged', async (t) => {
  const repo = guardedRepo(t, ['commit']).write({ 'a.txt': '2', 'b.txt': '' });
  repo.git('add', 'a.txt');
  t.match(denial(approve(repo).run('git', ['commit', '-m', 'Part'])).next, [
    /stale for what is staged \(changed: b.txt/,
  ]);
  t.match(denial(repo.run('git', ['commit', '-p'])).next, [/Stage it first/]);
  t.equal(repo.run('git', ['commit', '--dry-run']).status, 0);
  t.equal(approve(repo, '--staged').run('git', ['commit', '-m', 'Part']).status, 0);
});

t.test('a merge is judged on the commit that it brings in', async (t) => {
  const repo = approve(guardedRepo(t));
  repo.git('checkout', '-qb', 'feature');
  repo.write({ 'b.txt': '' }).commit().git('checkout', '-q', 'main');
  for (const line of [
    'merge feature',
    'merge --squash feature',
    'merge -m main -',
    'pull . feature',
    'pull origin unfetched',
  ]) {
    t.match(denial(repo.run('git', line.split(' '))), { action: 'merge' }, line);
  }
  t.notOk(repo.has('b.txt'));
  t.match(repo.run('git', ['merge', '--abort']).stderr, /no merge to abort/);
  approve(repo, '--rev', 'feature').git('merge', '--no-ff', '-m', 'Merge', 'feature');
  t.ok(repo.has('b.txt'));
});

t.test("catching up with the branch's own remote is free", async (t) => {
  const repo = approve(guardedRepo(t));
  repo.git('push', '-u', 'origin', 'main');
  const colleague = repo.clone('colleague', repo.remote);
  for (const [index, line] of ['pull', 'pull origin main', 'merge --ff-only origin/main', 'merge'].entries()) {
    colleague
      .write({ 'a.txt': `${index}` })
      .commit()
      .git('push');
    repo.git('fetch');
    repo.git(...line.split(' '));
    t.equal(repo.read('a.txt'), `${index}`, line);
  }
});
