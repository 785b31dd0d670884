import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { arrived, isRunning, journal, letOn, pause, puppetRepo, setStep, until } from '../support/puppets.js';

const FILES = { '.gitignore': 'node_modules/\n*.log\n' };
/** Time for a run that should not start to start. On a busy machine it may not be enough, which fails no test. */
const QUIET_MS = 700;
const LISTS_WATCHES = existsSync('/proc/self/fdinfo');

/** Starts the watch. `idle(n)` waits for the end of the nth run, and `runs()` counts those begun, after a pause. */
function watching(t, repo) {
  const child = repo.start('bin/changed', ['--watch']);
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].on('data', (text) => Object.assign(seen, { [name]: seen[name] + text }));
  t.teardown(() => child.kill() && child.done);
  const count = (pattern) => seen.stderr.match(pattern)?.length ?? 0;
  return {
    child,
    seen,
    idle: (runs) => until(() => count(/watching for changes|slowing down/g) >= runs).then(() => clockTick(repo)),
    runs: () => sleep(QUIET_MS).then(() => 1 + count(/ changed$/gm)),
  };
}

/** Linux lists a process's watches, one on each line. */
function watchesOf({ pid }) {
  const folder = `/proc/${pid}/fdinfo`;
  return readdirSync(folder).flatMap((name) => {
    try {
      return readFileSync(`${folder}/${name}`, 'utf8').match(/^inotify.*/gm) ?? [];
    } catch {
      return []; // Closed since it was listed.
    }
  });
}

/** Waits until the folder has its watch, or where that cannot be seen, for a while. */
function watched(child, folder) {
  if (!LISTS_WATCHES) return sleep(QUIET_MS);
  const inode = ` ino:${statSync(folder, { bigint: true }).ino.toString(16)} `;
  return until(() => watchesOf(child).some((line) => line.includes(inode)));
}

/** File times are coarse. After this, a write is dated later than all that has happened so far. */
function clockTick(repo) {
  const since = Date.now() + 1;
  return until(() => statSync(repo.write({ '../tick': '' }).path('../tick')).ctimeMs > since);
}

t.test('runs on a save, and not for its formatter or for ignored files', async (t) => {
  const repo = puppetRepo(t, { a: {}, b: {} }, { files: FILES });
  setStep(repo, 'a', 'format', 'tr -d " " <src/main.js >src/tmp; mv src/tmp src/main.js; date >>format.log').commit();
  const watch = watching(t, repo);
  await watch.idle(1);
  repo.write({ 'a/src/main.js': 'run( 2 );\n' });
  await watch.idle(2);
  t.equal(repo.read('a/src/main.js'), 'run(2);\n');
  repo.write({ 'a/debug.log': 'x', 'a/node_modules/x/index.js': 'x' }).git('add', '-A');
  t.equal(await watch.runs(), 2);
  t.strictSame(journal(repo), ['a format ./src/main.js', 'a lint ./src/main.js', 'a test']);

  repo.write({ 'a/src/main.js': 'BREAK_lint\n' });
  await watch.idle(3);
  t.match(watch.seen.stdout, /FAIL {2}a +lint/);
  const manifest = repo.read('snuff.yaml');
  repo.write({ 'snuff.yaml': 'apps: [' });
  await watch.idle(4);
  t.match(watch.seen.stderr, /^snuff.yaml:\d/m);
  repo.write({ 'snuff.yaml': manifest, 'a/src/main.js': 'run(3);\n' });
  await until(() => /FAIL[\s\S]*PASS {2}a/.test(watch.seen.stdout));
});

for (const [name, step, save] of [
  ['to the same file during lint', 'lint', (repo) => repo.write({ 'a/src/main.js': 'run(3);\n' })],
  ['to another file during format', 'format', (repo) => repo.write({ 'a/src/other.js': 'run(3);\n' })],
  [
    'that is undone again',
    'lint',
    (repo) => repo.write({ 'a/src/main.js': 'oops\n' }).write({ 'a/src/main.js': 'run(2);\n' }),
  ],
]) {
  t.test(`a save ${name} gets a run of its own`, async (t) => {
    const repo = puppetRepo(t, { a: {} }, { files: { 'a/src/other.js': 'run(1);\n' } });
    setStep(repo, 'a', step, pause('step')).commit().write({ 'a/src/main.js': 'run(2);\n' });
    const watch = watching(t, repo);
    await arrived(repo, 'step');
    await clockTick(repo);
    letOn(save(repo), 'step');
    await watch.idle(2);
    t.equal(await watch.runs(), 2);
  });
}

t.test("a save in a nested app is not taken for the work of the outer app's formatter", async (t) => {
  const repo = puppetRepo(t, { a: {}, 'a/inner': {} });
  setStep(repo, 'a', 'format', pause('format')).commit().remove('a/src/main.js');
  const watch = watching(t, repo);
  await arrived(repo, 'format');
  letOn(repo.write({ 'a/inner/src/main.js': 'run(2);\n' }), 'format');
  await watch.idle(2);
  t.ok(journal(repo).includes('a/inner lint ./src/main.js'));
});

