import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync } from 'node:fs';
import t from 'tap';
import { arrived, greenRepo, letOn, pause, puppetRepo, ranIn, setStep, tested } from '../support/puppets.js';
import { makeRepo, matrix } from '../support/repo.js';

const succeeds = (...argv) => spawnSync(argv[0], argv.slice(1)).status === 0;
const CONTAINER = ['--pid', '--fork', '--mount-proc', '--kill-child'];

/** These need root on Linux, which `.ci/run` has. */
function asRoot() {
  if (succeeds('unshare', ...CONTAINER, 'true')) return {};
  if (process.env.REQUIRE_TOOLCHAINS) throw new Error('cannot make a namespace');
  return { skip: 'needs root on Linux' };
}

const waits = (child) =>
  new Promise((resolve) => child.stderr.on('data', (text) => text.includes('waiting') && resolve()));

t.test('a lock holds across PID namespaces, and is freed when its holder there dies', asRoot(), async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', `[ -n "$QUICK" ] || { ${pause('test')}; }`);
  const outside = repo.start('bin/ci');
  await arrived(repo, 'test');
  const inside = repo.start('unshare', [...CONTAINER, 'bin/ci']);
  await waits(inside);
  letOn(repo, 'test');
  t.match([matrix(await outside.done), matrix(await inside.done)], [{ a: 'PASS' }, { a: 'SKIP unchanged' }]);
  t.strictSame(tested(repo), ['a']);

  for (const name of ['test.here', 'test.go']) repo.remove(`${repo.outside}/${name}`);
  const doomed = repo.start('unshare', [...CONTAINER, 'bin/ci', '--force']);
  await arrived(repo, 'test');
  doomed.kill('SIGKILL');
  t.equal(repo.run('bin/ci', ['--force'], { env: { QUICK: '1' } }).status, 0);
});

t.test('a full disk is named', asRoot(), async (t) => {
  const repo = greenRepo(t, { a: {} }).write({ 'a/src/main.js': 'run(2);\n' });
  const script = `cp -R .snuff "$OUTSIDE/state" && mount -t tmpfs -o size=2m none .snuff && cp -R "$OUTSIDE/state/." .snuff
cat /dev/zero >.snuff/filler 2>/dev/null; exec bin/ci`;
  t.match(repo.run('unshare', ['--mount', 'sh', '-c', script]), {
    status: 2,
    stderr: /^the disk is full\. Free some space/m,
  });
});

t.test('after a run as root, the owner is told the remedy, and it works', asRoot(), async (t) => {
  const repo = puppetRepo(t, { a: {} });
  repo.run('chown', ['-R', 'nobody', repo.outside]);
  repo.git('config', '--global', 'safe.directory', '*');
  ranIn(repo);
  const asOwner = () =>
    repo.run('setpriv', ['--reuid=nobody', '--clear-groups', '--regid=nogroup', 'bin/ci', '--force']);
  const [, folder] = /belongs to another user.* Run sudo chown -R "\$\(id -u\)" (\S+),/.exec(asOwner().stderr);
  repo.run('chown', ['-R', 'nobody', folder]);
  t.match(asOwner(), { status: 0, stdout: /PASS {2}a/ });
});

t.test('bytecode is never handed to another build of Node', async (t) => {
  const repo = greenRepo(t, { a: {} });
  const cached = () => readdirSync(repo.path('.snuff/memo')).filter((name) => name.startsWith('code-')).length;
  ranIn(repo, ['--force']);
  const before = cached();
  const other = repo.write({ [`${repo.outside}/other/node`]: '' }).path(`${repo.outside}/other/node`);
  copyFileSync(process.execPath, other);
  chmodSync(other, 0o755);
  ranIn(repo, ['--force'], { env: { PATH: `${repo.outside}/other:${repo.env.PATH}` } });
  t.ok(before > 0 && cached() >= before + 2, 'it compiles its own, though V8 would take the same bytes');
});

t.test('an empty .git folder above a plain folder is no repo', async (t) => {
  const repo = makeRepo(t, { 'plain/snuff.yaml': { gates: [{ name: 'one', run: 'true', paths: ['*'] }] } });
  repo.remove('.git');
  repo.run('mkdir', ['.git']);
  t.match(repo.snuff([], { cwd: 'plain' }), { status: 0, stdout: /✓ one/ });
});

t.test('a copy with no .git runs everything, every time', async (t) => {
  const repo = puppetRepo(t, { a: { needs: ['b'], coverage: 100 }, b: {} }, { files: { '.gitignore': 'dist\n' } });
  setStep(repo, 'b', 'build', 'cp src/main.js dist');
  setStep(repo, 'a', 'test', 'cat ../b/dist && ! git rev-parse').remove('.git');
  for (const script of ['ci', 'ci', 'changed', 'test', 'snuff']) {
    t.match(repo.run(`bin/${script}`), { status: 0 }, script);
    t.strictSame(tested(repo), ['a', 'b']);
  }
  t.match(matrix(repo.write({ 'b/src/main.js': 'BREAK_lint' }).run('bin/ci')), { b: 'FAIL lint' });
  t.notOk(repo.has('.git'));
});
