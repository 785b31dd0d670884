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
import { journal, puppetRepo, setStep } from '../support/puppets.js';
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
const OUTPUTS = [...NAMES, 'stray.js'].map((name) => `lib/dist/${name}`);

const FORMATTER = `grep -rl --exclude='*.log' messy src | while IFS= read -r file; do echo one >"$file"; done`;
// Like an incremental compiler, it keeps build info and removes nothing.
const COMPILER = 'mkdir -p dist && tar -C src -cf - . | tar -C dist -xmf - && touch lib.tsbuildinfo';

/** Every file under `path` with its mode and bytes, and the same for what each link points to. It never asks git. */
function walk(repo, path, seen = new Set()) {
  const stats = lstatSync(repo.path(path), { throwIfNoEntry: false });
  if (!stats || seen.has(path)) return [];
  seen.add(path);
  if (stats.isDirectory()) {
    const names = readdirSync(repo.path(path)).filter((name) => name !== 'dist' && !/\.(log|tsbuildinfo)$/.test(name));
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

/** The row that the app would get in a fresh clone, where the library's outputs are its sources. */
function verdictAfresh(repo, app) {
  const env = { JOURNAL: '/dev/null', BUILT: 'src' };
  const builds = (name) => repo.run('grep', ['-rqs', 'BREAK_build', `${name}/src`]).status !== 0;
  if (!NEEDS[app].every(builds)) return 'SKIP needs lib';
  if (!builds(app)) return 'FAIL build';
  return repo.run(`${app}/bin/test`, [], { env }).status === 0 ? 'green' : 'FAIL test';
}

/** The files and links under a folder, by their paths in it. */
function listing(repo, folder) {
  const paths = existsSync(repo.path(folder)) ? namesUnder(repo.path(folder)) : [];
  return paths.sort().map((name) => {
    const path = repo.path(`${folder}/${name}`);
    const stats = lstatSync(path);
    return `${name} ${stats.isFile() ? `${stats.mode & 0o100} ${readFileSync(path)}` : readlinkSync(path)}`;
  });
}

function namesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? namesUnder(`${folder}/${entry.name}`).map((name) => `${entry.name}/${name}`) : entry.name,
  );
}

function spoil(folder, how, place) {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const bytes = readFileSync(`${folder}/${name}`);
    bytes[place % bytes.length] ^= 1;
    if (how === 'delete') rmSync(`${folder}/${name}`);
    else writeFileSync(`${folder}/${name}`, how === 'flip' ? bytes : bytes.subarray(0, place % bytes.length));
  }
}

const isFile = (repo, path) => lstatSync(repo.path(path), { throwIfNoEntry: false })?.isFile();

function clear(repo, path) {
  rmSync(repo.path(path), { force: true });
  mkdirSync(dirname(repo.path(path)), { recursive: true });
}

const source = fc.constantFrom(...SOURCES);
const text = fc.oneof(
  { weight: 20, arbitrary: fc.constantFrom('one\n', 'two\n', 'six\n') },
  { weight: 4, arbitrary: fc.constant('messy\n') },
  { weight: 2, arbitrary: fc.constant('BAD\n') },
  { weight: 1, arbitrary: fc.constant('BREAK_build\n') },
);
const damage = [fc.constantFrom('delete', 'flip', 'cut'), fc.nat()];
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
      // An ignored log is no input, so it must not decide a step; the stand-in build would read it.
      writeFileSync(repo.path(path), path.endsWith('.log') ? content.replace('BREAK_build', 'BAD') : content);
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
  spoilMemos: [1, (repo, ...how) => spoil(repo.path('.snuff/memo'), ...how), ...damage],
  spoilLedgers: [1, (repo, ...how) => spoil(repo.path('.snuff/built'), ...how), ...damage],
  spoilStore: [
    1,
    (repo, ...how) => {
      spoil(repo.path('.git/snuff/outputs'), ...how);
      repo.model.stored.clear();
    },
    ...damage,
  ],
  removeOutput: [
    2,
    (repo, path) => {
      rmSync(repo.path(path), { recursive: true, force: true });
      for (const [written] of repo.model.handWritten)
        if (`${written}/`.startsWith(`${path}/`)) repo.model.handWritten.delete(written);
    },
    fc.constantFrom('lib/dist', ...OUTPUTS),
  ],
  editOutput: [
    2,
    (repo, path, content, mark) => {
      clear(repo, path);
      writeFileSync(repo.path(path), `${content}by hand ${mark}`);
      repo.model.handWritten.set(path, `${content}by hand ${mark}`);
    },
    fc.constantFrom(...OUTPUTS),
    text,
    fc.nat(),
  ],
};

