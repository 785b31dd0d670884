import { readdirSync } from 'node:fs';
import t from 'tap';
import { arrived, journal, letOn, pause, until } from '../support/puppets.js';
import { SNUFF } from '../support/repo.js';
import { AT_A_TERMINAL, inTerminal } from '../support/terminal.js';
import { gate, gateRepo, json, ranBy, steady, verdicts } from './support.js';

const ERROR = 'src/x.ts(3,1): error TS2304: 100% unknown';
const MIXED = [
  gate('types', { paths: ['src/**'] }),
  gate('lint', { run: `echo '${ERROR}'; exit 1` }),
  gate('test', { needs: ['lint'] }),
];
const mixedRepo = (t) => gateRepo(t, MIXED, { 'src/x.ts': '' });

t.test('the matrix goes to stdout, and progress to stderr', async (t) => {
  const { status, stdout, stderr } = mixedRepo(t).snuff(['-j1']);
  t.equal(status, 1);
  t.equal(
    steady(stdout),
    `✓ types Ts  ✗ lint Ts  – test needs lint

✗ lint → exit 1 · full log: snuff --show lint
  ${ERROR}

snuff ✗ 1/3 gates · 1 failed · 1 skipped · Ts @SHA
`,
  );
  t.equal(steady(stderr), '▶ types\n✓ types (Ts)\n▶ lint\n✗ lint (Ts)\n');
});

t.test('--quiet is silent only when green', async (t) => {
  const repo = mixedRepo(t);
  t.match(repo.snuff(['types', '--quiet']), { status: 0, output: /^$/ });
  t.match(repo.snuff(['--quiet']), { status: 1, stdout: ERROR, stderr: /^$/ });
});

t.test('colour: FORCE_COLOR wins over NO_COLOR, and JSON never has any', async (t) => {
  const repo = mixedRepo(t);
  const env = { FORCE_COLOR: '1', NO_COLOR: '1' };
  t.match(repo.snuff([], { env }).stdout, '\x1b[31m✗\x1b[0m lint → exit 1');
  t.notMatch(repo.snuff(['--json'], { env }).stdout, /u001b|\p{Cc}./u);
});

t.test('--json', async (t) => {
  const repo = mixedRepo(t);
  const { status, stdout, stderr } = repo.snuff(['--json']);
  const { ok, findings, gates, summary } = JSON.parse(stdout);
  t.strictSame([status, ok, stderr], [1, false, '']);
  t.strictSame(findings, [
    {
      id: 'gate:repo/lint',
      scope: 'gate',
      severity: 'crit',
      title: 'lint ✗ exit 1',
      detail: ERROR,
      hint: 'snuff --show lint',
    },
  ]);
  t.hasStrict(gates[1], {
    ...{ name: 'lint', kind: 'gate', status: 'fail', reason: 'exit 1', ok: false, skipped: false, allowFail: false },
    ...{ exitCode: 1, timedOut: false, attempts: 1, fixed: false, warnings: 0, excerpt: [ERROR] },
  });
  t.type(gates[1].durationMs, 'number');
  t.hasStrict(gates[2], { skipped: true, status: 'skip', exitCode: null });
  t.hasStrict(summary, {
    total: 3,
    passed: 1,
    failed: 1,
    skipped: 1,
    wrote: 0,
    rev: repo.git('rev-parse', '--short=7', 'HEAD'),
  });
  t.notMatch(stdout, repo.outside);
});

t.test('the summary says when the tree is dirty, and when a gate wrote to it', async (t) => {
  const repo = gateRepo(t, [gate('gen', { run: 'echo $WORD >a; echo $WORD >b; date >"$WORD.tmp"' })], { a: '', b: '' });
  t.match(steady(repo.snuff([], { env: { WORD: 'one' } }).stdout), ' · wrote 2 files @SHA+dirty\n');
  t.match(steady(repo.snuff([], { env: { WORD: 'one' } }).stdout), 'gates · Ts @SHA+dirty\n', 'the same bytes again');
  t.match(json(repo, [], { env: { WORD: 'two' } }).summary, { wrote: 2, wroteFiles: ['a', 'b'], rev: /\+dirty$/ });
  t.match(repo.snuff(['--verbose'], { env: { WORD: 'three' } }).stdout, '\nwrote: a, b\n');
});

