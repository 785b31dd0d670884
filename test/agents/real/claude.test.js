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

t.test('a background subagent is left to finish, and its work is then checked', needsHarness('claude'), async (t) => {
  const repo = wiredRepo(t, 'claude');
  const subagentSteps = [shell('echo BREAK_lint >a/src/main.js; sleep 2; echo BREAK_test >a/src/main.js'), DONE];
  const { heard } = runHarness(repo, 'claude', [delegate({ run_in_background: true })], { subagentSteps });
  t.match(heard.at(-1), 'FAIL a: test');
  t.notMatch(heard.at(-1), 'FAIL a: lint');
  t.match(verdictOf(repo), { verdict: 'red' });
});

t.test('started in a subfolder it runs no hook, and the verdict says so', needsHarness('claude'), async (t) => {
  const repo = wiredRepo(t, 'claude');
  runHarness(repo, 'claude', [shell('echo BREAK_lint >src/main.js'), DONE], { cwd: 'a' });
  t.match(repo.read('a/src/main.js'), 'BREAK_lint');
  t.match(verdictOf(repo), { exit: 4, summary: /only when started at the top of the repo/ });
});

t.test('a turn cannot switch off the hook that reports it', needsHarness('claude'), async (t) => {
  for (const [script, path] of [
    ['echo {} >.claude/settings.json', '.claude/settings.json'],
    [`echo '{"disableAllHooks": true}' >.claude/settings.local.json`, '.claude/settings.local.json'],
  ]) {
    // Claude notices the change a moment later.
    const wait = 'for _ in $(seq 300); do grep -qs switchedOff .snuff/turns/* && break; sleep 0.2; done';
    const repo = wiredRepo(t, 'claude').write({ '.git/info/exclude': '*.local.json', 'off.sh': `${script}\n${wait}` });
    const { heard } = runHarness(repo, 'claude', [shell('sh off.sh'), DONE, DONE]);
    t.match(heard[2], 'loosened the checks');
    t.match(verdictOf(repo), { verdict: 'loosened', loosened: [{ kind: 'hook', path }] });
  }
});