const COMMANDS = [['bin/ci', '--all'], ['bin/ci'], ['bin/ci'], ['bin/changed']];

const operation = fc.tuple(
  fc.oneof(
    ...Object.entries(ACTIONS).map(([name, [weight, , ...args]]) => ({
      weight,
      arbitrary: fc.tuple(fc.constant(name), ...args),
    })),
  ),
  fc.constantFrom(...COMMANDS, ...Array(COMMANDS.length * 2).fill(undefined)),
);

function startingRepo() {
  const files = {
    '.gitignore': '.env*\n*.log\ndist/\n*.tsbuildinfo\n',
    ...Object.fromEntries(SOURCES.map((path) => [path, 'one\n'])),
  };
  const apps = Object.fromEntries(Object.entries(NEEDS).map(([app, needs]) => [app, { needs }]));
  const repo = puppetRepo(t, apps, { files, manifest: { inert: ['docs/'] }, commit: false });
  for (const app of Object.keys(NEEDS)) {
    const read = ['.env.local', '../.env', '../base.json', 'src', ...(app === 'b' ? [] : ['../lib/${BUILT:-dist}'])];
    setStep(repo, app, 'test', `! grep -Rqs --exclude='*.log' -e BAD ${read.join(' ')}`);
    setStep(repo, app, 'format', FORMATTER);
  }
  setStep(repo, 'lib', 'build', COMPILER).commit('Start');
  for (const name of ['left', 'right']) repo.git('branch', name);
  return repo;
}

const hash = (text) => createHash('sha1').update(text).digest('hex');

