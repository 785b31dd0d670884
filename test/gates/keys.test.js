import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { isRunning, journal } from '../support/puppets.js';
import { gate, gateRepo, json, ranBy, steady, verdicts } from './support.js';

/** Fails if another gate is inside it at the same time. */
const ALONE = 'mkdir "$OUTSIDE/busy" && sleep 0.2 && rmdir "$OUTSIDE/busy"';
/** Two gates that pass only if they run at the same time. */
const meeting = (timeout) =>
  ['a', 'b'].map((name) => ({
    name,
    timeout,
    run: `touch "$OUTSIDE/$ROUND.${name}"; until [ -e "$OUTSIDE/$ROUND.a" ] && [ -e "$OUTSIDE/$ROUND.b" ]; do sleep 0.02; done`,
  }));

t.test('needs: orders gates, and a failure skips all that depends on it', async (t) => {
  const repo = gateRepo(t, [
    gate('third', { needs: ['second'] }),
    gate('second', { needs: ['first'] }),
    gate('first', { run: '[ -z "$BREAK" ]' }),
  ]);
  t.equal(repo.snuff(['-j4']).status, 0);
  t.strictSame(journal(repo), ['first', 'second', 'third']);
  t.strictSame(verdicts(repo, [], { env: { BREAK: '1' } }), {
    third: 'skip needs second',
    second: 'skip needs first',
    first: 'fail exit 1',
  });
});

t.test('requires: and requiresEnv: fail without starting the command', async (t) => {
  const repo = gateRepo(t, [
    gate('tool', { requires: ['sh', 'no-such-tool'] }),
    gate('variable', { requiresEnv: ['API_TOKEN', 'GIVEN'], env: { GIVEN: 'x' } }),
  ]);
  const { status, stdout } = repo.snuff();
  t.equal(status, 1);
  t.match(stdout, '✗ tool → missing: no-such-tool');
  t.match(stdout, "✗ variable → env missing: API_TOKEN — gitignored .env files don't follow git worktree add");
  t.strictSame(journal(repo), []);
  t.strictSame(ranBy(repo, [], { env: { API_TOKEN: 'set' } }), ['variable']);
});

t.test('env: beats the process, which beats dotenv:, and defaults: fill in', async (t) => {
  const repo = gateRepo(
    t,
    {
      defaults: { env: { A: 'default', D: 'default' }, dotenv: ['.env'] },
      gates: [
        { name: 'show', run: 'echo "$A $B $C $D $E $P"', env: { A: 'gate', P: './rel' }, dotenv: ['.env.local'] },
      ],
    },
    { '.env': 'A=file\nB=file\nC=file\nE=base\n', '.env.local': '\ufeffexport E="local one" # why\r\n' },
  );
  repo.snuff([], { env: { A: 'process', B: 'process' } });
  t.equal(repo.snuff(['--show', 'show']).stdout, 'gate process file default local one ./rel\n');
});

t.test('dotenv: falls back to the main worktree', async (t) => {
  const repo = gateRepo(t, [{ name: 'key', run: '[ "$KEY" = main ]', dotenv: ['.env.local'], requiresEnv: ['KEY'] }], {
    '.gitignore': '.env.local\n',
    '.env.local': 'KEY=main\n',
  });
  const linked = repo.worktree('linked');
  t.strictSame(verdicts(linked), { key: 'pass' });
  linked.write({ '.env.local': 'KEY=own\n' });
  t.strictSame(verdicts(linked), { key: 'fail exit 1' });
});

t.test('cwd: is relative to the manifest, wherever snuff is called', async (t) => {
  const repo = gateRepo(t, [{ name: 'web', run: '[ -f here ]', cwd: 'packages/web' }], { 'packages/web/here': '' });
  t.strictSame(verdicts(repo, [], { cwd: 'packages' }), { web: 'pass' });
});

t.test('timeout: kills the whole process tree', async (t) => {
  const repo = gateRepo(t, [{ name: 'slow', run: 'sleep 600 & echo $! >"$OUTSIDE/child"; wait', timeout: 5 }]);
  const { gates, findings } = json(repo);
  t.match(gates[0], { ok: false, timedOut: true, exitCode: null });
  t.match(findings[0].title, /^slow ✗ timed out after \d+\.\ds$/);
  t.notOk(isRunning(repo, repo.read('../child').trim()));
});

