import t from 'tap';
import { hookedRepo, puppetRepo, tested } from '../support/puppets.js';

const READERS = { 'a/src/read.js': "read('../shared.json');", 'b/src/read.js': "read('../shared.json');" };

t.test('a commit that touches an app outside a sparse checkout checks it in the scratch checkout', async (t) => {
  const repo = hookedRepo(t, undefined, { files: READERS });
  repo.addRemote();
  repo.git('sparse-checkout', 'set', 'a', 'bin');
  repo.write({ 'shared.json': '{}' }).git('add', '-A');
  t.match(repo.run('git', ['commit', '-m', 'Change']), { status: 0, output: /PASS {2}b/ });
  t.strictSame(tested(repo), ['a', 'b']);
  t.equal(repo.run('git', ['push', 'origin', 'main']).status, 0);
  t.strictSame(tested(repo), []);
  t.notOk(repo.has('b'));
});

t.test(
  'the scratch checkout of a sparse partial clone is as sparse, because the other files were never fetched',
  async (t) => {
    const origin = puppetRepo(t);
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.git('clone', '-q', '--filter=blob:none', '--sparse', `file://${origin.root}`, `${origin.outside}/clone`);
    const repo = origin.at(`${origin.outside}/clone`);
    const hook = () => repo.run('bin/_dispatch', ['hook', 'pre-commit']);
    repo.git('sparse-checkout', 'set', 'a', 'bin');
    repo.write({ 'tsconfig.base.json': '{}' }).git('add', '-A');
    repo.write({ 'a/src/unstaged.js': 'BREAK_test\n' });
    t.match(hook(), { status: 0, output: /SKIP {2}b +not checked out/ });
    t.strictSame(tested(repo), ['a']);

    repo.git('sparse-checkout', 'disable');
    repo.write({ 'b/src/unstaged.js': 'BREAK_test\n' });
    t.equal(hook().status, 0);
    t.strictSame(tested(repo), ['b']);
  },
);

t.test('a commit is checked where the sparse checkout leaves the manifest off the disk', async (t) => {
  const repo = hookedRepo(t);
  repo.git('sparse-checkout', 'set', '--no-cone', '/a/', '/bin/');
  t.notOk(repo.has('snuff.yaml'));
  repo.write({ 'a/src/broken.js': 'BREAK_test\n' }).git('add', '-A');
  t.match(repo.run('git', ['commit', '-m', 'Break']), { status: 1, output: /FAIL {2}a/ });
});
