import { readdirSync, writeFileSync } from 'node:fs';
import t from 'tap';
import { greenRepo, journal, puppetRepo, ranIn, setStep } from '../support/puppets.js';
import { makeRepo, matrix } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const recordsOf = (repo) =>
  readdirSync(repo.path('.git/snuff/passes'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.parentPath}/${entry.name}`);

t.test('a pass follows its content through git', async (t) => {
  const repo = greenRepo(t);
  repo.git('switch', '-qc', 'topic');
  t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(2);\n', 'a/src/new.js': '' })), ['a']);
  const moves = {
    staging: () => repo.git('add', '-A'),
    commit: () => repo.commit(),
    amend: () => repo.git('commit', '-q', '--amend', '-m', 'Reworded'),
    'a switch': () => repo.git('switch', '-q', 'main'),
    'a switch back': () => repo.write({ 'README.md': '' }).commit().git('switch', '-q', 'topic'),
    rebase: () => repo.git('rebase', '-q', 'main'),
  };
  for (const [name, move] of Object.entries(moves)) {
    move();
    t.strictSame(ranIn(repo, ['--all']), [], name);
  }
  t.strictSame(ranIn(repo.worktree('second')), [], 'a second worktree');
});

t.test('no commit yet, a shallow clone, and SHA-256', async (t) => {
  const repo = puppetRepo(t, undefined, { commit: false });
  t.strictSame(ranIn(repo), ['a', 'b']);
  t.strictSame(ranIn(repo.commit().commit()), []);
  repo.git('clone', '-q', '--depth=1', `file://${repo.root}`, '../shallow');
  t.strictSame(ranIn(repo.at(`${repo.outside}/shallow`)), ['a', 'b']);
  repo.remove('.git');
  repo.git('init', '-q', '--object-format=sha256');
  t.strictSame(ranIn(repo), ['a', 'b']);
  t.strictSame(ranIn(repo.commit()), []);
});

t.test('looking writes nothing into git', async (t) => {
  const repo = greenRepo(t);
  const state = () => repo.run('sh', ['-c', 'ls -liR .git/objects .git/index']).stdout;
  const before = state();
  ranIn(repo.write({ 'a/src/new.js': 'run(3);\n' }));
  t.equal(state(), before);
});

t.test("--force, --clean, and an app's own bin/ci", async (t) => {
  const repo = greenRepo(t);
  t.match(repo.run('./ci', [], { cwd: 'a/bin' }), { status: 0, output: /^$/ });
  t.equal(
    repo.run('a/bin/ci', ['--force']).stdout,
    ['format', 'lint', 'build', 'test'].map((step, at) => `bin/ci: [${at + 1}/4] ${step} ✓\n`).join(''),
  );
  journal(repo);
  t.equal(repo.run('a/bin/ci', ['--clean']).status, 0);
  t.strictSame(journal(repo), []);
  t.strictSame(ranIn(repo), ['a']);
  t.strictSame(ranIn(repo, ['--force']), ['a', 'b']);
  ranIn(repo, ['--clean']);
  t.strictSame(ranIn(repo), ['a', 'b']);
});

t.test('a failure outranks an older pass, for that content alone', async (t) => {
  const repo = puppetRepo(t);
  ranIn(setStep(repo, 'a', 'test', 'test -z "$flake"').commit());
  const flake = { env: { flake: '1' } };
  t.equal(repo.run('bin/ci', ['--force'], flake).status, 1);
  repo.write({ 'b/src/main.js': 'run(2);\n' });
  t.match(matrix(repo.run('bin/ci', [], flake)), { a: 'FAIL test' }, 'it is selected though nothing in it is dirty');
  t.equal(repo.run('bin/ci').status, 0);
  t.equal(repo.run('bin/test', ['a'], flake).status, 1);
  journal(repo);
  t.strictSame(ranIn(repo), ['a'], 'a failure under bin/test too');
  t.equal(repo.write({ 'a/src/main.js': 'BREAK_lint' }).run('bin/ci').status, 1);
  t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(1);\n' }), ['--all']), []);
});

t.test('a damaged record, or one of another version, is a miss', async (t) => {
  const repo = greenRepo(t, { a: {} });
  for (const damage of [() => '', () => '\0\xff', (text) => text.replace(/^snuff \d+/, 'snuff 99')]) {
    for (const path of recordsOf(repo)) writeFileSync(path, damage(repo.read(path)));
    t.strictSame(ranIn(repo), ['a']);
  }
});

t.test('passes are kept in the checkout when .git cannot be written', async (t) => {
  const repo = puppetRepo(t, { a: { lock: 'database' } });
  // Permissions do not bind root, so a file stands in the way instead.
  repo.write({ '.git/snuff': '' });
  t.strictSame(ranIn(repo), ['a']);
  t.strictSame(ranIn(repo), []);
});

t.test('the store is bounded', async (t) => {
  const repo = makeRepo(t);
  const { record, pruneStore, RECORDS_PER_CHECK, loadDigest } = loadSource(
    'runtime/cache/record.ts',
    'runtime/model/digest.ts',
  );
  await loadDigest();
  const folders = { commonDir: repo.path('.git'), stateDir: repo.path('.snuff') };
  for (let at = 0; at < RECORDS_PER_CHECK + 20; at++) {
    const id = `${at}`.padStart(16, '0');
    record(folders, { check: 'a', key: `${id}.test`, ok: true, at, fingerprint: { id, ambient: id } }, 'test');
  }
  pruneStore(folders, ['a']);
  const names = recordsOf(repo).map((path) => path.split('/').at(-1));
  t.ok(names.length <= RECORDS_PER_CHECK && names.length > RECORDS_PER_CHECK / 2, `${names.length} records`);
  t.ok(names.includes('latest.test') && names.includes(`${RECORDS_PER_CHECK + 19}.test`.padStart(21, '0')));
});
