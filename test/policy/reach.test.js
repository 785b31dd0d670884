import t from 'tap';
import { sessionIn } from '../agents/support.js';
import { AT_A_TERMINAL, atTerminal, denial, guardedRepo, must, policy, records } from '../support/policy.js';
import { puppetRepo } from '../support/puppets.js';
import { otherVersion } from '../support/toolchain.js';

const RECEIPTS = 'receipts/human-signoff.jsonl';
const WITHOUT_SHIM = { env: { PATH: process.env.PATH } };
const git = (repo, line, options) => repo.run('git', line.split(' '), options);

/** On `feature`, which has left a `main` that has since moved on. */
function forkedRepo(t) {
  const repo = guardedRepo(t, []).write({ 'b.txt': '' }).commit();
  must(git(repo, 'push --no-verify origin main', WITHOUT_SHIM));
  repo.git('checkout', '-qb', 'feature', 'HEAD^');
  return repo.write({ 'pay.py': 'import os  # noqa\n' }).commit();
}

for (const [guard, options] of [
  ['the shim', {}],
  ['the hook', WITHOUT_SHIM],
]) {
  t.test(`${guard}: a sign-off covers the branch that it showed, and no forced push`, AT_A_TERMINAL, async (t) => {
    const repo = forkedRepo(t);
    if (options !== WITHOUT_SHIM) repo.remove('.git/hooks/pre-push');
    const push = (line) => git(repo, `push ${line}`, options);
    const { stdout } = await atTerminal(repo, ['ok'], 'y\n');
    t.match(stdout, /Loosened checks: 1\s+pay.py:1: new suppression: noqa.*Covers pushes to: feature/s);
    t.equal(push('origin feature').status, 0);
    t.match(denial(push('origin HEAD:other')).next, [/does not cover a push to other.* ok --branch other$/]);
    for (const line of ['-f origin HEAD:main', 'origin +feature:main', '--force-with-lease origin HEAD:main']) {
      t.match(denial(push(line)).next, [/a forced push to main.* ok --branch main --force$/], line);
    }
    t.match(denial(push('origin :feature')).next, [/a forced push to feature.* ok --force$/]);
    await atTerminal(repo, ['ok', '--branch', 'main'], 'y\n');
    t.ok(denial(push('-f origin HEAD:main')));
    t.match((await atTerminal(repo, ['ok', '--branch', 'main', '--force'], 'y\n')).stdout, /FORCED pushes.* to: main/);
    t.equal(push('-f origin HEAD:main').status, 0);
    repo.git('tag', 'v1');
    t.equal(push('origin v1').status, 0, 'a new tag moves no branch');
  });
}

t.test('a receipt that names no branch covers every push', AT_A_TERMINAL, async (t) => {
  const repo = forkedRepo(t);
  await atTerminal(repo, ['ok'], 'y\n');
  const [{ branches, ...older }] = records(repo, RECEIPTS);
  t.strictSame(branches, ['feature']);
  repo.write({ [`.harness/${RECEIPTS}`]: `${JSON.stringify(older)}\n` });
  t.equal(git(repo, 'push -f origin HEAD:main').status, 0);
});

t.test('catching up with the base branch is free', async (t) => {
  for (const line of ['merge --no-edit origin/main', 'pull --no-edit --no-rebase origin main']) {
    const repo = forkedRepo(t);
    t.equal(git(repo, line).status, 0, line);
    t.ok(denial(git(repo, 'push origin feature')), 'the result is judged when it is pushed');
  }
});

const newest = otherVersion('git-newest', 'git');
t.test('alias.NAME.command is expanded', newest.options, async (t) => {
  const repo = forkedRepo(t).remove('.git/hooks/pre-push');
  repo.env.PATH = `${repo.path('.harness/bin')}:${newest.PATH}`;
  repo.git('config', 'alias.Ship.command', 'push origin');
  repo.git('config', 'alias.sh.command', '!git push origin');
  for (const name of ['Ship', 'sh']) t.ok(denial(git(repo, `${name} feature`)), name);
  t.equal(git(repo, 'Ship feature', { env: { PATH: newest.PATH } }).status, 0, 'this git knows the form');
});

t.test("the agents' hooks", async (t) => {
  const repo = puppetRepo(t, { a: {} });
  const refusal = (command, agent) => sessionIn(repo, agent).tool({ tool_input: { command } }).stdout;
  t.equal(refusal('git push --no-verify'), '', 'with no policy, there is nothing to go round');
  must(policy(repo, 'init'));
  for (const command of [
    'git push --no-verify',
    'cd a && /usr/bin/git -C .. push \\\n origin --no-verif',
    'git -c core.hooksPath=/dev/null push',
    'HUSKY=0 git push',
  ]) {
    t.match(refusal(command), /"permissionDecision":"deny".*skip the pre-push hook/, command);
  }
  for (const command of ['git push', 'git commit -m "Never git push --no-verify"', 'git stash push']) {
    t.equal(refusal(command), '', command);
  }
  const [, call] = /through the policy: (.*?)"/.exec(refusal('git push', 'gemini'));
  t.equal(refusal(call, 'gemini'), '');
  t.ok(denial(repo.run('sh', ['-c', `${call} nowhere main`])));

  const { told } = sessionIn(repo).turn(() => repo.write({ 'a/src/main.js': 'run(2);' }));
  t.match(told, 'a push waits for your sign-off. Run: bin/snuff policy ok');
  repo.write({ '.harness/state.json': '{' });
  t.match(refusal('git push'), /deny.*state.json/);
});
