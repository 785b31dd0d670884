import t from 'tap';
import { journal, puppetRepo, ranIn, setStep } from '../support/puppets.js';

const FLAKY = { env: { flake: '1' } };

t.test('a failure outranks the passes of an edited stub and of the four steps alike', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', 'test -z "$flake"');
  repo.write({ 'a/bin/ci': `${repo.read('a/bin/ci')}# Ours now.\n` });
  ranIn(repo);
  for (const [command, ...args] of [['bin/test'], ['a/bin/ci', '--force']]) {
    t.match(repo.run(command, args, FLAKY), { status: 1 });
    t.equal(repo.run('bin/ci', [], FLAKY).status, 1, `after ${command}`);
    ranIn(repo);
  }
});

t.test('a bin/test that dies of a signal outranks a pass', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', 'test -z "$flake" || kill -9 $$');
  ranIn(repo);
  t.equal(repo.run('bin/test', [], FLAKY).status, 1);
  journal(repo);
  t.strictSame(ranIn(repo), ['a']);
});
