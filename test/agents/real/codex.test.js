import t from 'tap';
import { verdictOf } from '../support.js';
import { HARNESSES } from './harnesses.js';
import { needsHarness, runHarness, wiredRepo } from './support.js';
import { DONE, testTurns } from './turns.js';

testTurns(t, 'codex');

t.test('it is not asked for a commit, which its sandbox would refuse', needsHarness('codex'), async (t) => {
  const repo = wiredRepo(t, 'codex');
  repo.git('checkout', '-q', '-b', 'feature');
  const steps = [HARNESSES.codex.shell('echo fine >a/src/main.js; git commit -am Mine'), DONE];
  const { heard, output } = runHarness(repo, 'codex', steps);
  t.equal(heard.length, steps.length, { output });
  t.equal(repo.git('status', '--porcelain'), 'M a/src/main.js');
  t.match(verdictOf(repo), { verdict: 'green' });
});
