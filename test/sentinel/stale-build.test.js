import t from 'tap';
import { arrived, letOn, pause, puppetRepo, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const USES_BUILD = `${pause('user')}; ! grep incompatible "$LIB/dist"`;
const USERS = {
  app: [{ lib: {}, user: { needs: ['lib'] } }, {}],
  gate: [{ lib: {} }, { gates: [{ name: 'user', run: USES_BUILD, needs: ['lib'], paths: ['lib/package.json'] }] }],
};

for (const [kind, [apps, manifest]] of Object.entries(USERS)) {
  t.test(`a dependency that is edited while the ${kind} that needs it runs is built again first`, async (t) => {
    const repo = puppetRepo(t, apps, { manifest, files: { '.gitignore': 'dist\n' } });
    repo.env.LIB = repo.path('lib');
    setStep(repo, 'lib', 'build', 'cp src/main.js dist');
    if (apps.user) setStep(repo, 'user', 'test', USES_BUILD);
    const run = repo.start('bin/ci', ['--all']);
    await arrived(repo, 'user');
    repo.write({ 'lib/src/main.js': 'incompatible();\n' });
    letOn(repo, 'user');
    t.match(matrix(await run.done), { lib: 'PASS', user: /^FAIL/ });
    t.match(matrix(repo.run('bin/ci')), { user: /^FAIL/ });
  });
}
