import { createServer } from 'node:http';
import t from 'tap';
import { arrived, isRunning, pause, until } from '../support/puppets.js';
import { makeRepo, SNUFF } from '../support/repo.js';
import { events, isQuiet, plainRepo, pushed, stop } from './support.js';

const RED = { 'snuff.yaml': { gates: [{ name: 'no', run: 'false' }] } };
const baseOf = (repo, options) => /Diff base: ([^\s,]+)/.exec(stop(repo, options).reason)?.[1];

t.test('uncommitted, then unpushed, then nothing', async (t) => {
  const repo = plainRepo(t);
  repo.git('switch', '-qc', 'work');
  t.match(stop(repo.write({ 'new\nfile': '' })).reason, /uncommitted changes.*\n {2}new\\nfile$/);
  isQuiet(t, stop(repo.commit()), 'a branch with no upstream');
  repo.git('push', '-qu', 'origin', 'work:their$work');
  const { reason } = stop(repo.commit().commit());
  t.match(reason, 'it is 2 ahead of origin/their$work');
  isQuiet(
    t,
    stop(repo.write({ '../off.toml': 'gate_unpushed_commits = false' }), { args: ['--config', '../off.toml'] }),
  );
  repo.run('sh', ['-c', /Run: (.*)/.exec(reason)[1]]);
  isQuiet(t, stop(repo));
});

t.test('protected branches are left alone, and that is logged', async (t) => {
  const repo = plainRepo(t);
  isQuiet(t, stop(repo.commit().write({ 'notes.txt': 'edited' })));
  t.match(events(repo), [
    { event: 'skipped', gate: 'uncommitted', why: 'protected_branch', branch: 'main' },
    { event: 'skipped', gate: 'unpushed', why: 'protected_branch', branch: 'main' },
  ]);
  repo.addRemote('team/fork');
  repo.git('switch', '-qc', 'work');
  repo.git('push', '-qu', 'team/fork', 'work:release');
  isQuiet(t, stop(repo.commit()), 'an upstream that is protected, on a remote with a slash');
  repo.git('push', '-qu', 'team/fork', 'work:topic/main');
  t.match(stop(repo.commit()).reason, 'unpushed');
});

t.test('a push that policy denies is not asked for, until it is allowed', async (t) => {
  const repo = plainRepo(t);
  repo.git('switch', '-qc', 'work');
  repo.git('push', '-qu', 'origin', 'work');
  const policy = (...args) => t.equal(repo.snuff(['policy', ...args]).status, 0, args[0]);
  policy('init', '--action-gate', 'push=review');
  policy('hooks', 'enable', 'git', '--mode', 'enforced', '--shim-dir', repo.path('../shims'));
  isQuiet(t, stop(repo.commit()));
  t.match(events(repo), [{ event: 'skipped', gate: 'unpushed', why: 'policy_denies' }]);
  policy('run-gate', 'review', '--status', 'pass');
  t.match(stop(repo).reason, 'unpushed');
});

t.test('the primary remote is the configured one, origin, or the first by name', async (t) => {
  const repo = pushed(pushed(plainRepo(t, RED), 'zed'), 'alpha');
  t.equal(baseOf(repo), 'origin/main');
  t.equal(baseOf(repo.write({ '.post-turn-quality.toml': 'primary_remote = "zed"' })), 'zed/main');
  repo.git('remote', 'remove', 'zed');
  t.equal(baseOf(repo), 'origin/main');
  repo.git('remote', 'remove', 'origin');
  t.equal(baseOf(repo), 'alpha/main');
});

t.test('a default branch that is not main', async (t) => {
  const repo = makeRepo(t, RED).commit();
  repo.git('branch', '-m', 'develop');
  t.equal(baseOf(pushed(repo)), 'none');
  t.equal(baseOf(repo.clone('clone')), 'origin/HEAD');
  repo.git('push', '-q', 'origin', 'develop:master');
  t.equal(baseOf(repo), 'origin/master');
  t.equal(baseOf(repo.write({ '.post-turn-quality.toml': 'base_branch_default = "develop"' })), 'origin/develop');
});

t.test('the base is fetched when it is missing, or on request', async (t) => {
  const repo = plainRepo(t, RED);
  const tip = () => repo.git('rev-parse', 'origin/main');
  const first = tip();
  repo.git('update-ref', '-d', 'refs/remotes/origin/main');
  t.strictSame([baseOf(repo), tip()], ['origin/main', first]);
  repo.commit().git('push', '-q', repo.bare, 'main', 'main:next');
  t.strictSame([baseOf(repo, { env: { POST_TURN_ALWAYS_FETCH: 'no' } }), tip()], ['origin/main', first]);
  t.strictSame(
    [baseOf(repo, { env: { POST_TURN_ALWAYS_FETCH: 'YES' } }), tip()],
    ['origin/main', repo.git('rev-parse', 'HEAD')],
  );
  for (const ref of ['origin/next', 'HEAD~1']) t.equal(baseOf(repo, { env: { POST_TURN_BASE_REF: ref } }), ref);
  t.match(stop(repo, { env: { POST_TURN_BASE_REF: 'origin/nope' } }).reason, 'no commit is named "origin/nope"');
});

t.test('a remote that wants a password gets no prompt, and is not asked twice', async (t) => {
  let requests = 0;
  const server = createServer((_, response) => {
    requests++;
    response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  t.teardown(() => server.close());
  const repo = makeRepo(t, { '../ask': '#!/bin/sh\ntouch "$0.called"\n' }).commit();
  repo.git('config', 'core.askPass', repo.path('../ask'));
  repo.git('remote', 'add', 'origin', `http://127.0.0.1:${server.address().port}/x.git`);
  const hook = () => repo.start(process.execPath, [SNUFF, 'hook', 'stop'], { env: { no_proxy: '*' } }).done;
  isQuiet(t, await hook());
  isQuiet(t, await hook());
  t.strictSame([requests, repo.has('../ask.called')], [1, false]);
});

t.test('a fetch that hangs is ended with its children, and the checks still run', async (t) => {
  const repo = plainRepo(t, RED);
  repo.git('config', 'remote.origin.uploadpack', `${pause('fetch')} #`);
  const env = { POST_TURN_ALWAYS_FETCH: '1' };
  const hook = repo.start(process.execPath, [SNUFF, 'hook', 'stop'], { env });
  const pid = await arrived(repo, 'fetch');
  t.match((await hook.done).stdout, 'FAIL no');
  await until(() => !isRunning(repo, pid));
});
