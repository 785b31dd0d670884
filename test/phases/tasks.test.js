import t from 'tap';
import {
  arrived,
  greenRepo,
  journal,
  letOn,
  pause,
  puppetRepo,
  ranIn,
  setManifest,
  setStep,
  tested,
} from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const FLAKY = { env: { flake: '1' } };
const stepsOf = (rows, key) =>
  Object.fromEntries(rows.find(({ name }) => name === 'a').steps.map((step) => [step.name, step[key]]));

t.test('after a failed test only the test runs again, and the reports tell the steps apart', async (t) => {
  const repo = setStep(puppetRepo(t, { a: {} }), 'a', 'test', 'test -z "$flake"');
  t.match(matrix(repo.run('bin/ci', [], FLAKY)), { a: 'FAIL test' });
  t.match(repo.run('bin/snuff', ['status']).stdout, /^FAIL {2}a .* format, lint, build passed; test failed\n$/);
  t.match(repo.run('bin/snuff', ['why', 'a']).stdout, 'steps: format, lint, build passed; test failed');
  const { checks } = JSON.parse(repo.run('bin/snuff', ['status', '--json']).stdout);
  t.strictSame(stepsOf(checks, 'status'), { format: 'passed', lint: 'passed', build: 'passed', test: 'failed' });
  journal(repo);
  const { gates } = JSON.parse(repo.run('bin/ci', ['--json']).stdout);
  t.strictSame(journal(repo), ['a test']);
  t.strictSame(stepsOf(gates, 'status'), { format: 'skip', lint: 'skip', build: 'skip', test: 'pass' });
});

t.test("a dependent starts on its dependency's build, without waiting for its tests", async (t) => {
  const repo = puppetRepo(t, { app: { needs: ['lib'] }, lib: {} });
  for (const app of ['app', 'lib']) setStep(repo, app, 'test', pause(app));
  const run = repo.start('bin/ci', ['-j2']);
  await Promise.all([arrived(repo, 'app'), arrived(repo, 'lib')]);
  for (const app of ['app', 'lib']) letOn(repo, app);
  t.equal((await run.done).status, 0);
});

t.test('an app that your own commits changed, and that has no pass, is not left out', async (t) => {
  const breakB = (repo) => repo.write({ 'b/src/main.js': 'BREAK_test\n' }).commit().write({ 'README.md': 'dirty' });
  t.match(
    matrix(breakB(greenRepo(t)).run('bin/ci')),
    { a: /^SKIP not selected$/, b: 'FAIL test' },
    'since its last pass',
  );

  const repo = puppetRepo(t, { a: {}, b: {}, c: { needs: ['b'] } });
  repo.addRemote();
  repo.git('push', '-q', 'origin', 'main');
  t.match(
    matrix(breakB(repo).run('bin/ci')),
    { a: /^SKIP not selected$/, b: 'FAIL test', c: 'PASS' },
    'since the remote',
  );

  t.match(breakB(puppetRepo(t)).run('bin/ci'), { status: 0, stdout: /SKIP {2}b +not selected, and never checked/ });
});

t.test("someone else's commit on the remote's base branch is not yours to check", async (t) => {
  const repo = greenRepo(t);
  repo.addRemote();
  repo.write({ 'b/src/main.js': 'BREAK_test\n' }).commit().git('push', '-q', 'origin', 'main');
  t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(2);\n' })), ['a']);
});

t.test('under CI, a step that rewrites a file is red', async (t) => {
  const repo = setStep(puppetRepo(t), 'a', 'format', 'grep -q tidy src/main.js || echo tidy >src/main.js').commit();
  const inCi = (script, args, CI = 'true') => {
    repo.git('checkout', '.');
    return repo.run(script, args, { env: { CI } });
  };
  for (const attempt of ['the first time', 'when the rewritten content has passed']) {
    const result = inCi('bin/ci', ['--all']);
    t.match(result, { status: 1, stdout: /FAIL a: a step rewrote these files.*\n {2}a\/src\/main\.js\n/ }, attempt);
    t.notMatch(matrix(result).b, 'FAIL');
  }
  t.equal(inCi('a/bin/ci', []).status, 1);
  t.equal(inCi('bin/snuff', []).status, 1);
  t.match(inCi('bin/ci', ['--all'], 'false'), { status: 0, stdout: /PASS {2}a/ });
  t.equal(inCi('bin/format', []).status, 0);
});

