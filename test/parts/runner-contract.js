// What must hold for every runner whose test files keep their own passes.
import { adoptWorkspace, after, assertRuns } from './support.js';

const value = (n) => `exports.value = () => ${n};\n`;

/** The runners differ in how a test file starts, and in how it loads a module. */
function filesFor({ script, head, load, source = (text) => text, files = {} }, journal) {
  const test = (name, body) => `${head}
test('${name}', async () => {
  fs.appendFileSync(${JSON.stringify(journal)}, '${name}\\n');
  ${body}
});\n`;
  const isOne = (expression) => `if (${expression} !== 1) throw new Error('not 1');`;
  return {
    'lib/package.json': { name: '@x/lib', version: '1.0.0', exports: { './*': './*.js' } },
    'lib/used.js': value(1),
    'lib/unused.js': value(1),
    'app/package.json': { name: 'app', scripts: { test: script }, dependencies: { '@x/lib': '*' } },
    'app/README.md': '# App\n',
    'app/src/plain.js': source(value(1)),
    'app/src/computed.js': source(value(1)),
    'app/src/folder/index.js': source(value(1)),
    'app/src/child.cjs': 'console.log(1);\n',
    'app/src/thread.cjs': "require('node:worker_threads').parentPort.postMessage(1);\n",
    'app/data/one.json': '1\n',
    'app/pages/a.html': '',
    'app/plain.test.js': test('plain', isOne(`${load("'./src/plain'")}.value()`)),
    'app/computed.test.js': test('computed', isOne(`${load("['./src/comp', 'uted.js'].join('')")}.value()`)),
    'app/folder.test.js': test('folder', isOne(`${load("'./src/folder'")}.value()`)),
    'app/lib.test.js': test('lib', isOne(`${load("'@x/lib/used'")}.value()`)),
    'app/data.test.js': test(
      'data',
      `${isOne("Number(fs.readFileSync('data/one.json'))")} ${isOne("fs.readdirSync('pages').length")}`,
    ),
    'app/child.test.js': test(
      'child',
      `${isOne("Number(cp.execFileSync(process.execPath, ['src/child.cjs'], { env: {} }))")}
  ${isOne("(await new Promise((done) => new threads.Worker('./src/thread.cjs').on('message', done)))")}
  if (/observer|SNUFF_SESSION/.test(JSON.stringify(process.env))) throw new Error('the observer shows');`,
    ),
    ...files,
    shellTest: test('shell', isOne("Number(cp.execSync('cat data/one.json'))")),
    secondTest: test('second', `${load("'./src/plain'")}.value(true);`),
  };
}

const ALL = 'child computed data folder lib plain';
export const REQUIRES =
  "const fs = require('node:fs'), cp = require('node:child_process'), threads = require('node:worker_threads');";

export function adoptRunner(t, runner, options) {
  let extra;
  const files = (journal) => {
    const { shellTest, secondTest, ...rest } = filesFor(runner, journal);
    extra = { shellTest, secondTest };
    return rest;
  };
  return Object.assign(adoptWorkspace(t, runner.packages, files, options), extra);
}

export function assertRunsOnlyWhatChanged(t, runner, PATH) {
  const repo = adoptRunner(t, runner, { PATH, args: ['--coverage', 'off'] });
  const source = runner.source ?? ((text) => text);
  assertRuns(t, after(repo, {}), ALL, 'at first, all');
  const edited = after(repo, { 'app/src/plain.js': source(value('2 - 1')), 'lib/unused.js': value(2) });
  assertRuns(t, edited, 'plain', 'only the test that loads a source');
  t.match(edited.stdout, /PASS {2}app .*1 of 6 test files/);
  assertRuns(t, after(repo, { 'app/README.md': '# The app\n' }), '', 'none for prose');

  const faults = {
    'app/src/computed.js': source(value(2)),
    'lib/used.js': value(2),
    'app/data/one.json': '2\n',
    'app/src/child.cjs': 'console.log(2);\n',
    'app/src/plain.js': source(value('3 - 2')),
  };
  const mended = Object.fromEntries(Object.keys(faults).map((path) => [path, `${repo.read(path)}\n`]));
  delete mended['app/src/plain.js'];
  assertRuns(t, after(repo, faults), 'child computed data lib plain', 'however a test reaches a file', 1);
  assertRuns(t, after(repo, mended), 'child computed data lib', 'a pass is kept beside failures');

  const thread = { 'app/src/thread.cjs': repo.read('app/src/thread.cjs').replace('(1)', '(2 - 1)') };
  assertRuns(t, after(repo, { ...thread, 'app/pages/b.html': '' }), 'child data', 'a worker, and a listing', 1);
  repo.remove('app/pages/b.html');
  const shadowed = after(repo, { 'app/src/folder.js': source(value(2)) });
  t.equal(shadowed.status, 1, 'a new file shadows a folder');
  repo.remove('app/src/folder.js');
  t.match(after(repo, { 'app/shell.test.js': repo.shellTest }), { status: 0, ran: /shell/ }, 'a new test is found');
  assertRuns(t, after(repo, { 'lib/unused.js': value(3) }), 'shell', 'one that starts a shell depends on everything');
  assertRuns(t, after(repo, {}, 'ci', ['--force']), `${ALL} shell`, '--force runs all');
}

export function assertKeepsCoverage(t, runner) {
  const repo = adoptRunner(t, runner);
  const source = runner.source ?? ((text) => text);
  assertRuns(t, after(repo, {}), ALL, 'at first, all');
  const branching = source('exports.value = (isOdd) => {\n  if (isOdd) {\n    return 3;\n  }\n  return 1;\n};\n');
  const uncovered = after(repo, { 'app/src/plain.js': branching }, 'changed');
  assertRuns(t, uncovered, 'plain', 'an uncovered line is red', 1);
  t.match(uncovered.rows.app, /^FAIL coverage/);
  assertRuns(t, after(repo, {}), '', 'and stays so in bin/ci, which runs nothing again', 1);
  assertRuns(t, after(repo, { 'app/second.test.js': repo.secondTest }), 'plain second', 'two tests cover it together');
  assertRuns(t, after(repo, { 'app/data/one.json': '1.0\n' }), 'data', 'the stored coverage counts');
  repo.remove('app/second.test.js');
  t.match(after(repo, {}).rows.app, /^FAIL coverage/, 'but not that of a deleted test');
}
