import { readdirSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { backupsIn, COPY, counted, editApp, filesIn, libRepo } from './support.js';

const STORE = '.git/snuff/outputs';
const stored = (repo) => readdirSync(repo.path(STORE)).map((name) => `${STORE}/${name}`);

t.test('a damaged entry is a miss, and is mended', async (t) => {
  const repo = libRepo(t);
  repo.run('bin/ci');
  const damages = {
    'other bytes': (path) => repo.write({ [path]: 'incompatible();\n' }),
    'cut short': (path) => repo.write({ [path]: repo.read(path).slice(0, -2) }),
    missing: (path) => repo.remove(path),
  };
  for (const kind of [/\/entry-/, /\/[\da-f]{64}$/]) {
    for (const [name, damage] of Object.entries(damages)) {
      for (const path of stored(repo).filter((one) => kind.test(one))) damage(path);
      for (const builds of [1, 0]) {
        repo.remove('lib/dist');
        t.match(counted(editApp(repo)), { status: 0, builds }, `${kind}: ${name}`);
      }
    }
  }
});

t.test('it is bounded, and keeps what was used last', async (t) => {
  const repo = libRepo(t, { build: `${COPY}; { cat src/main.js; head -c 200000 /dev/zero; } >dist/large` });
  repo.env.SNUFF_OUTPUTS_MB = '1';
  for (let at = 0; at < 12; at++) {
    repo.write({ 'lib/src/main.js': `run(${at});\n` }).run('bin/ci');
    t.ok(stored(repo).reduce((bytes, path) => bytes + statSync(repo.path(path)).size, 0) <= 2 ** 20);
  }
  t.match(counted(editApp(repo.write({ 'lib/src/main.js': 'run(10);\n' }))), { status: 0, builds: 0 });
  t.match(counted(editApp(repo.write({ 'lib/src/main.js': 'run(0);\n' }))), { status: 0, builds: 1 });
});

t.test('it falls back to the checkout when .git cannot be written', async (t) => {
  // Permissions do not bind root, so a file stands in the way instead.
  const repo = libRepo(t).write({ '.git/snuff': '' });
  repo.run('bin/ci');
  repo.remove('lib/dist');
  t.match(counted(editApp(repo)), { status: 0, builds: 0 });
});

const manySources = (text) =>
  Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`lib/src/m${at}.js`, `${text} ${at}`]));

t.test('kill -9 at any moment of a build, a save or a restore leaves no wrong output', async (t) => {
  const repo = libRepo(t);
  const startedAt = Date.now();
  repo.write(manySources('first')).run('bin/ci');
  const wholeMs = Date.now() - startedAt;
  for (let at = 0; at < 16; at++) {
    // Every other content has been built before, and is restored.
    const run = editApp(repo.write(manySources(at % 2 ? 'first' : at))).start('bin/ci');
    await sleep((wholeMs * at) / 16);
    run.kill('SIGKILL');
    await run.done;
    t.equal(editApp(repo).run('bin/ci').status, 0);
    t.strictSame(filesIn(repo, 'lib/dist'), filesIn(repo, 'lib/src'));
  }
});

t.test('runs at once, in several worktrees, each get the outputs of their own content', async (t) => {
  const repo = libRepo(t);
  repo.env.SNUFF_OUTPUTS_MB = '2';
  const worktrees = [repo, ...['x', 'y', 'z'].map((name) => repo.worktree(name))];
  for (const round of [0, 1, 0]) {
    for (const [at, worktree] of worktrees.entries()) editApp(worktree.write(manySources((at + round) % 3)));
    const runs = worktrees.flatMap((worktree) => [1, 2].map(() => worktree.start('bin/ci').done));
    t.strictSame(
      (await Promise.all(runs)).filter(({ status }) => status !== 0),
      [],
    );
    for (const worktree of worktrees) {
      t.strictSame([filesIn(worktree, 'lib/dist'), backupsIn(worktree)], [filesIn(worktree, 'lib/src'), {}]);
    }
  }
});
