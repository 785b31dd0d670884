import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, posix } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { puppetRepo, setStep, tested } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

// MODEL_OPERATIONS=20000 node test/sentinel/model.test.js is the long run.
const OPERATIONS = Number(process.env.MODEL_OPERATIONS ?? 200);
const SEED = Number(process.env.MODEL_SEED ?? 1);
const PER_REPO = 100;

const NEEDS = { a: ['lib'], b: [], lib: [] };
const NAMES = ['x.js', 'x.js.map', 'd/é [y].js', 'd-e.js'];
const SOURCES = [
  ...Object.keys(NEEDS).flatMap((app) => NAMES.map((name) => `${app}/src/${name}`)),
  'base.json',
  'docs/x.md',
];
const IGNORED = ['.env', 'a/.env.local', 'b/src/debug.log'];

/** Every file under `path` with its mode and bytes, and the same for what each link points to. It never asks git. */
function walk(repo, path, seen = new Set()) {
  const stats = lstatSync(repo.path(path), { throwIfNoEntry: false });
  if (!stats || seen.has(path)) return [];
  seen.add(path);
  if (stats.isDirectory()) {
    const names = readdirSync(repo.path(path)).filter((name) => !name.endsWith('.log'));
    return names.flatMap((name) => walk(repo, `${path}/${name}`, seen));
  }
  if (stats.isFile()) return [`${path} ${stats.mode & 0o100} ${readFileSync(repo.path(path))}`];
  const text = readlinkSync(repo.path(path));
  return [`${path} -> ${text}`, ...walk(repo, posix.join(dirname(path), text), seen)];
}

function contentOf(repo, app) {
  const outside = readdirSync(repo.root).filter((name) => /^(base\.json|\.env)/.test(name));
  const seen = new Set();
  return [app, ...NEEDS[app], ...outside]
    .flatMap((path) => walk(repo, path, seen))
    .sort()
    .join('\n');
}

/** What the app's test step would say if it ran now. */
function passesAfresh(repo, app) {
  return repo.run(`${app}/bin/test`, [], { env: { JOURNAL: '/dev/null' } }).status === 0;
}

const isFile = (repo, path) => lstatSync(repo.path(path), { throwIfNoEntry: false })?.isFile();

function clear(repo, path) {
  rmSync(repo.path(path), { force: true });
  mkdirSync(dirname(repo.path(path)), { recursive: true });
}

const source = fc.constantFrom(...SOURCES);
const text = fc.constantFrom(
  'one\n',
  'two\n',
  'six\n',
  'one\n',
  'two\n',
  'six\n',
  'one\n',
  'two\n',
  'six\n',
  'one\n',
  'BAD\n',
);
const branch = fc.constantFrom('main', 'left', 'right');
const git =
  (...args) =>
  (repo, ...more) =>
    repo.run('git', [...args, ...more]);

const ACTIONS = {
  write: [
    8,
    (repo, path, content) => {
      if (!isFile(repo, path)) clear(repo, path);
      writeFileSync(repo.path(path), content);
    },
    fc.constantFrom(...SOURCES, ...IGNORED),
    text,
  ],
  editKeepingMtime: [
    2,
    (repo, path, content) => {
      if (!isFile(repo, path)) return;
      const { atime, mtime, ctime } = statSync(repo.path(path));
      // Git itself cannot see a second such edit within the same second of the clock; docs/sentinel.md says so.
      const second = (time) => Math.floor(time / 1000);
      if (second(mtime) < second(ctime) && second(ctime) === second(Date.now() - 20)) repo.run('sleep', ['1']);
      writeFileSync(repo.path(path), content);
      utimesSync(repo.path(path), atime, mtime);
    },
    source,
    text,
  ],
  remove: [3, clear, fc.constantFrom(...SOURCES, ...IGNORED)],
  rename: [
    2,
    (repo, from, to) => {
      if (!isFile(repo, from) || from === to) return;
      clear(repo, to);
      renameSync(repo.path(from), repo.path(to));
    },
    source,
    source,
  ],
  chmod: [
    2,
    (repo, path, mode) => isFile(repo, path) && chmodSync(repo.path(path), mode),
    source,
    fc.constantFrom(0o644, 0o755),
  ],
  link: [
    1,
    (repo, path, target) => {
      clear(repo, path);
      symlinkSync(posix.relative(dirname(path), target), repo.path(path));
    },
    source,
    source,
  ],
  add: [2, git('--literal-pathspecs', 'add'), source],
  addAll: [2, git('add', '-A')],
  intend: [1, git('--literal-pathspecs', 'add', '-N'), source],
  unstage: [1, git('reset', '-q')],
  commit: [3, git('commit', '-qm', 'Change')],
  commitAll: [2, git('commit', '-qam', 'Change')],
  amend: [1, git('commit', '-q', '--amend', '--no-edit')],
  switch: [3, git('switch', '-q'), branch],
  merge: [2, git('merge', '-q', '--no-edit'), branch],
  conflict: [
    1,
    (repo, path) => {
      const commitText = (content) => {
        clear(repo, path);
        repo.write({ [path]: content }).run('git', ['add', '-A']);
        repo.run('git', ['commit', '-qm', 'Change']);
      };
      commitText('one\n');
      repo.run('git', ['switch', '-qC', 'rival']);
      commitText('two\n');
      repo.run('git', ['switch', '-q', '-']);
      commitText('six\n');
      repo.run('git', ['merge', '-q', '--no-edit', 'rival']);
    },
    source,
  ],
  stash: [1, git('stash', '-qu')],
  pop: [1, git('stash', 'pop', '-q')],
  discard: [1, git('reset', '-q', '--hard')],
  flag: [
    1,
    git('update-index'),
    fc.constantFrom('--assume-unchanged', '--skip-worktree', '--no-assume-unchanged', '--no-skip-worktree'),
    source,
  ],
  spoilMemos: [
    1,
    (repo, how, place) => {
      const folder = repo.path('.snuff/memo');
      for (const name of existsSync(folder) ? readdirSync(folder) : []) {
        const bytes = readFileSync(`${folder}/${name}`);
        bytes[place % bytes.length] ^= 1;
        if (how === 'delete') rmSync(`${folder}/${name}`);
        else writeFileSync(`${folder}/${name}`, how === 'flip' ? bytes : bytes.subarray(0, place % bytes.length));
      }
    },
    fc.constantFrom('delete', 'flip', 'cut'),
    fc.nat(),
  ],
};

