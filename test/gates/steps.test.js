import t from 'tap';
import { arrived, journal, letOn, pause, puppetRepo, setManifest, setStep, until } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { gate } from './support.js';

const BUILD = 'mkdir -p dist; cp src/main.js dist/';
const IGNORED = { '.gitignore': 'dist/\nnode_modules/\n.venv/\n' };
const installing = (folder) =>
  `mkdir -p ${folder}; printf '#!/bin/sh\\necho "tool ran $VIRTUAL_ENV" >>"$JOURNAL"\\n' >${folder}/tool; chmod +x ${folder}/tool`;
const ran = (repo) => journal(repo, { installs: true }).sort();

t.test('**:build runs a gate once after every build, whatever becomes of the other steps', async (t) => {
  const run = 'test -e dist/main.js && ! grep BAD packages/a/dist/main.js';
  const gates = [gate('types', { run, needs: ['**:build', 'none/*:build'], paths: ['tsconfig.base.json'] })];
  const files = { ...IGNORED, 'tsconfig.base.json': {} };
  const repo = puppetRepo(t, { '.': {}, 'packages/a': {} }, { manifest: { gates }, files });
  for (const app of ['.', 'packages/a']) setStep(repo, app, 'build', BUILD);
  repo.commit();
  t.match(matrix(repo.run('bin/ci', ['types'])), { types: 'PASS' });
  t.strictSame(journal(repo).sort(), ['. build', 'packages/a build', 'types']);

  repo.remove('dist');
  t.match(matrix(repo.run('bin/ci', ['types'])), { types: 'SKIP unchanged' });
  t.strictSame([ran(repo), repo.has('dist')], [[], false], 'a pass needs no build');
  t.equal(repo.run('bin/snuff', ['types']).status, 0);
  t.strictSame(journal(repo), ['types'], 'outputs are restored');

  repo.write({ 'packages/a/src/main.js': 'BAD BREAK_lint\n' });
  t.match(matrix(repo.run('bin/ci')), { 'packages/a': /^FAIL lint/, types: /^FAIL/ }, "the apps' inputs count");
  repo.write({ 'packages/a/src/main.js': 'BREAK_build\n' });
  t.match(matrix(repo.run('bin/ci')), { types: 'SKIP needs packages/a' });
});

t.test('APP:dependencies waits for the install alone, and gives its programs', async (t) => {
  const gates = [gate('knip', { run: 'tool', requires: ['tool'], needs: ['web:dependencies'], paths: ['**'] })];
  const repo = puppetRepo(t, { web: {}, other: {} }, { manifest: { gates }, files: IGNORED });
  setStep(repo, 'web', 'dependencies', installing('node_modules/.bin')).commit();
  repo.worktree('fresh').run('bin/ci', ['knip']);
  t.strictSame(ran(repo), ['knip', 'tool ran ', 'web dependencies --install']);

  setStep(repo, 'web', 'format', pause('format'));
  const running = repo.start('bin/ci', ['-j', '3']);
  await arrived(repo, 'format');
  await until(() => repo.read(repo.env.JOURNAL).includes('tool ran'));
  letOn(repo, 'format');
  t.match(matrix(await running.done), { web: 'PASS', knip: 'PASS' });

  repo.generate(['--yes', '--no-install', '--git-hooks']);
  repo.write({ 'notes.txt': 'staged' }).git('add', 'notes.txt');
  journal(repo);
  repo.git('commit', '-m', 'Checked in the scratch checkout');
  t.ok(ran(repo).includes('tool ran '));
});

t.test("a workspace's root has an install without being an app, and a Python app an active .venv", async (t) => {
  const files = { ...IGNORED, 'package.json': { private: true, workspaces: ['web'] } };
  const repo = puppetRepo(t, { web: {}, api: {} }, { files });
  repo.remove('api/package.json').write({ 'api/pyproject.toml': '[project]\nname = "api"\nversion = "1"\n' });
  const gates = [
    gate('root', { run: 'tool', needs: ['.:dependencies'] }),
    gate('flake8', { run: 'tool', cwd: 'api', needs: ['api:dependencies'] }),
  ];
  setManifest(repo, { web: {}, api: { stack: 'python' } }, { gates });
  setStep(repo, 'web', 'dependencies', installing('../node_modules/.bin'));
  setStep(repo, 'api', 'dependencies', installing('.venv/bin'));
  repo.run('bin/snuff', ['root']);
  t.strictSame(ran(repo), ['root', 'tool ran ', 'web dependencies --install']);
  repo.run('bin/snuff', ['flake8']);
  t.strictSame(ran(repo), ['api dependencies --install', 'flake8', `tool ran ${repo.path('api/.venv')}`]);
});

t.test("a program of one app among several does not hide the machine's", async (t) => {
  const gates = [gate('it', { run: 'tool && git --version', needs: ['**:dependencies'] })];
  const repo = puppetRepo(t, { web: {}, other: {} }, { manifest: { gates }, files: IGNORED });
  setStep(repo, 'web', 'dependencies', `${installing('node_modules/.bin')}; ln -s /bin/false node_modules/.bin/git`);
  t.match(matrix(repo.run('bin/ci', ['it'])), { it: 'PASS' });
});

t.test('names with a colon, other steps, cycles and slips', async (t) => {
  const repo = puppetRepo(t, { web: {} });
  const call = (gates, app = {}) => setManifest(repo, { web: app }, { gates }).run('bin/snuff', ['it']).output;
  call([gate('it', { needs: ['web:build'] }), gate('web:build')]);
  t.strictSame(journal(repo), ['web:build', 'it'], 'the name of a gate wins');
  call([gate('it', { needs: ['./web/:lint'] })]);
  t.strictSame(journal(repo), ['web lint', 'it']);
  t.match(repo.snuff(['--list']).stdout, 'it · needs: web:lint');
  t.match(call([gate('it', { needs: ['web:biuld'] })]), 'needs unknown gate "web:biuld". Did you mean "web:build"?');
  t.match(call([gate('it', { needs: ['**:build'] })], { needs: ['it'] }), 'needs cycle: it → web → it');
  call([gate('it', { needs: ['web:dependencies'] })], { needs: ['it'] });
  t.match(matrix(repo.run('bin/ci')), { web: 'PASS', it: 'PASS' }, "a generator may use its own app's install");
});
