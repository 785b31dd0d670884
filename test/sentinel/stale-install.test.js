import t from 'tap';
import { arrived, journal, letOn, pause, puppetRepo, ranIn, setStep } from '../support/puppets.js';

t.test('a manifest that changes during the run is installed before there is a verdict', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  setStep(repo, 'a', 'dependencies', '! grep missing package.json');
  setStep(repo, 'a', 'test', pause('test'));
  const run = repo.start('bin/ci');
  await arrived(repo, 'test');
  repo.write({ 'a/package.json': { name: 'a', dependencies: { missing: '1' } } });
  letOn(repo, 'test');
  t.match(await run.done, { status: 1, stdout: /FAIL {2}a +install/ });
  t.match(repo.run('bin/ci'), { status: 1, stdout: /FAIL {2}a +install/ });
});

t.test('a manifest that the formatter lays out anew keeps its pass', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  setStep(repo, 'a', 'format', `if grep -q ' ' package.json; then echo '{"name":"a"}' >package.json; fi`);
  repo.run('bin/ci');
  t.equal(journal(repo, { installs: true }).filter((line) => line.endsWith('--install')).length, 1);
  t.strictSame(ranIn(repo), []);
});
