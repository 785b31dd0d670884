import t from 'tap';
import { parse } from 'yaml';
import { makeRepo, matrix } from '../support/repo.js';
import { app, report, WRITE } from './projects.js';

const manifestOf = (repo) => parse(repo.read('snuff.yaml'));

function python(dir, sources, settings = '') {
  const names = Array.from({ length: sources }, (_, index) => `part${index}`);
  return Object.fromEntries([
    [`${dir}/pyproject.toml`, `[project]\nname = "${dir}"\nversion = "1"\n${settings}`],
    ...names.map((name) => [`${dir}/${name}.py`, 'def answer():\n    return 1\n']),
  ]);
}

t.test('the coverage bar follows the code that exists, until --coverage says otherwise', async (t) => {
  const repo = makeRepo(t, {
    ...python('empty', 0),
    ...python('old', 2, '[tool.coverage.report]\nfail_under = 100\n'),
    ...python('strict', 2, '[tool.coverage]\nrun.branch = true\nreport.fail_under = 100\n'),
    ...app('browser', { scripts: { test: 'playwright test' } }),
    'crate/Cargo.toml': '[package]\nname = "a"\nversion = "1.0.0"\n',
  });
  const barsAfter = (...args) => {
    repo.generate(['--yes', '--no-install', ...args]);
    return Object.fromEntries(Object.entries(manifestOf(repo).apps).map(([dir, { coverage }]) => [dir, coverage]));
  };
  const fixed = { browser: 'off', crate: undefined };
  t.strictSame(barsAfter(), { ...fixed, empty: 100, old: 'added-lines', strict: 100 });
  t.match(repo.read('snuff.yaml'), /coverage: added-lines # new code needs tests/);
  t.strictSame(barsAfter('--coverage', '80'), { ...fixed, empty: 80, old: 80, strict: 80 });
  t.notMatch(repo.read('snuff.yaml'), /new code needs/, 'the old reason goes with the old bar');
  t.strictSame(barsAfter(), { ...fixed, empty: 80, old: 80, strict: 80 }, 'a re-run keeps it');
  t.match(barsAfter('--coverage', 'added-lines'), { empty: 'added-lines' });
});

t.test('before the first commit, the plan warns that the bar applies to everything', async (t) => {
  const repo = makeRepo(t, python('api', 1));
  t.match(report(repo, ['--dry-run']).notes, [/Until the first commit/]);
  t.strictSame(report(repo.commit(), ['--dry-run']).notes, []);
});

t.test('manual gates get names of their own, and bin/ci leaves them out', async (t) => {
  const browserTests = (dir) => app(dir, { scripts: { e2e: 'playwright test' } });
  const repo = makeRepo(t, { ...browserTests('a/web'), ...browserTests('b/web') });
  repo.generate(WRITE);
  repo.write(browserTests('c/web')).generate(WRITE);
  t.strictSame(
    manifestOf(repo).gates.map(({ name, cwd, manual }) => [name, cwd, manual]),
    [
      ['web-e2e', 'a/web', true],
      ['web-e2e-2', 'b/web', true],
      ['web-e2e-3', 'c/web', true],
    ],
  );
  const { status, output } = repo.commit().run('bin/ci');
  t.equal(status, 0, 'playwright is not installed, and is not run', { output });
});

t.test('an import that leaves a nested app counts, and is not written to the manifest', async (t) => {
  const repo = makeRepo(t, {
    ...app('.'),
    ...app('tool'),
    'tool/index.js': "require('../[lib]/a.js');\n",
    '[lib]/a.js': '',
  });
  repo.generate([...WRITE, '--coverage=off']);
  t.equal(manifestOf(repo).apps.tool.inputs, undefined);
  t.equal(report(repo, ['--check']).status, 0);

  t.equal(repo.run('bin/ci').status, 0);
  repo.commit().write({ '[lib]/a.js': "throw new Error('broken');\n" });
  t.equal(matrix(repo.run('bin/ci')).tool, 'FAIL test');
});

t.test('under defaults.coverage, a new app gets a bar only if it cannot be measured or one is asked for', async (t) => {
  const repo = makeRepo(t, {
    ...python('few', 4),
    ...app('browser', { scripts: { test: 'playwright test' } }),
    'snuff.yaml': 'defaults:\n  coverage: 80\n',
  });
  repo.generate();
  t.strictSame(manifestOf(repo).apps.few, { stack: 'python' });
  t.equal(manifestOf(repo).apps.browser.coverage, 'off');
  repo.generate(['--yes', '--no-install', '--coverage', '90']);
  t.equal(manifestOf(repo).apps.few.coverage, 90);
});