t.test('hears folders that are new, empty, replaced or no longer ignored', async (t) => {
  const repo = puppetRepo(t, { a: {} }, { files: { 'a/.gitignore': 'made/\n' } });
  repo.write({ 'a/made/x.js': '0' });
  const watch = watching(t, repo);
  await watch.idle(1);
  const heard = async (path) => {
    await watched(watch.child, repo.path(dirname(path)));
    await clockTick(repo);
    const from = watch.seen.stderr.length;
    repo.write({ [path]: `${from}` });
    await until(() => /changed\n[\s\S]*watching/.test(watch.seen.stderr.slice(from)));
    t.match(watch.seen.stderr.slice(from), `${path} changed`);
  };
  mkdirSync(repo.path('a/src/né/deep'), { recursive: true });
  await heard('a/src/né/deep/x.js');
  renameSync(repo.path('a/src/né'), `${repo.outside}/moved`);
  mkdirSync(repo.path('a/src/né/deep'), { recursive: true });
  await until(() => watch.seen.stderr.match(/watching/g).length >= 3);
  await heard('a/src/né/deep/y.js');
  repo.write({ 'a/.gitignore': '' });
  await until(() => watch.seen.stderr.match(/watching/g).length >= 5);
  await heard('a/made/x.js');
});

t.test('takes no watches for installed packages', { skip: !LISTS_WATCHES && 'Linux' }, async (t) => {
  const repo = puppetRepo(t, { a: {} }, { files: FILES });
  const install = (dir) => {
    for (let index = 0; index < 200; index++) mkdirSync(repo.path(`${dir}/node_modules/${index}`), { recursive: true });
  };
  install('.');
  const watch = watching(t, repo);
  await watch.idle(1);
  install('a');
  t.equal(await watch.runs(), 1);
  const watches = watchesOf(watch.child).length;
  t.ok(watches > 0 && watches < 20, `${watches} watches`);
});

// Stand-ins: using up the real limit would starve every other program on the machine.
const REFUSALS = {
  'thrown, as on Linux': "throw Object.assign(new Error('full'), { code: 'ENOSPC' });",
  'as an event, as on macOS': `const watcher = Object.assign(new (require('events'))(), { close() {} });
    setImmediate(() => watcher.emit('error', Object.assign(new Error('full'), { code: 'EMFILE' })));
    return watcher;`,
};

for (const [how, refusal] of Object.entries(REFUSALS)) {
  t.test(`polls when the system has no watches left: ${how}`, async (t) => {
    const repo = puppetRepo(t, { a: {} });
    const [preload, asked] = [`${repo.outside}/full.cjs`, `${repo.outside}/asked`];
    repo.write({
      [preload]: `const fs = require('fs');
        fs.watch = (folder) => { fs.appendFileSync(${JSON.stringify(asked)}, folder + '\\n'); ${refusal} };`,
    });
    repo.env.NODE_OPTIONS = `--require ${preload}`;
    const watch = watching(t, repo);
    await watch.idle(1);
    // The look that follows a run would find the save with no polling.
    t.equal(await watch.runs(), 1);
    repo.write({ 'a/src/main.js': 'run(2);\n' });
    await watch.idle(2);
    t.ok(journal(repo).includes('a lint ./src/main.js'));
    const folders = repo.read(asked).split('\n');
    t.strictSame(folders, [...new Set(folders)], 'it does not keep asking');
  });
}

t.test('a step that writes the same bytes settles, and one that never stops is slowed down', async (t) => {
  const repo = puppetRepo(t, { a: {} }, { files: { 'a/made.txt': 'same\n' } });
  // File times are coarse, and a write in the formatter's last tick of the clock counts as the formatter's.
  setStep(
    repo,
    'a',
    'lint',
    'sleep 0.05; if grep -q count src/main.js; then echo more >>made.txt; else echo same >made.txt; fi',
  );
  const watch = watching(t, repo.commit().write({ 'a/src/main.js': 'run(2);\n' }));
  await watch.idle(2);
  t.equal(await watch.runs(), 2);
  repo.write({ 'a/src/main.js': 'count();\n' });
  await until(() => watch.seen.stderr.includes('slowing down'));
});

t.test('an interrupt ends the watch and its step; a wrong call ends it at once', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  setStep(repo, 'a', 'lint', pause('lint'));
  const { child } = watching(t, repo);
  const step = await arrived(repo, 'lint');
  child.kill('SIGINT');
  t.equal((await child.done).status, 130);
  t.notOk(isRunning(repo, step));
  t.match(repo.run('bin/changed', ['--watch', 'nope']), { status: 2, stderr: 'no app is named' });
  t.match(repo.run('bin/ci', ['--watch']), { status: 2, stderr: 'bin/changed --watch' });
});