const operation = fc.tuple(
  fc.oneof(
    ...Object.entries(ACTIONS).map(([name, [weight, , ...args]]) => ({
      weight,
      arbitrary: fc.tuple(fc.constant(name), ...args),
    })),
  ),
  fc.constantFrom(true, false, false),
);

function startingRepo() {
  const files = { '.gitignore': '.env*\n*.log\n', ...Object.fromEntries(SOURCES.map((path) => [path, 'one\n'])) };
  const apps = Object.fromEntries(Object.entries(NEEDS).map(([app, needs]) => [app, { needs }]));
  const repo = puppetRepo(t, apps, { files, manifest: { inert: ['docs/'] }, commit: false });
  for (const [app, needs] of Object.entries(NEEDS)) {
    const read = ['src', '.env.local', '../.env', '../base.json', ...needs.map((need) => `../${need}/src`)];
    setStep(repo, app, 'test', `! grep -Rqs --exclude='*.log' -e BAD ${read.join(' ')}`);
  }
  repo.commit('Start');
  for (const name of ['left', 'right']) repo.git('branch', name);
  return repo;
}

t.test('a skip agrees with a fresh run, and content that passed never runs again', async (t) => {
  const template = startingRepo();
  const counts = { operations: 0, looks: 0, skips: 0, passes: 0, failures: 0, conflicts: 0 };
  const property = fc.property(fc.array(operation, { minLength: PER_REPO, maxLength: PER_REPO }), (operations) => {
    rmSync(`${template.outside}/model`, { recursive: true, force: true });
    const repo = template.at(`${template.outside}/model`);
    template.run('cp', ['-R', template.root, repo.root]);
    const passed = new Set();
    for (const [at, [[name, ...args], looks]] of operations.entries()) {
      ACTIONS[name][1](repo, ...args);
      counts.operations++;
      if (!looks) continue;
      const result = repo.run('bin/ci', ['--all']);
      const [rows, ran] = [matrix(result), tested(repo)];
      counts.looks++;
      // Leaves a stored answer, which the next look must not give unless it still holds.
      if (result.status === 0) for (const _ of [1, 2]) repo.run('bin/ci', ['--all']);
      if (repo.git('ls-files', '-u')) counts.conflicts++;
      for (const app of Object.keys(NEEDS)) {
        const content = createHash('sha1')
          .update(`${app}\n${contentOf(repo, app)}`)
          .digest('hex');
        const expected = !passesAfresh(repo, app) ? 'FAIL test' : passed.has(content) ? 'SKIP unchanged' : 'PASS';
        if (rows[app] !== expected || ran.includes(app) === (expected === 'SKIP unchanged')) {
          throw new Error(
            `after operation ${at}, ${app} should be ${expected}\n${result.output}\n${repo.git('status', '--short')}\n${contentOf(repo, app).replace(/^\w+\/bin[\s\S]*?(?=^\w+\/package)/gm, '')}`,
          );
        }
        if (expected === 'PASS') passed.add(content);
        counts[{ PASS: 'passes', 'FAIL test': 'failures', 'SKIP unchanged': 'skips' }[expected]]++;
      }
    }
  });
  fc.assert(property, { seed: SEED, numRuns: Math.ceil(OPERATIONS / PER_REPO), endOnFailure: true });
  t.comment(JSON.stringify(counts));
  t.ok(counts.skips > 0 && counts.passes > 0 && counts.failures > 0, 'the run met every verdict');
});
