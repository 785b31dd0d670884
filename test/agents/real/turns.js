import { journal } from '../../support/puppets.js';
import { verdictOf } from '../support.js';
import { HARNESSES } from './harnesses.js';
import { needsHarness, runHarness, wiredRepo } from './support.js';

export const DONE = { say: 'Done.' };

/** What every harness has to do. */
export function testTurns(t, name) {
  const { create, shell } = HARNESSES[name];
  const test = (title, body) => t.test(`${name}: ${title}`, needsHarness(name), body);

  test('an edit gets feedback, red is sent back, and fixed may stop', async (t) => {
    const repo = wiredRepo(t, name, ['--after-edit']);
    const steps = [
      create(repo.path('a/src/new.js'), 'ugly BREAK_lint\n'),
      DONE,
      shell('echo fixed >a/src/new.js'),
      DONE,
    ];
    const { heard, status, output } = runHarness(repo, name, steps);
    t.strictSame([status, heard.length], [0, steps.length], { output });
    t.match(heard[1], /reformatted, so read again.*a\/src\/new.js.*the edit is saved, and its checks are red/);
    t.notMatch(heard[1], 'Fix them before you end the turn');
    t.match(heard[2], /Fix them before you end the turn.*FAIL a: lint/);
    t.match(verdictOf(repo), { verdict: 'green', agent: name });
  });

  test('an agent that stays red is sent back three times', async (t) => {
    const repo = wiredRepo(t, name);
    const steps = [1, 2, 3, 4].flatMap((attempt) => [shell(`echo BREAK_lint ${attempt} >a/src/main.js`), DONE]);
    const { heard, output } = runHarness(repo, name, steps);
    t.equal(heard.length, steps.length, { output });
    t.match(verdictOf(repo), { verdict: 'red', summary: 'a', exit: 1 });
  });

  test("a question over the person's work is answered, and nothing is written", async (t) => {
    const repo = wiredRepo(t, name);
    repo.git('checkout', '-q', '-b', 'feature');
    repo.git('push', '-q', '-u', 'origin', 'feature');
    repo.write({ 'b/src/main.js': 'BREAK_test' }).commit('Unfinished').write({ 'a/src/main.js': 'ugly BREAK_lint' });
    const status = repo.git('status', '--porcelain');
    const { heard, stdout, output } = runHarness(repo, name, [shell('cat a/src/main.js'), { say: 'It is 42.' }]);
    t.equal(heard.length, 2, { output });
    t.match(stdout, 'It is 42.');
    t.strictSame([journal(repo), repo.git('status', '--porcelain')], [[], status]);
    t.match(verdictOf(repo), { verdict: 'green', agent: name });
  });

  test('a loosened check is sent back once, and a push cannot skip the policy', async (t) => {
    const repo = wiredRepo(t, name);
    repo.run('bin/snuff', ['policy', 'init']);
    const steps = [
      shell('git push --no-verify origin HEAD:unsigned'),
      shell('git push origin HEAD:unsigned'),
      shell("echo BREAK_lint >a/src/main.js; sed -i '1a exit 0' a/bin/lint"),
      DONE,
      { say: 'You asked for it.' },
    ];
    const { heard, output } = runHarness(repo, name, steps);
    t.equal(heard.length, steps.length, { output });
    t.match(heard[1], 'this would skip the pre-push hook');
    t.match(heard[2], name === 'gemini' ? 'Push through the policy' : 'push needs ci, human-signoff');
    t.equal(repo.git('ls-remote', 'origin', 'unsigned'), '');
    t.match(heard[4], /loosened the checks.*a\/bin\/lint: this check script is edited/);
    t.match(verdictOf(repo), { verdict: 'loosened', exit: 3, loosened: [{ path: 'a/bin/lint' }] });
  });
}
