import { renameSync } from 'node:fs';
import t from 'tap';
import { approve, ask, denial, guardedRepo, must, policy, records } from '../support/policy.js';
import { until } from '../support/puppets.js';
import { needs } from '../support/toolchain.js';

/** Puts a script behind the shim, in place of the real gog. */
function withGog(repo, body) {
  must(policy(repo, 'hooks', 'enable', 'gog'));
  repo.write({ '../tools/gog': `#!/bin/sh\n${body}\n` });
  repo.env.PATH += `:${repo.outside}/tools`;
  return repo;
}

t.test('arguments, stdin, the exit code and signals pass untouched', async (t) => {
  const repo = approve(guardedRepo(t, ['gog-send']));
  withGog(repo, `printf '[%s]' "$@"; cat; echo oops >&2; exit 42`);
  const odd = ['', 'a b', '\'"', '$HOME `x` *', 'é\nü', '--json'];
  for (const verb of ['send', 'search']) {
    const { status, stdout, stderr } = repo.run('gog', ['gmail', verb, ...odd], { input: 'body' });
    t.strictSame(
      [status, stdout, stderr],
      [42, `${['gmail', verb, ...odd].map((arg) => `[${arg}]`).join('')}body`, 'oops\n'],
    );
  }
  withGog(repo, 'echo $$ >../pid.new; mv ../pid.new ../pid; exec sleep 60');
  const child = repo.start('gog', ['send']);
  await until(() => repo.has('../pid'));
  t.equal(Number(repo.read('../pid')), child.pid, 'the shim has become the program');
  child.kill('SIGTERM');
  t.equal((await child.done).signal, 'SIGTERM');
});

t.test('plain reads and our own calls do not start Node', async (t) => {
  const repo = withGog(guardedRepo(t), 'exit 0').write({ '../tools/first/node': '#!/bin/sh\nexit 97\n' });
  const env = { PATH: `${repo.outside}/tools/first:${repo.env.PATH}` };
  for (const line of ['git status', 'git -C . -c a.b=push --no-pager log -1', 'git --version', 'gog drive ls']) {
    const [program, ...args] = line.split(' ');
    t.equal(repo.run(program, args, { env }).status, 0, line);
  }
  t.equal(repo.run('git', ['merge', 'HEAD'], { env: { ...env, SNUFF_OWN_CALL: '1' } }).status, 0);
  t.equal(repo.run('git', ['merge', 'HEAD'], { env }).status, 97, 'a guard that cannot run lets nothing through');
});

t.test("two repos' shims on one PATH find the real program", async (t) => {
  const [one, other] = [guardedRepo(t), guardedRepo(t)];
  one.env.PATH = `${other.root}/.harness/bin:${one.env.PATH}:${one.root}/.harness/bin`;
  t.ok(denial(one.run('git', ['push', 'origin', 'main'])));
  t.equal(records(other).filter(({ event }) => event === 'decision').length, 0);
  t.equal(approve(one).run('git', ['push', 'origin', 'main']).status, 0);
  policy(one, 'hooks', 'enable', 'gog');
  t.match(one.run('gog', ['ls'], { env: { PATH: one.path('.harness/bin') } }), { status: 127, stderr: /Install gog/ });
});

t.test("--shim-dir keeps someone else's file unless forced, and disable takes the shim out", async (t) => {
  const dir = "../my 'bin' $x";
  const repo = guardedRepo(t).write({ [`${dir}/git`]: '#!/bin/sh\necho mine\n' });
  t.match(ask(repo, 'hooks', 'enable', 'git', '--shim-dir', dir), { exit: 2, error: /--force/ });
  const { notes } = ask(repo, 'hooks', 'enable', 'git', '--shim-dir', dir, '--force');
  t.match(repo.read(notes[0].replace('Backup: ', '')), 'echo mine');
  t.notOk(repo.has('.harness/bin/git'));
  repo.env.PATH = `${repo.path(dir)}:${repo.env.PATH}`;
  t.match(ask(repo, 'hooks', 'status').hooks, [{ tool: 'git', mode: 'enforced', on_path: true }, { enabled: false }]);
  repo.git('config', 'alias.up', '!git push --no-verify origin main');
  t.ok(denial(repo.run('git', ['up'])));
  policy(repo, 'hooks', 'disable', 'git');
  t.notOk(repo.has(`${dir}/git`));
});

t.test('a repo that has moved says how to mend its shim', async (t) => {
  const repo = guardedRepo(t);
  renameSync(repo.root, `${repo.root}2`);
  const moved = repo.at(`${repo.root}2`);
  moved.env.PATH = `${moved.path('.harness/bin')}:${process.env.PATH}`;
  t.match(moved.run('git', ['push', 'origin', 'main']), { status: 1, stderr: /has moved/ });
  t.equal(ask(moved, 'doctor').exit, 1);
  policy(moved, 'hooks', 'enable', 'git');
  t.ok(denial(moved.run('git', ['push', 'origin', 'main'])));
});

t.test('the shims pass shellcheck', needs('shellcheck'), async (t) => {
  const repo = guardedRepo(t);
  for (const tool of ['gh', 'gog']) policy(repo, 'hooks', 'enable', tool);
  t.equal(repo.run('shellcheck', ['git', 'gh', 'gog'], { cwd: '.harness/bin' }).output, '');
});