/** Runs a command, and holds all that it did and said against the model. Returns the rows. */
function look(repo, [script, ...args]) {
  const { passed, tried, stored, handWritten } = repo.model;
  const apps = Object.keys(NEEDS);
  const before = apps.map((app) => contentOf(repo, app));
  const result = repo.run(script, args);
  const [rows, steps] = [matrix(result), journal(repo)];
  const contents = apps.map((app) => contentOf(repo, app));
  const wasRewritten = `${contents}` !== `${before}`;
  const ran = (step) => steps.some((line) => `${line} `.startsWith(`${step} `));
  const demand = (holds, what) => {
    if (!holds)
      throw new Error(`${what}\n${script} ${args}\n${result.output}\n${steps}\n${repo.git('status', '--short')}`);
  };
  if (result.stderr.includes('have conflict markers')) {
    demand(repo.run('grep', ['-rqs', '^<<<<<<<', ...SOURCES]).status === 0, 'no file has conflict markers');
    demand(result.status === 1 && steps.length === 0, 'something ran on conflict markers');
    return { rows, steps, wasRewritten, wasRestored: false };
  }
  demand(result.status === Number(Object.values(rows).some((row) => row.startsWith('FAIL'))), 'the exit code is wrong');

  const isCi = script === 'bin/ci';
  const hasFreshBuild = `${listing(repo, 'lib/dist')}` === `${listing(repo, 'lib/src')}`;
  const libBuilds = verdictAfresh(repo, 'lib') !== 'FAIL build';
  if (libBuilds && (ran('a test') || (isCi && ran('lib test')))) demand(hasFreshBuild, 'a test read stale outputs');
  const kept = [...listing(repo, 'lib/dist'), ...listing(repo, '.snuff/backups')];
  for (const [path, content] of handWritten)
    demand(
      kept.some((line) => line.endsWith(content)),
      `${path} is lost`,
    );

  for (const [index, app] of apps.entries()) {
    const [row = '', content] = [rows[app], contents[index]];
    const key = hash(`${app}\n${content}`);
    // Tasks may also have passed on content that a formatter was yet to rewrite.
    const looseKey = hash(`${app}\n${content.replaceAll('messy', 'one')}`);
    if (ran(`${app} test`)) tried.add(looseKey);
    const expected = verdictAfresh(repo, app);
    const verdict = /^(PASS|SKIP unchanged|SKIP not selected)$/.test(row) ? 'green' : row;
    if (!isCi) {
      // It never builds the app itself, so only the library's user and the bystander can be judged.
      if (app !== 'lib' && ran(`${app} test`) && !wasRewritten && expected !== 'FAIL build') {
        demand(verdict === expected, `${app} should be ${expected}`);
      }
    } else if (row.endsWith('never checked')) demand(!passed.has(app), `${app} has been checked`);
    else {
      demand(verdict === expected, `${app} should be ${expected}`);
      if (verdict === 'green') {
        demand(tried.has(looseKey), `${app} was never tested on this content`);
        demand(!listing(repo, `${app}/src`).some((line) => /(?<!log) \d+ messy/.test(line)), `${app} is not formatted`);
      }
      const repeats = ['format', 'lint', 'test'].filter((step) => ran(`${app} ${step}`));
      if (passed.has(key) && !wasRewritten) demand(repeats.length === 0, `${app} ran ${repeats} again`);
      if (verdict === 'green') passed.add(key).add(app);
    }
    if (app !== 'lib') continue;
    if (stored.has(key) && !wasRewritten) demand(!ran('lib build'), 'lib was built though its outputs are stored');
    // Outputs that may embed a secret are not stored.
    if (ran('lib build') && libBuilds && !wasRewritten && !/^\.env/m.test(content)) stored.add(key);
  }
  // Leaves a stored answer, which the next look must not give unless it still holds.
  for (const _ of isCi && result.status === 0 && !wasRewritten ? [1, 2] : []) repo.run(script, args);
  demand(journal(repo).length === 0, 'a green run was not the last');
  return { rows, steps, wasRewritten, wasRestored: result.stderr.includes('outputs restored') };
}

t.test('every verdict is that of a fresh clone, nothing that passed runs again, and no file is lost', async (t) => {
  const template = startingRepo();
  const counts = { operations: 0, looks: 0, SKIP: 0, PASS: 0, FAIL: 0, builds: 0, restores: 0, rewrites: 0 };
  const property = fc.property(fc.array(operation, { minLength: PER_REPO, maxLength: PER_REPO }), (operations) => {
    rmSync(`${template.outside}/model`, { recursive: true, force: true });
    const repo = template.at(`${template.outside}/model`);
    template.run('cp', ['-R', template.root, repo.root]);
    repo.model = { passed: new Set(), tried: new Set(), stored: new Set(), handWritten: new Map() };
    for (const [[name, ...args], command] of operations) {
      ACTIONS[name][1](repo, ...args);
      counts.operations++;
      if (!command) continue;
      const { rows, steps, wasRewritten, wasRestored } = look(repo, command);
      counts.looks++;
      for (const app of Object.keys(NEEDS)) if (rows[app]) counts[rows[app].slice(0, 4)]++;
      counts.builds += Number(steps.includes('lib build'));
      counts.restores += Number(wasRestored);
      counts.rewrites += Number(wasRewritten);
    }
  });
  try {
    fc.assert(property, { seed: SEED, numRuns: Math.ceil(OPERATIONS / PER_REPO), endOnFailure: true });
  } catch (error) {
    throw new Error(`after operation ${counts.operations}: ${error.cause?.message}`, { cause: error });
  }
  t.comment(JSON.stringify(counts));
  t.ok(Object.values(counts).every(Boolean), 'the run met every verdict, and built, restored and rewrote');
});
