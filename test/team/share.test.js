import { once } from 'node:events';
import { createServer } from 'node:http';
import t from 'tap';
import { arrived, letOn, pause, ranIn, setStep } from '../support/puppets.js';
import { REF, share, team } from './remote.js';

t.test('a clone skips what has passed elsewhere, once it has pulled', async (t) => {
  const { repo, clone, publish } = team(t, { a: {}, b: { tools: ['protoc'] } });
  const tool = (version) => repo.write({ [`${repo.outside}/tools/protoc`]: `#!/bin/sh\necho ${version}\n` });
  repo.env.PATH = `${repo.outside}/tools:${repo.env.PATH}`;
  t.equal(share(tool('1.0'), 'pull').pulled, 0);
  ranIn(repo.write({ 'a/src/main.js': 'run(2);\n' }), ['--all']);
  publish();
  t.equal(repo.run('bin/snuff', ['share', 'push']).stdout, 'shared 2 passes on origin\n');

  const mate = clone('mate');
  mate.git('fetch', '-q');
  t.equal(mate.run('bin/snuff', ['status']).status, 1, 'nothing is trusted before a pull');
  t.equal(mate.run('bin/snuff', ['share', 'pull']).stdout, 'pulled 2 passes from origin\n');
  t.strictSame(ranIn(mate), []);
  t.match(mate.run('bin/snuff', ['why', 'a']).stdout, 'on another machine');
  t.strictSame(share(mate, 'push').shared, [], "another's word is not passed on");
  tool('2.0');
  t.strictSame(ranIn(mate), ['b']);
});

t.test('shallow and partial clones push and pull', async (t) => {
  const { repo, remote } = team(t);
  remote.git('config', 'uploadpack.allowFilter', 'true');
  const [shallow, partial] = ['--depth=1', '--filter=blob:none'].map((flag, index) => {
    repo.git('clone', '-q', flag, `file://${remote.root}`, `${repo.outside}/${index}`);
    return repo.at(`${repo.outside}/${index}`);
  });
  ranIn(shallow, ['a']);
  share(shallow, 'push');
  share(partial, 'pull');
  t.strictSame(ranIn(partial), ['b']);
  share(partial, 'push');
  share(shallow, 'pull');
  t.strictSame(ranIn(shallow), []);
});

t.test('the coverage bar holds for a pulled pass', async (t) => {
  const { repo, clone, publish } = team(t, { a: { coverage: 100 }, b: { coverage: 100 } });
  for (const [app, hits] of Object.entries({ a: 1, b: 0 })) {
    setStep(repo, app, 'test', `printf 'SF:src/main.js\\nDA:1,${hits}\\nend_of_record\\n' >"$SNUFF_COVERAGE"`);
    repo.write({ [`${app}/src/main.js`]: 'run(2);\n' });
  }
  publish();
  ranIn(repo);
  share(repo, 'push');
  const mate = clone('mate');
  share(mate, 'pull');
  const { stdout } = mate.run('bin/ci', ['--since', 'HEAD~']);
  t.match(stdout, /^SKIP {2}a +unchanged\nFAIL {2}b +coverage$/m);
});

t.test('a failure here outranks a pulled pass, older or newer, and a push withdraws the pass', async (t) => {
  const { repo, clone, publish, records } = team(t, { a: {} });
  setStep(repo, 'a', 'test', '[ -z "$flake" ]');
  publish();
  const mate = clone('mate');
  const fail = () => mate.run('bin/ci', ['--force'], { env: { flake: '1' } });
  fail();
  ranIn(repo);
  share(repo, 'push');
  t.equal(share(mate, 'pull').pulled, 0);
  t.match(mate.run('bin/snuff', ['status']).stdout, 'FAIL');
  fail();
  share(mate, 'push');
  t.strictSame(records(), []);
});

