import t from 'tap';
import { approve, ask, denial, must, remoteRefs, shimsOnPath } from '../support/policy.js';
import { puppetRepo, setStep, tested } from '../support/puppets.js';

function ciRepo(t, apps = { a: {}, b: {} }, manifest = {}) {
  const repo = puppetRepo(t, apps, { manifest });
  repo.remote = repo.addRemote();
  must(repo.run('bin/snuff', ['policy', 'init', '--action-gate', 'push=ci', '--action-gate', 'merge=ci']));
  return repo;
}

function pending(repo, ...flags) {
  return ask(repo, 'next', ...flags).gaps.find(({ gate }) => gate === 'ci')?.checks ?? [];
}

t.test('where there are apps, init asks for ci, which only sentinels meet', async (t) => {
  const repo = puppetRepo(t);
  t.strictSame(ask(repo, 'init').state.actions.push, ['ci', 'human-signoff']);
  t.strictSame(pending(repo), ['a', 'b']);
  for (const args of [
    ['--status', 'pass'],
    ['--exec', 'true'],
    ['--source', 'me'],
  ]) {
    t.match(ask(repo, 'run-gate', 'ci', ...args), { exit: 2, error: /only by running/ });
  }
  must(repo.run('bin/ci'));
  t.strictSame(pending(repo), []);
  repo.write({ 'a/src/main.js': 'BREAK_lint' });
  t.match(ask(repo, 'run-gate', 'ci'), { exit: 1 });
  t.strictSame(pending(repo), ['a']);
  t.strictSame(pending(repo, '--rev', 'HEAD'), []);
  repo.write({ 'snuff.yaml': 'apps: [' });
  t.strictSame(ask(repo, 'can', 'push').missing, ['ci', 'human-signoff'], 'a broken manifest meets nothing');
});

t.test('a gate with no sentinel counts once it has passed on this content', async (t) => {
  const gates = [
    { name: 'always', run: 'test ! -e "$OUTSIDE/red"' },
    { name: 'never', run: 'false', when: 'false', paths: ['a/'] },
    { name: 'advisory', run: 'false', allowFail: true },
    { name: 'by-hand', run: 'false', manual: true },
  ];
  const repo = ciRepo(t, { a: {} }, { gates });
  t.strictSame(pending(repo), ['a', 'always', 'never']);
  must(repo.run('bin/ci'));
  t.strictSame(pending(repo), []);
  repo.write({ '../red': '' }).run('bin/snuff', ['always']);
  t.strictSame(pending(repo), ['always'], 'a later failure decides');
  repo.remove('../red');
  t.equal(repo.run('git', ['push', 'origin', 'main']).status, 0, "the hook's own run meets it");
});

t.test('the coverage bar is part of it', async (t) => {
  const repo = ciRepo(t, { a: { coverage: 100 } });
  setStep(repo, 'a', 'test', 'printf "SF:src/main.js\\nDA:1,0\\nend_of_record\\n" >"$SNUFF_COVERAGE"').commit();
  t.match(repo.write({ 'a/src/main.js': 'run(2);\n' }).run('bin/ci').stdout, /FAIL +a +coverage/);
  t.strictSame(pending(repo), ['a']);
});

t.test('a push needs it for the commit pushed, which run-gate checks out of the way', async (t) => {
  const repo = shimsOnPath(ciRepo(t));
  repo.git('checkout', '-qb', 'other');
  repo.write({ 'snuff.yaml': `${repo.read('snuff.yaml')}\n`, 'a/src/main.js': 'run(2);\n' }).commit();
  repo.git('checkout', '-q', 'main');
  must(repo.run('bin/ci'));
  tested(repo);
  const [, verb] = /Run: bin\/snuff (.*)/.exec(denial(repo.run('git', ['push', 'origin', 'other'])).next[0]);
  must(repo.run('bin/snuff', verb.split(' ')));
  t.strictSame(tested(repo), ['a']);
  repo.git('push', 'origin', 'other', 'main');
  t.strictSame(tested(repo), []);
});

t.test('the hook holds on a branch without the scripts', async (t) => {
  const repo = ciRepo(t);
  // Once the memos are there, the runtime loads by way of its code cache.
  must(repo.run('bin/snuff', ['policy', 'init', '--action-gate', 'push=review']));
  repo.git('switch', '-q', '--orphan', 'pages');
  repo.write({ 'index.html': '' }).commit();
  t.match(denial(repo.run('git', ['push', 'origin', 'pages'])), { missing: ['review'] });
  approve(repo).git('push', 'origin', 'pages');
  t.strictSame(remoteRefs(repo), ['pages']);
});

t.test("a green stop hook's gates count too", async (t) => {
  const repo = ciRepo(t, { a: {} }, { gates: [{ name: 'always', run: 'true' }] });
  repo.write({ '.post-turn-quality.toml': 'gate_uncommitted_changes = false\n' });
  t.equal(ask(repo, 'can', 'push').allowed, false);
  t.match(repo.run('bin/snuff', ['hook', 'stop'], { input: '{}' }), { status: 0, stdout: /^$/ });
  t.equal(ask(repo, 'can', 'push').allowed, true);
});