t.test('--verbose names the manifest, and the dirty files that each gate covers', async (t) => {
  const repo = mixedRepo(t).write({ 'src/x.ts': 'edited', other: '' });
  t.match(repo.snuff(['--verbose']).stdout, `manifest: ${repo.path('snuff.yaml')}\ntypes covers: src/x.ts\n✓ types`);
});

t.test('--last and --show run nothing, and a partial run updates only its own gates', async (t) => {
  const repo = mixedRepo(t);
  t.match(repo.snuff(['--last']), { status: 1, stderr: 'no run is saved yet' });
  const first = repo.snuff();
  journal(repo);
  t.match(repo.snuff(['--last']), { status: 1, stdout: first.stdout });
  t.match(repo.snuff(['--show', 'lint']), { status: 0, stdout: `${ERROR}\n` });
  t.match(repo.snuff(['--show', 'lnit']), { status: 1, stderr: 'Did you mean "lint"?' });
  t.strictSame(journal(repo), []);

  repo.snuff(['types']);
  t.strictSame(verdicts(repo, ['--last']), { types: 'pass', lint: 'fail exit 1', test: 'skip needs lint' });
  repo.write({ 'snuff.yaml': { gates: [gate('types'), gate('lint', { requires: ['no-such-tool'] })] } }).snuff();
  t.strictSame(Object.keys(verdicts(repo, ['--last'])), ['types', 'lint'], 'a deleted gate is forgotten');
  t.match(repo.snuff(['--show', 'lint']).stdout, /^missing: no-such-tool/, 'not the log of an older run');

  for (const damage of ['{"version":1,"gates":[nu', '{"version":1,"gates":[null]}', '{"gates":[]}']) {
    t.match(repo.write({ '.snuff/last.json': damage }).snuff(['types']), { status: 0 });
  }
});

t.test('a gate that --changed skips stays red in the saved picture', async (t) => {
  const repo = gateRepo(t, [gate('lint', { run: 'false', paths: ['src/**'] })]);
  repo.snuff();
  t.equal(repo.snuff(['--changed']).status, 0);
  t.strictSame(verdicts(repo, ['--last']), { lint: 'fail exit 1' });
});

t.test('--list', async (t) => {
  const repo = gateRepo(t, [
    gate('a'),
    gate('b', { tags: ['x', 'y'], needs: ['a'], when: 'true', timeout: 9, manual: true }),
  ]);
  t.equal(
    repo.snuff(['--list']).stdout,
    'a · timeout: 600s\nb · tags: x,y · needs: a · when: true · manual · timeout: 9s\n',
  );
  t.strictSame(ranBy(repo, ['--list']), []);
});

