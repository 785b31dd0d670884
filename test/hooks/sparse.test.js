import t from 'tap';
import { hookedRepo, tested } from '../support/puppets.js';

t.test('a commit that touches an app outside a sparse checkout checks it in the scratch checkout', async (t) => {
  const repo = hookedRepo(t);
  repo.addRemote();
  repo.git('sparse-checkout', 'set', 'a', 'bin');
  repo.write({ 'shared.json': '{}' }).git('add', '-A');
  t.match(repo.run('git', ['commit', '-m', 'Change']), { status: 0, output: /PASS {2}b/ });
  t.same(tested(repo), ['a', 'b']);
  t.equal(repo.run('git', ['push', 'origin', 'main']).status, 0);
  t.same(tested(repo), []);
  t.notOk(repo.has('b'));
});
