import t from 'tap';
import { GENERATE, stop } from '../agents/support.js';
import { hookedRepo, puppetRepo, setManifest } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const GO_MOD = 'module example.invalid/x\n\ngo 1.21\n';
const CRATE = '[package]\nname = "x"\nversion = "0.1.0"\n';
const PROJECTS = {
  'go/go.mod': GO_MOD,
  'rust/Cargo.toml': CRATE,
  'python/pyproject.toml': '[project]\nname = "x"\n',
  'node/package.json': { name: 'x' },
  'ruby/Gemfile': 'gem "rspec"\n',
  'swift/Package.swift': '',
  'xcode/X.xcodeproj/project.pbxproj': '',
};
const REFUSAL = /svc: a new project that nothing checks\. Run npx create-snuff-bins/;
const NOTE = /note: svc is a project that nothing checks\. Run npx create-snuff-bins/;

t.test('a new project of any stack is refused, until it is listed or inert', async (t) => {
  const repo = puppetRepo(t).write(PROJECTS);
  const dirs = Object.keys(PROJECTS).map((path) => path.split('/')[0]);
  const { status, stderr } = repo.run('bin/ci');
  t.strictSame([status, /(\S+(?:, \S+)*): a new project/.exec(stderr)?.[1].split(', ').sort()], [2, dirs.toSorted()]);
  t.equal(repo.run('bin/ci', ['a']).status, 0);
  setManifest(repo, { a: {}, b: {} }, { inert: dirs.filter((dir) => dir !== 'node').map((dir) => `/${dir}/`) });
  t.match(repo.run('bin/ci').stderr, /node: a new project/);
  t.equal(repo.generate(GENERATE).status, 0);
  t.notMatch(repo.run('bin/ci', ['--skip', 'node']).output, /project/);
});

t.test('the hooks refuse whoever adds it, and tell everyone else', async (t) => {
  const repo = hookedRepo(t);
  const git = (...args) => repo.run('git', args);
  repo.addRemote();
  repo.git('push', '-q', 'origin', 'main');
  repo.git('branch', 'work');
  repo.write({ 'svc/go.mod': GO_MOD, 'a/src/main.js': 'run(2);\n' });
  t.match(stop(repo).reason, REFUSAL);
  t.equal(git('commit', '-am', 'Without it').status, 0);
  repo.git('add', '-A');
  t.match(git('commit', '-m', 'With it'), { status: 1, stderr: REFUSAL });
  repo.remove('svc');
  t.match(git('commit', '-m', 'Only staged'), { status: 1, stderr: REFUSAL });
  repo.git('commit', '-qnm', 'Unchecked');
  t.match(git('push', 'origin', 'main'), { status: 1, stderr: REFUSAL });
  repo.git('push', '-q', '--no-verify', 'origin', 'main');

  repo.git('checkout', '-qf', 'work');
  t.match(git('merge', '--no-ff', '--no-edit', 'main'), { status: 0, stderr: NOTE });
  for (let run = 0; run < 3; run++) t.match(repo.run('bin/ci'), { status: 0, stdout: NOTE });
  t.match(repo.run('bin/ci', ['--json']), { stdout: /^\{.*\}\n$/, stderr: NOTE });
  t.match(stop(repo), { reason: undefined, told: NOTE });
});

t.test('what is no app, or is checked already, is not named', async (t) => {
  const gates = [{ name: 'tool', run: 'true', cwd: 'tool' }];
  const files = { 'crates/Cargo.toml': '[workspace]\nmembers = ["*"]\n' };
  const repo = puppetRepo(t, { a: {}, crates: { stack: 'rust' } }, { files, manifest: { gates }, commit: false });
  repo.write({ 'tool/go.mod': GO_MOD }).commit();
  repo.write({
    'a/test/fixtures/x/go.mod': GO_MOD,
    'examples/x/package.json': '{ broken',
    'templates/x/Cargo.toml': CRATE,
    'crates/member/Cargo.toml': CRATE,
    'a/src/esm/package.json': { type: 'module' },
    'site/Gemfile': 'gem "jekyll"\n',
    'scratch/go.mod': GO_MOD,
    '.git/info/exclude': 'scratch/\n',
  });
  repo.git('add', '-f', 'scratch');
  const { status, output } = repo.run('bin/ci');
  t.strictSame([status, /note|project/.test(output)], [0, false]);
});

t.test('a project at the root, or within an app of its own language, gets a note', async (t) => {
  const repo = puppetRepo(t).write({ 'go.mod': GO_MOD, 'a/plugin/package.json': { name: 'plugin' } });
  const { status, stdout } = repo.run('bin/ci');
  t.equal(status, 0);
  t.match(stdout, 'note: a/plugin is checked only as a part of a.');
  t.match(stdout, 'note: go.mod is new, and no app checks it.');
  t.match(repo.write({ 'a/native/go.mod': GO_MOD, 'a/native/x.go': 'package x\n' }).run('bin/ci'), {
    status: 2,
    stderr: 'a/native: a new project',
  });
});

t.test(
  'a member that is an example is not named until an app depends on it, and counts where it is read',
  async (t) => {
    const files = {
      'package.json': { private: true, workspaces: ['a', 'examples/*'] },
      'a/package.json': { name: 'a' },
      'a/src/read.js': "readFileSync('../../examples/x/input.txt');\n",
      'examples/x/package.json': { name: 'x' },
      'examples/x/input.txt': '1',
    };
    const repo = puppetRepo(t, { a: {} }, { files });
    const first = repo.run('bin/ci', ['--all']);
    t.strictSame([first.status, /note|member/.test(first.output)], [0, false]);
    t.equal(matrix(repo.write({ 'examples/x/input.txt': '2' }).run('bin/ci')).a, 'PASS');
    repo.write({ 'a/package.json': { name: 'a', dependencies: { x: '*' } } });
    t.match(repo.run('bin/ci').stdout, 'note: examples/x is a project that nothing checks');
  },
);
