import t from 'tap';
import { arrived, journal, letOn, pause, puppetRepo, ranIn, setStep } from '../support/puppets.js';

t.test('no pass is kept for a manifest that changed during the run, and so was never installed', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  setStep(repo, 'a', 'dependencies', '! grep missing package.json');
  setStep(repo, 'a', 'test', pause('test'));
  const run = repo.start('bin/ci');
  await arrived(repo, 'test');
  repo.write({ 'a/package.json': { name: 'a', dependencies: { missing: '1' } } });
  letOn(repo, 'test');
  await run.done;
  t.match(repo.run('bin/ci'), { status: 1, stdout: /FAIL {2}a +install/ });
});

t.test('a manifest that the formatter lays out anew keeps its pass', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  setStep(repo, 'a', 'format', `if grep -q ' ' package.json; then echo '{"name":"a"}' >package.json; fi`);
  ranIn(repo);
  journal(repo);
  t.same(ranIn(repo), []);
});