t.test('pushes at the same moment merge, and the ref keeps one commit', async (t) => {
  const names = ['a', 'b', 'c', 'd'];
  const { repo, remote, clone, records } = team(t, Object.fromEntries(names.map((name) => [name, {}])));
  const clones = names.map(clone);
  // Every push has read the ref, and is about to move it, before any is let on.
  remote.write({ 'hooks/pre-receive': `#!/bin/sh\n${pause('$WHO')}\n` });
  for (const [index, one] of clones.entries()) ranIn(one, [names[index]]);
  const pushes = clones.map((one, index) => one.start('bin/snuff', ['share', 'push'], { env: { WHO: names[index] } }));
  for (const name of names) await arrived(repo, name);
  for (const name of names) letOn(repo, name);
  for (const push of pushes) t.match(await push.done, { status: 0, stderr: /^$/ });
  t.strictSame(
    records().map((record) => record.check),
    names,
  );
  t.equal(remote.git('rev-list', '--count', REF), '1');
});

t.test('leaves the tree, index, refs and hooks alone, and needs no identity', async (t) => {
  const { repo, remote } = team(t);
  ranIn(repo);
  repo.write({ '.git/hooks/pre-push': '#!/bin/sh\nexit 1\n', 'a/src/main.js': 'staged\n' }).git('add', 'a');
  repo.git('tag', '-a', 'local', '-m', 'Local');
  repo.write({
    [repo.env.GIT_CONFIG_GLOBAL]:
      '[user]\nuseConfigOnly\n[commit]\ngpgSign\n[push]\ngpgSign\nfollowTags\n[fetch]\nprune\npruneTags\nfsckObjects\n',
  });
  remote.git('config', 'receive.fsckObjects', 'true');
  const state = () => [repo.git('for-each-ref'), repo.read('.git/index'), repo.has('.git/FETCH_HEAD')];
  const before = state();
  t.strictSame(share(repo, 'push').shared, ['a', 'b']);
  const tip = remote.git('rev-parse', REF);
  share(repo, 'pull');
  share(repo, 'push');
  t.strictSame(state(), before);
  t.equal(repo.git('status', '--porcelain'), 'M  a/src/main.js');
  t.equal(remote.git('rev-parse', REF), tip, 'with nothing new, nothing is pushed');
  t.equal(remote.git('for-each-ref', '--format=%(refname)'), `refs/heads/main\n${REF}`);
});

t.test('a remote that refuses, hangs or is missing gives a clear error', async (t) => {
  const { repo, remote } = team(t, { a: {} });
  const run = (args, env) => repo.run('bin/snuff', ['share', ...args], { env });
  ranIn(repo);
  remote.write({ 'hooks/pre-receive': '#!/bin/sh\necho only branches here; exit 1\n' });
  t.match(run(['push']), { status: 1, stderr: /only branches here[\s\S]*Check your access to origin/ });
  t.match(run(['pull', 'orign']), { status: 2, stderr: 'Did you mean "origin"?' });
  t.match(run([]), { status: 2, stderr: 'push or pull' });
  repo.git('config', 'remote.origin.uploadpack', 'sleep 600; :');
  t.match(run(['pull'], { SNUFF_TIMEOUT: '1' }), { status: 1, stderr: 'no answer in 1s' });
  repo.git('remote', 'remove', 'origin');
  t.match(run(['pull']), { status: 2, stderr: 'git remote add' });
});

t.test('a remote that wants a password gets no prompt and no dialog', async (t) => {
  const { repo } = team(t, { a: {} });
  const server = createServer((_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  const dialog = `${repo.outside}/dialog`;
  repo.write({ [dialog]: '#!/bin/sh\ntouch "$0.shown"\n' });
  repo.git('remote', 'set-url', 'origin', `http://127.0.0.1:${server.address().port}/repo.git`);
  const env = { GIT_ASKPASS: dialog, SSH_ASKPASS: dialog, CI: '', no_proxy: '*', NO_PROXY: '*' };
  const result = await repo.start('bin/snuff', ['share', 'pull'], { env }).done;
  t.match(result, { status: 1, stderr: 'terminal prompts disabled' });
  t.notOk(repo.has(`${dialog}.shown`));
});