t.test('--gha annotates failures and appends a step summary', async (t) => {
  const odd = gate('a|b, <c>', { run: 'echo ::add-mask::x; echo second; false', allowFail: true });
  const repo = gateRepo(t, [...MIXED, odd], { 'src/x.ts': '', '../summary.md': 'Earlier.\n' });
  const { stdout } = repo.snuff(['--gha'], { env: { GITHUB_STEP_SUMMARY: repo.path('../summary.md') } });
  t.strictSame(stdout.match(/^\s*::.*/gm), [
    '::error title=lint ✗ exit 1,file=src/x.ts,line=3,col=1::src/x.ts(3,1): error TS2304: 100%25 unknown',
    '::warning title=a|b%2C <c> ✗ exit 1::::add-mask::x%0Asecond',
  ]);
  const summary = steady(repo.read('../summary.md'));
  t.match(summary, /^Earlier\.\n\n### snuff ✗ 1\/4 gates/);
  t.match(
    summary,
    '| lint | fail | Ts | exit 1 |\n| a\\|b, \\<c\\> | warn | Ts | exit 1 |\n| types | pass | Ts |  |\n',
  );
  const both = repo.snuff(['--gha', '--json'], { env: { GITHUB_STEP_SUMMARY: repo.path('no/such/file') } });
  t.match(
    [both.status, JSON.parse(both.stdout).ok, both.stderr],
    [1, false, /^::error .*step summary was not written/s],
  );
});

/** Variables under which a gate moves the run's clock on, by writing milliseconds to `$OUTSIDE/skipped`. */
function withMovableClock(repo) {
  const [preload, skipped] = [`${repo.outside}/clock.cjs`, `${repo.outside}/skipped`];
  repo.write({
    [skipped]: '0',
    [preload]: `const now = performance.now.bind(performance);
      performance.now = () => now() + Number(require('fs').readFileSync(${JSON.stringify(skipped)}, 'utf8'));`,
  });
  return { NODE_OPTIONS: `--require ${preload}` };
}

t.test('a gate that got much slower shows by how much', async (t) => {
  const repo = gateRepo(t, [gate('test', { run: 'sleep $NAP' })]);
  const last = () => JSON.parse(repo.read('.snuff/last.json'));
  t.notMatch(repo.snuff([], { env: { NAP: '0' } }).stdout, '(+');
  // However slow the machine was, the first run counts as instant.
  repo.write({ '.snuff/last.json': { ...last(), gates: [{ ...last().gates[0], past: { lastPassMs: 1 } }] } });
  t.match(steady(repo.snuff([], { env: { NAP: '2.1' } }).stdout), '✓ test Ts (+Ts)\n');
});

t.test('a pass close to its timeout gets a nudge, even under --quiet', async (t) => {
  const repo = gateRepo(t, [gate('near', { run: 'echo 500000 >"$OUTSIDE/skipped"' }), gate('far')]);
  const { stdout, stderr } = repo.snuff(['--quiet', '-j1'], { env: withMovableClock(repo) });
  t.match({ stdout, stderr }, { stdout: /^$/, stderr: /^⚠ near ran at \d+% of its 600s timeout\n$/ });
});

t.test('every run is exported to SNUFF_HOME, without output', async (t) => {
  const repo = mixedRepo(t);
  repo.snuff();
  repo.snuff(['types']);
  const name = `${repo.root.replace(/[/.]/g, '-')}.json`;
  t.strictSame(readdirSync(repo.env.SNUFF_HOME), [name]);
  const exported = JSON.parse(repo.read(`${repo.env.SNUFF_HOME}/${name}`));
  t.match(exported, { ts: /^\d{4}-/, head: repo.git('rev-parse', 'HEAD'), cwd: repo.root, ok: false });
  t.strictSame(Object.keys(exported.gates[1]), ['name', 'ok', 'skipped', 'allowFail', 'durationMs']);
  repo.snuff(['types'], { env: { SNUFF_HOME: '', HOME: repo.outside } });
  t.ok(repo.has(`../.snuff/${name}`));
  t.equal(repo.snuff(['types'], { env: { SNUFF_HOME: repo.path('snuff.yaml/home') } }).status, 0);
});

t.test('an interrupted run is not green', async (t) => {
  const repo = gateRepo(t, [gate('long', { run: pause('long'), allowFail: true })]);
  const child = repo.start(process.execPath, [SNUFF, '--json']);
  await arrived(repo, 'long');
  child.kill('SIGINT');
  const { status, stdout } = await child.done;
  t.strictSame([status, JSON.parse(stdout).ok], [130, false]);
});

t.test('a terminal gets a live matrix in colour', AT_A_TERMINAL, async (t) => {
  const repo = gateRepo(t, [gate('quick'), gate('slow', { run: pause('slow') }), gate('last', { needs: ['slow'] })]);
  const command = inTerminal(`"${process.execPath}" "${SNUFF}" -j1`);
  const child = repo.start(...command, { env: { TERM: 'xterm', NO_COLOR: '1' } });
  let shown = '';
  child.stdout.on('data', (text) => {
    shown += text;
  });
  await until(() => shown.includes('▶ slow'));
  letOn(repo, 'slow');
  const plain = steady((await child.done).stdout);
  t.match(plain, '✓ quick Ts  ▶ slow Ts  · last');
  t.match(plain, '\x1b[J✓ quick Ts  ✓ slow Ts  ✓ last Ts\r\nsnuff ✓ 3/3 gates');
  t.match(repo.run(...command, { env: { TERM: 'xterm' } }).stdout, '\x1b[32m✓\x1b[0m last');
});

t.test('--help names every command', async (t) => {
  const repo = mixedRepo(t);
  t.match(
    repo.snuff(['--help']).stdout,
    /init, doctor, status, why, graph, loosened, share, hook, policy\n\nExample: snuff /,
  );
  for (const name of ['init', 'doctor']) t.match(repo.snuff([name, '-h']).stdout, `Example: snuff ${name}`);
});
