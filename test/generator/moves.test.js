import { mkdirSync } from 'node:fs';
import t from 'tap';
import { makeRepo, matrix } from '../support/repo.js';
import { app, report, WRITE } from './projects.js';

const manifestWith = (dir) => `# Ours.
newTools: false
apps:
  ${dir}: # slow
    stack: javascript
    coverage: off
    timeout: 77
  libby:
    stack: javascript
    coverage: off
    needs: [ ${dir} ]
    inputs: [/${dir}/index.js, /libby]
gates:
  - name: has-index
    run: test -f index.js # of lib
    cwd: ${dir}
    paths: ["${dir}/**"]
`;

function generated(t, files) {
  const repo = makeRepo(t, { ...app('lib'), ...app('libby'), ...files });
  repo.generate(WRITE);
  mkdirSync(repo.path('packages'));
  return repo.commit();
}

t.test('the settings of an app move with it, and so does each mention of it', async (t) => {
  const repo = generated(t, { 'snuff.yaml': manifestWith('lib') });
  repo.git('mv', 'lib', 'packages/core');
  t.match(report(repo).file('snuff.yaml'), { why: /^moves lib to packages\/core$/ });
  t.equal(repo.read('snuff.yaml'), manifestWith('packages/core'));
  t.equal(repo.generate(['--check']).status, 0);
  t.match(matrix(repo.run('bin/ci', ['--all'])), { 'packages/core': 'PASS', libby: 'PASS' });
});

t.test('in snuff.json too, and when an ignored folder stays behind', async (t) => {
  const repo = generated(t, { 'snuff.json': { apps: { lib: { stack: 'javascript', timeout: 77 } } } });
  repo.git('mv', 'lib', 'packages/my core');
  mkdirSync(repo.path('lib/node_modules'), { recursive: true });
  repo.generate(WRITE);
  const { apps } = JSON.parse(repo.read('snuff.json'));
  t.strictSame([Object.keys(apps), apps['packages/my core'].timeout], [['packages/my core', 'libby'], 77]);
});

t.test('a copy is a new app', async (t) => {
  const repo = generated(t, { 'snuff.yaml': manifestWith('lib') });
  repo.run('cp', ['-R', 'lib', 'packages/core']);
  t.match(report(repo).file('snuff.yaml'), { why: /^adds to apps$/ });
});