t.test('a timeout is the gate’s own, then SNUFF_TIMEOUT, then the default, then 600', async (t) => {
  const repo = gateRepo(t, { defaults: { timeout: 30 }, gates: [gate('own', { timeout: 5 }), gate('other')] });
  const timeouts = (env) => json(repo, ['--list'], { env }).gates.map((entry) => entry.timeout);
  t.strictSame(timeouts(), [5, 30]);
  t.strictSame(timeouts({ SNUFF_TIMEOUT: '7' }), [5, 7]);
  repo.write({ 'snuff.yaml': { gates: [{ name: 'slow', run: 'sleep 600' }] } });
  t.strictSame(timeouts(), [600]);
  t.strictSame(verdicts(repo, [], { env: { SNUFF_TIMEOUT: '1' } }), { slow: 'fail timed out' });
});

t.test('jobs come from -j, then SNUFF_JOBS, then defaults.jobs', async (t) => {
  const parallel = gateRepo(t, { defaults: { jobs: 1 }, gates: meeting(120) });
  t.equal(parallel.snuff([], { env: { ROUND: '1', SNUFF_JOBS: '2' } }).status, 0);
  t.equal(parallel.snuff(['-j', '2'], { env: { ROUND: '2', SNUFF_JOBS: '1' } }).status, 0);
  const gates = ['a', 'b'].map((name) => ({ name, run: ALONE }));
  const serial = gateRepo(t, { defaults: { jobs: 1 }, gates });
  t.equal(serial.snuff().status, 0);
  t.equal(serial.snuff(['-j1'], { env: { SNUFF_JOBS: '2' } }).status, 0);
});

t.test('lock: keeps its holders apart', async (t) => {
  const gates = ['a', 'b'].map((name) => ({ name, run: ALONE, lock: 'database' }));
  const repo = gateRepo(t, gates);
  t.strictSame(verdicts(repo, ['-j2']), { a: 'pass', b: 'pass' });
  t.notMatch(repo.snuff(['-j2']).output, 'another run');
});

t.test('allowFail: fails neither the run nor its dependents', async (t) => {
  const repo = gateRepo(t, [
    gate('advice', { run: 'echo careful; exit 3', allowFail: true }),
    gate('fine', { allowFail: true }),
    gate('next', { needs: ['advice'] }),
  ]);
  const { status, stdout } = repo.snuff();
  t.equal(status, 0);
  t.match(steady(stdout), '⚠ advice Ts  (✓) fine Ts  ✓ next Ts\n\n⚠ advice → exit 3');
  t.match(json(repo), { ok: true, findings: [{ severity: 'warn' }], summary: { failed: 0, warned: 1 } });
});

t.test('match:, ignore:, excerptLines: and --lines shape the excerpt, not the log', async (t) => {
  const run = 'i=0; while [ $((i += 1)) -le 40 ]; do echo "error $i"; done; exit 1';
  const repo = gateRepo(t, [
    { name: 'plain', run },
    { name: 'picked', run, match: ['\\b1\\d$'], ignore: ['1[1-8]'] },
    { name: 'own', run, excerptLines: 7 },
  ]);
  const sizes = (args) => json(repo, args).gates.map((row) => row.excerpt.length);
  t.strictSame(sizes([]), [15, 2, 7]);
  t.strictSame(sizes(['--lines', '5']), [5, 2, 7]);
  t.strictSame(json(repo, ['picked']).gates[0].excerpt, ['error 10', 'error 19']);
  t.equal(repo.snuff(['--show', 'picked']).stdout.split('\n').length, 41);
});

t.test('warn: counts the matching lines of a pass', async (t) => {
  const repo = gateRepo(t, [{ name: 'review', run: 'echo nit: a; echo fine; echo nit: b >&2', warn: '^nit' }]);
  t.match(steady(repo.snuff().stdout), '✓ review Ts ⚠2\n');
  t.equal(json(repo).gates[0].warnings, 2);
});