t.test('flags after -- go to the test tool, and nothing is recorded', async (t) => {
  const repo = setStep(puppetRepo(t, { a: { coverage: 100 }, b: {} }), 'a', 'test', 'test -z "$flake"').commit();
  t.equal(repo.write({ 'a/notes.txt': '' }).run('bin/test', ['a', '--', '-t', 'the cart', '--json']).status, 0);
  t.strictSame(journal(repo), ['a test -- -t the cart --json']);
  t.strictSame(ranIn(repo), ['a']);
  t.equal(repo.run('bin/test', ['a', '--', '-u'], FLAKY).status, 1);
  journal(repo);
  t.strictSame(ranIn(repo), [], 'a failure neither');
  t.equal(repo.write({ 'a/src/main.js': 'run(2);\n' }).run('bin/test', ['a', '--', '-u']).status, 0, 'there is no bar');
});

t.test('apps are named by package or by a glob, and bin/ci takes --skip', async (t) => {
  const files = { 'apps/web/package.json': { name: '@shop/site' }, 'libs/ui/package.json': { name: '@shop/ui' } };
  const repo = puppetRepo(t, { 'apps/web': {}, 'apps/api': {}, 'libs/ui': {} }, { files });
  const ran = (...args) => ranIn(repo, ['--force', ...args]).join(' ');
  t.equal(ran('@shop/site'), 'apps/web');
  t.equal(ran('@shop/*'), 'apps/web libs/ui');
  t.equal(ran('apps/*'), 'apps/api apps/web');
  t.equal(ran('--skip', 'api,@shop/ui'), 'apps/web');
  t.equal(ran('apps/*', '--skip', 'w*'), 'apps/api');
  t.match(repo.run('bin/ci', ['tools/*']), { status: 2, stderr: 'no app is named "tools/*"' });
  t.match(repo.run('bin/ci', ['--skip', 'apps/wbe']), { status: 2, stderr: 'Did you mean "apps/web"' });
});

t.test('apps take retries:, and defaults: gives them a bar and a timeout', async (t) => {
  const repo = puppetRepo(t, { a: { retries: 1 } });
  setStep(repo, 'a', 'test', '! mkdir "$OUTSIDE/once"').commit();
  t.match(repo.run('bin/ci'), { status: 0, stdout: '(passed on retry 1)' });
  t.strictSame(journal(repo), ['a format', 'a lint', 'a build', 'a test', 'a test']);

  repo.write({ 'a/src/main.js': 'run(2);\n' });
  const withDefaults = (entry, defaults) => matrix(setManifest(repo, { a: entry }, { defaults }).run('bin/ci')).a;
  t.equal(withDefaults({ coverage: undefined }, { coverage: 'off' }), 'PASS');
  t.equal(withDefaults({ coverage: undefined }, { coverage: 50 }), 'FAIL coverage');
  t.equal(withDefaults({ coverage: 0 }, { coverage: 50 }), 'PASS');
  setStep(repo, 'a', 'format', 'sleep 600');
  t.equal(withDefaults({}, { timeout: 1 }), 'FAIL format timed out');
});

t.test(
  'in a large app, a quick formatter that rewrites a file leaves later steps to judge the new content',
  async (t) => {
    const files = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`a/src/${at}.js`, '']));
    const repo = puppetRepo(t, { a: {} }, { files });
    setStep(repo, 'a', 'format', '! grep -q messy src/0.js || echo BREAK_test >src/0.js').commit();
    t.match(matrix(repo.write({ 'a/src/0.js': 'messy' }).run('bin/ci')), { a: 'FAIL test' });
    t.strictSame(tested(repo), ['a']);
    t.match(matrix(repo.write({ 'a/src/0.js': 'messy' }).commit().run('bin/ci', ['--all'])), { a: 'FAIL test' });
  },
);
