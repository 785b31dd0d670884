import t from 'tap';
import { journal, puppetRepo, setStep, tested } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { gate, ranBy, steady, verdicts } from './support.js';

const APPS = { 'apps/a': {}, b: {} };
const jsonOf = (repo, script, args = []) => JSON.parse(repo.run(`bin/${script}`, [...args, '--json']).stdout);

t.test('bin/ci runs the gates that are not manual, and remembers those with paths:', async (t) => {
  const gates = [gate('docs', { paths: ['docs/'] }), gate('audit'), gate('e2e', { manual: true })];
  const repo = puppetRepo(t, { b: {} }, { manifest: { gates, inert: ['docs/'] }, files: { 'docs/a.md': '' } });
  t.match(matrix(repo.run('bin/ci')), { b: 'PASS', docs: 'PASS', audit: 'PASS', e2e: undefined });
  t.match(matrix(repo.run('bin/ci')), { b: 'SKIP unchanged', docs: 'SKIP unchanged', audit: 'PASS' });
  t.strictSame(ranBy(repo), ['audit', 'docs', 'e2e'], 'snuff runs the gates afresh, and leaves the app its pass');
  repo.write({ 'docs/a.md': 'edited' });
  t.match(matrix(repo.run('bin/ci')), { docs: 'PASS' });
});

t.test('snuff runs each app as a gate, and a gate can need one', async (t) => {
  const repo = puppetRepo(t, APPS, { manifest: { gates: [gate('smoke', { needs: ['apps/a'] })] } });
  const { stdout, stderr } = repo.run('bin/snuff', ['smoke']);
  t.match(steady(stdout), /^✓ apps\/a Ts {2}✓ smoke Ts\n/);
  t.equal(steady(stderr), '▶ apps/a\n✓ apps/a (Ts)\n▶ smoke\n✓ smoke (Ts)\n');
  t.strictSame(verdicts(repo), { 'apps/a': 'skip unchanged', b: 'pass', smoke: 'pass' });
  journal(repo);
  repo.snuff(['a', '--force']);
  t.strictSame(tested(repo), ['apps/a']);

  repo.write({ 'apps/a/src/main.js': 'BREAK_lint\n' });
  t.strictSame(verdicts(repo, ['--changed']), {
    'apps/a': 'fail lint',
    b: 'skip no changes',
    smoke: 'skip needs apps/a',
  });
  t.match(repo.run('bin/snuff').stdout, '✗ apps/a → lint exited 1 · full log: bin/snuff --show apps/a\n');
  t.strictSame(verdicts(repo, ['--skip', 'a']), { b: 'skip unchanged', smoke: 'pass' });
  t.match(repo.snuff(['--list']).stdout, /^apps\/a · app\nb · app\nsmoke · needs: apps\/a/);
});

t.test('every phase takes --json', async (t) => {
  const repo = puppetRepo(t, APPS);
  const changed = jsonOf(repo, 'changed');
  t.strictSame([changed.ok, changed.findings], [true, []]);
  repo.write({ 'b/src/main.js': 'BREAK_lint\n' });
  for (const phase of ['format', 'build', 'dependencies']) t.match(jsonOf(repo, phase), { ok: true }, phase);
  for (const phase of ['ci', 'lint', 'changed']) {
    const { ok, findings, gates } = jsonOf(repo, phase);
    t.match({ ok, findings }, { ok: false, findings: [{ id: 'gate:repo/b', hint: 'bin/snuff --show b' }] }, phase);
    t.match(gates.at(-1), { name: 'b', kind: 'app', status: 'fail' });
  }
  t.match(JSON.parse(repo.run('b/bin/ci', ['--json']).stdout).gates, [{ name: 'b', reason: 'lint' }]);
  t.match(repo.run('bin/ci', ['--gha']).stdout, /^::error title=b ✗ lint::/m);
  t.match(repo.run('bin/lint', ['--verbose']).stdout, '\nb covers: b/src/main.js\n');
});

t.test('the last run follows bin/ci, also when it skips everything', async (t) => {
  const repo = puppetRepo(t, APPS);
  repo.run('bin/ci');
  repo.run('bin/ci');
  t.match(verdicts(repo, ['--last']), { 'apps/a': 'skip unchanged', b: 'skip unchanged' });
  t.match(repo.snuff(['--show', 'a']).stdout, '── test', 'the log outlasts a skip');

  repo.write({ 'b/src/main.js': 'BREAK_test\n' }).run('bin/ci');
  t.match(verdicts(repo, ['--last']), { 'apps/a': 'skip unchanged', b: 'fail test' });
  repo.run('bin/lint');
  t.strictSame(verdicts(repo, ['--rerun-failed']), { b: 'fail test' }, 'a passing lint does not clear a failed test');
  repo.git('checkout', '.');
  repo.run('bin/ci');
  t.equal(repo.snuff(['--last']).status, 0);
  t.match(JSON.parse(repo.read(`${repo.env.SNUFF_HOME}/${repo.root.replace(/[/.]/g, '-')}.json`)), { ok: true });
});

t.test('--show finds the log of an install, and of a commit checked elsewhere', async (t) => {
  const repo = puppetRepo(t, { b: {} });
  setStep(repo, 'b', 'dependencies', 'echo no registry; exit 1').run('bin/ci');
  t.equal(repo.run('bin/snuff', ['--show', 'b']).stdout, 'no registry\n');

  repo.git('checkout', '.');
  repo.write({ 'b/src/main.js': 'BREAK_lint staged\n' }).git('add', '-A');
  repo.write({ 'b/src/main.js': 'run(2);\n' });
  t.equal(repo.snuff(['hook', 'pre-commit']).status, 1);
  t.match(repo.run('bin/snuff', ['--show', 'b']).stdout, 'BREAK_lint staged');
});

t.test('bin/ci says when it rewrote files', async (t) => {
  const repo = puppetRepo(t, { b: {} });
  setStep(repo, 'b', 'format', 'echo "run(2);" >src/main.js').commit();
  t.match(repo.run('bin/ci'), { status: 0, stdout: /\nbin\/ci: wrote 1 file\n$/ });
});
