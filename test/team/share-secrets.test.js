import t from 'tap';
import { ranIn, setManifest } from '../support/puppets.js';
import { share, team } from './remote.js';

t.test('what reads a variable, an ignored file or a wrapper script stays here, and so do its dependents', async (t) => {
  const apps = { byEnv: { env: ['TOKEN'] }, byFile: {}, byLock: {}, plain: {}, user: { needs: ['byFile'] } };
  const gates = [
    { name: 'wrapped', run: 'true', paths: ['plain/**'], requires: ['deploy'] },
    { name: 'open', run: 'true', paths: ['plain/**'], env: { MODE: 'committed' } },
  ];
  const { repo, records } = team(t, apps, {
    manifest: { gates },
    files: { '.gitignore': '.env\npackage-lock.json\n' },
  });
  Object.assign(repo.env, { TOKEN: 'hunter2', PATH: `${repo.outside}/tools:${repo.env.PATH}` });
  repo.write({ 'byFile/.env': 'KEY=1\n', 'byLock/package-lock.json': {} });
  repo.write({ [`${repo.outside}/tools/deploy`]: '#!/bin/sh\nTOKEN=hunter2\n' });
  ranIn(repo);
  t.strictSame(repo.run('bin/snuff', ['share', 'push']).stdout.split('\n'), [
    'shared 2 passes on origin',
    'byEnv is not shared: TOKEN could hold a secret',
    'byFile is not shared: byFile/.env could hold a secret',
    'byLock is not shared: byLock/package-lock.json could hold a secret',
    'user is not shared: a dependency or a wrapper script could hold a secret',
    'wrapped is not shared: a dependency or a wrapper script could hold a secret',
    '',
  ]);
  t.strictSame(
    records().map((record) => [record.check, Object.keys(record).join()]),
    ['open', 'plain'].map((name) => [name, 'check,id,steps,ambient,at']),
  );
});

t.test('no digest of anything uncommitted leaves', async (t) => {
  const apps = { a: {}, b: { needs: ['a'] } };
  const { repo, text } = team(t, apps, { files: { '.gitignore': '/b/snuff.yaml\n' } });
  ranIn(repo.write({ 'a/password.txt': 'hunter2\n' }));
  t.match(share(repo, 'push').withheld, [
    { name: 'a', reason: 'uncommitted' },
    { name: 'b', reason: 'uncommitted' },
  ]);
  repo.remove('a/password.txt');
  const gates = [{ name: 'deploy', run: 'true', paths: ['src/**', 'a/**'], env: { TOKEN: 'hunter2' } }];
  ranIn(setManifest(repo, apps, { gates }));
  t.strictSame(share(repo, 'push').shared, [], 'an edited manifest');
  t.equal(text(), '');

  ranIn(
    setManifest(repo, apps, { include: ['b'] })
      .write({ 'b/snuff.yaml': { gates } })
      .commit(),
  );
  t.match(share(repo, 'push'), { shared: ['a', 'b'], withheld: [{ name: 'b/deploy' }] }, 'an ignored manifest');
  t.notMatch(text(), 'deploy');
});
