import t from 'tap';
import { arrived, hookedRepo, letOn, pause, setStep } from '../support/puppets.js';

t.test('a gate with no paths: that mends the content stops the commit', async (t) => {
  const gates = [{ name: 'mend', run: 'if grep -q messy NOTES; then echo tidy >NOTES; fi' }];
  const repo = hookedRepo(t, { a: {} }, { manifest: { gates, inert: ['NOTES'] } });
  repo.write({ NOTES: 'messy\n' }).git('add', '-A');
  t.match(repo.run('git', ['commit', '-m', 'Change']), { status: 1, stderr: /FAIL {2}mend {2}files were rewritten/ });
  t.equal(repo.run('git', ['commit', '-am', 'Change']).status, 0);
});

t.test('a dependency that is mended on disk while the hook runs does not vouch for the commit', async (t) => {
  const repo = hookedRepo(t, { lib: {}, user: { needs: ['lib'] } });
  setStep(repo, 'user', 'test', `${pause('user')}; grep -q mended ../lib/src/main.js`).git('add', '-A');
  const commit = repo.start('git', ['commit', '-m', 'Change']);
  await arrived(repo, 'user');
  repo.write({ 'lib/src/main.js': 'mended();\n' });
  letOn(repo, 'user');
  t.match(await commit.done, { status: 1, stderr: /lib\/src\/main\.js/ });
});
