import { mkdirSync, readdirSync } from 'node:fs';
import { buildSync } from 'esbuild';
import t from 'tap';
import { likelyTests } from '../../scripts/suite/likely-tests.js';
import { lcovOf, withProbes } from '../../scripts/suite/probes.js';
import { puppetRepo, setStep } from '../support/puppets.js';
import { isPassedOn, makeRepo } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const SOURCE = `import type { Stats } from 'node:fs';
type Size = Stats['size'];
class Box extends Array<Size> {
  constructor(readonly side: Size) {
    super();
  }
  unused(): void {
    this.push(1);
  }
}
const add = (a: number) => (b: number) => ({ sum: a + b });
const unused = (): Size => 0;
rows: for (const row of [1, 2]) {
  for (const cell of [1, 2]) if (cell === row) continue rows;
  if (row > 2) unused();
  else
    throw new Error('unreached');
}
console.log(add(1)(new Box(2).side).sum);
process.kill(process.pid, 'SIGKILL');
console.log('unreached');
`;

t.test('probes keep what a source does, and tell what a killed process had reached', async (t) => {
  const repo = makeRepo(t);
  const marks = repo.path('marks');
  mkdirSync(marks);
  const { text, lines } = withProbes(SOURCE, marks);
  buildSync({ stdin: { contents: text, loader: 'ts' }, minify: true, format: 'cjs', outfile: repo.path('built.cjs') });
  t.has(repo.run(process.execPath, ['built.cjs']), { signal: 'SIGKILL', stdout: '3\n' });
  const report = lcovOf('a.ts', lines, (id) => readdirSync(marks).includes(`${id}`));
  const { 'a.ts': measured } = loadSource('runtime/coverage/lcov.ts').parseLcov(report, (path) => path);
  t.strictSame(
    [measured.uncoveredLines, measured.uncoveredBranches],
    [
      [8, 15, 17, 21],
      [12, 15],
    ],
  );
});

t.test('bin/changed takes edited tests, then those that name a file, then those committed with it', async (t) => {
  const tests = (...names) => names.map((name) => `test/${name}.test.js`);
  const repo = makeRepo(t, { 'test/other.test.js': '', 'test/names.test.js': "load('run/lock.ts');" }).commit();
  repo.write({ 'src/run/lock.ts': '', 'test/history.test.js': '', 'test/gone.test.js': '' }).commit();
  repo.remove('test/gone.test.js').write({ 'test/lock.test.js': '', 'test/new.test.js': '' });
  t.strictSame(likelyTests(repo.root, ['src/run/lock.ts', ...tests('new')]), tests('new', 'names', 'history', 'lock'));
  t.strictSame(likelyTests(repo.root, ['src/run/queue.ts']), tests('history'), 'a new file goes by its folder');
});

t.test('nothing that bin/ci sets for a test step reaches the commands under test', async (t) => {
  const repo = puppetRepo(t, { a: { coverage: 'added-lines' } });
  setStep(repo, 'a', 'test', `node -p 'JSON.stringify(process.env)' >"$OUTSIDE/seen"`).commit();
  const seenUnder = (command) => repo.run(command) && JSON.parse(repo.read('../seen'));
  const [alone, inRun] = [seenUnder('a/bin/test'), seenUnder('bin/ci')];
  const set = Object.keys(inRun).filter((name) => inRun[name] !== alone[name]);
  t.ok(set.includes('SNUFF_PARENTS'));
  t.strictSame(
    set.filter((name) => isPassedOn(name) && !/^(OLDPWD|SHLVL|_)$/.test(name)),
    [],
  );
});
