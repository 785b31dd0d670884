import t from 'tap';
import { hookedRepo, journal, puppetRepo, setManifest, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const broken = (...steps) => ({ 'a/src/main.js': `run("${steps.map((step) => `BREAK_${step}`)}");\n` });

t.test('a step that may fail is shown, holds nothing back, and has no pass', async (t) => {
  const apps = (allowFail) => ({ a: { allowFail }, b: { needs: ['a'] } });
  const repo = puppetRepo(t, apps(['lint', 'build'])).write(broken('lint', 'build'));
  const result = repo.run('bin/ci');
  t.match(result, { status: 0, stdout: /WARN a: lint exited 1.*\n.*BREAK_lint/ });
  t.has(matrix(result), { a: 'WARN lint', b: 'PASS' });
  t.ok(journal(repo).includes('a test'));
  t.match(JSON.parse(repo.run('bin/ci', ['--json']).stdout), { ok: true, gates: [{}, { ok: false, allowFail: true }] });
  t.strictSame(journal(repo), ['a lint', 'a build'], 'only the failed steps run again');
  t.match(setManifest(repo, apps(false)).run('bin/ci'), { status: 1, stdout: /FAIL {2}a +lint/ });

  setManifest(repo, apps('lint')).write(broken('lint', 'test'));
  t.match(repo.run('bin/changed'), { status: 1, stdout: /FAIL {2}a +test/ }, 'another step is still red');
  t.equal(setManifest(repo, apps(true)).run('bin/ci').status, 0);
  t.equal(setStep(repo, 'a', 'dependencies', 'exit 1').run('bin/dependencies').status, 1, 'and so is the install');
  t.match(setManifest(repo, apps(['lnit'])).run('bin/ci'), { status: 2, stderr: /snuff\.yaml:\d+.*lint/ });
});

t.test('the bar is not applied after failed tests, and may itself be allowed to fail', async (t) => {
  const repo = puppetRepo(t, { a: { coverage: 100, allowFail: ['test'] } });
  t.has(matrix(repo.write(broken('test')).run('bin/ci')), { a: 'WARN test' });
  t.has(matrix(repo.write(broken()).run('bin/ci')), { a: 'FAIL coverage' });
  setManifest(repo, { a: { coverage: 100, allowFail: ['coverage'] } });
  t.has(matrix(repo.run('bin/ci')), { a: 'WARN coverage' });
});

t.test('a commit goes through, unless it is rewritten or passes only in this checkout', async (t) => {
  const repo = hookedRepo(t, { a: { allowFail: ['lint'] } }, { files: { '.gitignore': 'local.js\n' } });
  const commit = (files) => {
    repo.write(files).git('add', '-A');
    return repo.run('git', ['commit', '-m', 'Change']);
  };
  setStep(repo, 'a', 'format', 'if [ -s messy.txt ]; then : >messy.txt; fi');
  setStep(repo, 'a', 'test', '! grep -q import src/main.js || node src/main.js');
  t.match(commit(broken('lint')), { status: 0, output: /WARN/ });
  t.match(commit({ 'a/messy.txt': 'x' }), { status: 1, output: /rewritten/ });
  const local = { 'a/src/main.js': "import('./local.js'); // BREAK_lint\n", 'a/src/local.js': '' };
  t.match(commit(local), { status: 1, output: /FAIL {2}a +test/ });
});
