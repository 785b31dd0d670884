import t from 'tap';
import { HARNESSES } from './harnesses.js';
import { needsHarness, runHarness, wiredRepo } from './support.js';
import { DONE, testTurns } from './turns.js';

const { shell, delegate } = HARNESSES.copilot;

testTurns(t, 'copilot');

t.test('the parent answers for its subagent', needsHarness('copilot'), async (t) => {
  const steps = [delegate(), shell('echo BREAK_lint >a/src/main.js'), DONE, DONE, DONE];
  const { heard, output } = runHarness(wiredRepo(t, 'copilot'), 'copilot', steps);
  t.equal(heard.length, steps.length, { output });
  t.match(heard[4], 'FAIL a: lint');
});
