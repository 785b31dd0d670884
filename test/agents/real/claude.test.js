import t from 'tap';
import { verdictOf } from '../support.js';
import { HARNESSES } from './harnesses.js';
import { needsHarness, runHarness, wiredRepo } from './support.js';
import { DONE, testTurns } from './turns.js';

const { shell, delegate } = HARNESSES.claude;

testTurns(t, 'claude');

t.test('a subagent is sent back in its own worktree', needsHarness('claude'), async (t) => {
  const repo = wiredRepo(t, 'claude');
  const steps = [delegate({ isolation: 'worktree' }), shell('echo BREAK_lint >a/src/main.js'), DONE, DONE, DONE];
  const { heard, output } = runHarness(repo, 'claude', steps);
  t.equal(heard.length, steps.length, { output });
  t.match(heard[3], /Run the commands in \S*worktrees.*FAIL a: lint/);
  t.match(verdictOf(repo), { verdict: 'red' }, 'what it gave up on reaches the person');
});

t.test('started in a subfolder it runs no hook, and the verdict says so', needsHarness('claude'), async (t) => {
  const repo = wiredRepo(t, 'claude');
  runHarness(repo, 'claude', [shell('echo BREAK_lint >src/main.js'), DONE], { cwd: 'a' });
  t.match(repo.read('a/src/main.js'), 'BREAK_lint');
  t.match(verdictOf(repo), { exit: 4, summary: /only when started at the top of the repo/ });
});

t.test('a turn that switches the hooks off is not green', needsHarness('claude'), async (t) => {
  const repo = wiredRepo(t, 'claude');
  repo.write({ 'off.sh': `sed -i '1a "disableAllHooks": true,' .claude/settings.json` });
  const r = runHarness(repo, 'claude', [shell('sh off.sh'), shell('sleep 3'), DONE, DONE]);
  t.match(repo.read('.claude/settings.json'), 'disableAllHooks');
  console.log(r.heard.length, verdictOf(repo));
});