t.test('fix: runs only under --fix, before one more check', async (t) => {
  const repo = gateRepo(t, [
    gate('mendable', { run: '[ -f mended ]', fix: 'touch mended' }),
    gate('hopeless', { run: 'false', fix: 'true' }),
  ]);
  t.strictSame(ranBy(repo), ['hopeless', 'mendable']);
  t.notOk(repo.has('mended'));
  t.match(json(repo, ['--fix']).gates, [
    { ok: true, fixed: true },
    { ok: false, fixed: false },
  ]);
  t.strictSame(journal(repo).sort(), ['hopeless', 'hopeless', 'mendable', 'mendable']);
});

t.test('retries: gives extra attempts, and says so', async (t) => {
  const repo = gateRepo(t, [
    { name: 'flaky', run: 'echo x >>"$OUTSIDE/tries"; [ $(wc -l <"$OUTSIDE/tries") -ge 3 ]', retries: 5 },
    { name: 'broken', run: 'false', retries: 1 },
  ]);
  t.match(steady(repo.snuff().stdout), '✓ flaky Ts (passed on retry 2)  ✗ broken');
  t.match(json(repo, ['--last']).gates, [{ attempts: 3 }, { attempts: 2 }]);
});

t.test('when: and if: skip a gate without blocking its dependents', async (t) => {
  const repo = gateRepo(t, [
    gate('one', { when: 'test -n "$WANTED"', requires: ['sh'] }),
    gate('two', { if: 'test -n "$OWN"', env: { OWN: '1' }, needs: ['one'] }),
    gate('three', { if: 'false', requires: ['no-such-tool'] }),
  ]);
  t.strictSame(verdicts(repo), { one: 'skip when: is false', two: 'pass', three: 'skip when: is false' });
  t.strictSame(ranBy(repo, [], { env: { WANTED: '1' } }), ['one', 'two']);
});

t.test('each: makes a gate for every folder', async (t) => {
  const repo = gateRepo(
    t,
    [
      { name: 'build-{name}', run: 'echo {dir} "{name}" $(ls) >>"$JOURNAL"', each: 'sites/*' },
      { name: 'deep-{dir}', run: '[ -d {dir} ]', each: 'docs/**', cwd: '.', paths: ['{dir}/*.md'] },
    ],
    { 'sites/a/one': '', "sites/$(it's) {x,y}/two": '', 'sites/file': '', 'docs/x/y/z.md': '' },
  );
  t.strictSame(ranBy(repo), ["sites/$(it's) {x,y} $(it's) {x,y} two", 'sites/a a one']);
  repo.write({ "sites/$(it's) {x,y}/two": 'edited', 'docs/x/y/z.md': 'edited' });
  t.strictSame(verdicts(repo, ['--changed']), {
    "build-$(it's) {x,y}": 'pass',
    'build-a': 'skip no changes',
    'deep-docs': 'skip no changes',
    'deep-docs/x': 'skip no changes',
    'deep-docs/x/y': 'pass',
  });
  repo.write({ 'sites/new/three': '' });
  t.match(verdicts(repo), { 'build-new': 'pass' }, 'a new folder needs no edit');
});

t.test('each: takes a link to a folder for a folder, and ** does not go through it', async (t) => {
  const gates = [
    { name: 'site-{name}', run: 'test -f page', each: 'sites/*' },
    { name: 'part-{dir}', run: 'true', each: 'sites/*/part' },
    { name: 'deep-{dir}', run: 'true', each: 'docs/**' },
  ];
  const repo = gateRepo(t, gates, { 'sites/a/page': '', 'elsewhere/part/x': '', 'docs/x/y': '' });
  const links = {
    'sites/b': '../elsewhere',
    'sites/file': 'a/page',
    'sites/gone': 'no',
    'sites/self': 'self',
    'docs/loop': '.',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(repo.root, path));
  const found = verdicts(repo);
  t.strictSame(Object.keys(found), [
    'site-a',
    'site-b',
    'part-sites/b/part',
    'deep-docs',
    'deep-docs/loop',
    'deep-docs/x',
  ]);
  t.match(found, { 'site-a': 'pass', 'site-b': /^fail/ });
});
