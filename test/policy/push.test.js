import t from 'tap';
import { approve, ask, denial, guardedRepo, policy, records, remoteRefs } from '../support/policy.js';
import { makeRepo } from '../support/repo.js';

/** `main` is approved and checked out. `other`, which is also tagged, is not approved. */
function twoBranches(t) {
  const repo = guardedRepo(t);
  repo.git('checkout', '-qb', 'other');
  repo.write({ 'a.txt': 'unseen' }).commit().git('tag', '-am', 'Release', 'v1');
  repo.git('checkout', '-q', 'main');
  return approve(repo);
}

function git(repo, line, options) {
  return repo.run('git', line.split(' '), options);
}

t.test('the shim judges what is pushed, with the hook out of the way', async (t) => {
  const repo = twoBranches(t);
  repo.remove('.git/hooks/pre-push');
  for (const line of [
    'push origin other',
    'push origin main other',
    'push -fu origin +other:main',
    'push -o main origin v1',
    'push origin tag v1',
    'push origin refs/heads/*:refs/heads/*',
    'push --all origin',
    'push origin --mirror',
    'push --mirr origin',
    'push --tags origin',
    'push -n --no-dry-run origin other',
    'push -o -n origin other',
    '-c remote.origin.push=other:other push',
    '-c remote.origin.mirror=true push',
    '--no-pager -c a.b=c -C . push origin other',
    `send-pack ${repo.remote} other`,
  ]) {
    t.match(
      denial(git(repo, line)),
      { reason_code: 'missing_receipt', next: [/stale for commit \w+ \(changed: a.txt/] },
      line,
    );
  }
  t.strictSame(remoteRefs(repo), []);
  repo.write({ 'a.txt': 'an edit on disk is not pushed' });
  t.equal(git(repo, 'push -u origin HEAD').status, 0);
  approve(repo, '--rev', 'other');
  t.equal(git(repo, 'push --mirror origin').status, 0);
  t.strictSame(remoteRefs(repo), ['main', 'other', 'origin/main', 'v1']);
  policy(repo, 'reset');
  t.equal(git(repo, 'push --all origin').status, 0, 'refs that are up to date need nothing');
});

t.test('a deletion is judged on the working tree, and a dry run is free', async (t) => {
  const repo = twoBranches(t);
  repo.git('push', 'origin', 'main', 'main:gone');
  repo.write({ 'a.txt': 'edited' });
  for (const line of ['push origin :gone', 'push -d origin gone', 'push --prune origin refs/heads/g*:refs/heads/g*']) {
    t.ok(denial(git(repo, line)), line);
  }
  t.equal(git(repo, 'push --dry-run origin other').status, 0);
  t.strictSame(remoteRefs(repo), ['gone', 'main']);
  t.equal(git(approve(repo), 'push origin :gone').status, 0);
  t.match(denial(git(repo, 'push --all nowhere')).next, [/cannot say what this would push: .*nowhere/]);
});

t.test('aliases are seen through, and so are shell aliases', async (t) => {
  const repo = twoBranches(t);
  repo.remove('.git/hooks/pre-push');
  const aliases = {
    p: '-c a.b=c "push"',
    chain: 'p origin',
    sh: '!f() { git push origin "$1"; }; f',
    viash: 'sh',
    amend: '!echo more >>a.txt && git commit -qam More && git push origin',
    loop: 'loop',
    say: "!printf '%s|'",
  };
  for (const [name, text] of Object.entries(aliases)) repo.git('config', `alias.${name}`, text);
  for (const line of ['p origin other', 'CHAIN other', 'sh other', 'viash other', '-c alias.x=push x origin other']) {
    t.ok(denial(git(repo, line)), line);
  }
  t.match(git(repo, 'loop').stderr, /recursive alias|alias loop/);
  t.equal(repo.git('-C', '.', 'say', "it's", '', '$x *'), "it's||$x *|");
  t.equal(git(repo, 'sh main').status, 0);
  t.ok(denial(git(repo, 'amend main')), 'content that the alias made is judged, not what was there before');
});

t.test('the policy is that of the repo that git acts on, in any of its worktrees', async (t) => {
  const repo = twoBranches(t);
  const stranger = makeRepo(t, { 'x.txt': '' });
  stranger.env.PATH = repo.env.PATH;
  stranger.addRemote();
  t.equal(git(stranger.commit(), 'push origin main').status, 0, 'a repo with no policy is left alone');
  t.ok(denial(git(stranger, `-C ${repo.root} push --no-verify origin other`)));
  t.ok(denial(git(stranger, `--git-dir=${repo.root}/.git push --no-verify origin other`)));
  t.ok(denial(git(stranger, 'push --no-verify origin other', { env: { GIT_DIR: `${repo.root}/.git` } })));

  const linked = repo.worktree('linked');
  t.equal(git(linked, 'push origin linked').status, 0, 'the same content has the same receipts');
  linked.write({ 'sub/b.txt': '' }).commit();
  t.ok(denial(git(linked, 'push --no-verify origin HEAD', { cwd: 'sub' })));
  t.ok(denial(git(repo, `-C ${linked.root} push --no-verify origin HEAD`)));
  t.equal(git(approve(linked), 'push origin HEAD').status, 0);
  t.notOk(linked.has('.harness'));
});

t.test('the pre-push hook enforces it with no shim on PATH', async (t) => {
  const repo = twoBranches(t);
  repo.env.PATH = process.env.PATH;
  const linked = repo.worktree('linked');
  for (const line of ['push origin other', 'push --tags origin', 'push --all origin']) {
    t.match(denial(git(linked, line)), { missing: ['review'] }, line);
  }
  t.strictSame(remoteRefs(repo), []);
  t.equal(git(repo, 'push origin main').status, 0);
  t.ok(denial(git(repo.write({ 'a.txt': 'edited' }), 'push origin :main')));
  t.equal(ask(repo, 'hooks', 'disable', 'git').hooks[0].enabled, false);
  t.equal(git(repo, 'push origin other').status, 0);
});

t.test('observe mode lets the push through and logs the denial', async (t) => {
  const repo = guardedRepo(t);
  policy(repo, 'hooks', 'enable', 'git', '--mode', 'observe');
  t.match(git(repo, 'push -q origin main'), { status: 0, output: /^$/ });
  t.strictSame(remoteRefs(repo), ['main']);
  const denied = { decision: 'deny', action: 'push', reason_code: 'missing_receipt', mode: 'observe' };
  t.match(records(repo).slice(-2), [
    { ...denied, via: 'git' },
    { ...denied, via: 'pre-push' },
  ]);
});
