import { readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import t from 'tap';
import { hookedRepo, puppetRepo, setStep } from '../support/puppets.js';

const install = (repo, ...more) => repo.generate(['--yes', '--no-install', '--no-new-tools', '--git-hooks', ...more]);
const hooksOf = (repo) => readdirSync(repo.path('.git/hooks')).filter((name) => !name.endsWith('.sample'));

t.test('three hooks, the same on a second run, undone by --remove', async (t) => {
  const repo = hookedRepo(t);
  t.strictSame(hooksOf(repo), ['pre-commit', 'pre-merge-commit', 'pre-push']);
  repo.env.PATH += ':/another/shell';
  t.match(install(repo).stdout, /identical +pre-commit/);
  t.equal(repo.generate(['--remove', '--yes']).status, 0);
  t.strictSame(hooksOf(repo), []);
});

t.test("someone else's hook stays, and the line that we print works in it", async (t) => {
  const repo = puppetRepo(t);
  const theirs = '#!/bin/sh\necho theirs ran\n';
  repo.write({ '.git/hooks/pre-commit': theirs });
  const [, line] = /conflict .*pre-commit.*--force: (.*)/.exec(install(repo).stdout);
  t.equal(repo.read('.git/hooks/pre-commit'), theirs);
  repo.write({ '.git/hooks/pre-commit': `${theirs}${line}\n`, 'a/src/main.js': 'BREAK_lint\n' });
  t.match(repo.run('git', ['commit', '-am', 'Bad']), { status: 1, stderr: /theirs ran[\s\S]*FAIL {2}a/ });
  t.match(repo.generate(['--remove', '--yes']).stdout, /keep .*pre-commit.*Take out: bin\/_dispatch hook pre-commit/);
  t.strictSame(hooksOf(repo), ['pre-commit']);
});

t.test("--force keeps a backup, and --remove puts the repo's hook and scripts back", async (t) => {
  const theirs = '#!/bin/sh\necho theirs\n';
  const repo = puppetRepo(t).write({ '.git/hooks/pre-push': theirs, 'bin/test': theirs });
  repo.remove('bin/lint');
  symlinkSync('test', repo.path('bin/lint'));
  install(repo, '--force');
  const backup = hooksOf(repo).find((name) => name.endsWith('.backup'));
  t.equal(repo.read(`.git/hooks/${backup}`), theirs);
  t.match([repo.read('.git/hooks/pre-push'), repo.read('bin/test')], ['hook pre-push', '_dispatch']);

  t.equal(repo.generate(['--remove', '--yes']).status, 0);
  t.strictSame(hooksOf(repo), ['pre-push']);
  for (const path of ['.git/hooks/pre-push', 'bin/test', 'bin/lint']) t.equal(repo.run(path).stdout, 'theirs\n', path);
  t.equal(readlinkSync(repo.path('bin/lint')), 'test');
  t.match(repo.generate(['--remove', '--yes']).stdout, 'Nothing to remove');
});

t.test('a core.hooksPath that other repos share is left alone', async (t) => {
  const repo = puppetRepo(t);
  repo.git('config', '--file', repo.env.GIT_CONFIG_GLOBAL, 'core.hooksPath', `${repo.outside}/hooks`);
  t.match(install(repo).stdout, /pre-commit is run by a core.hooksPath.*: bin\/_dispatch hook pre-commit/);
  t.strictSame(hooksOf(repo), []);
  t.notOk(repo.has(`${repo.outside}/hooks`));
});

for (const [name, arrange] of Object.entries({
  'our own hook': () => {},
  "someone else's hook": (repo) =>
    repo.write({ '.git/hooks/pre-commit': '#!/bin/sh\nbin/_dispatch hook pre-commit\n' }),
})) {
  t.test(`through ${name}, the project's tools beat the system's, and a shell's own beat both`, async (t) => {
    const repo = puppetRepo(t, { a: {} });
    // `id` is on every system, as an old Node or Ruby is on many.
    setStep(repo, 'a', 'test', 'id >"$OUTSIDE/id"').commit();
    for (const whose of ['project', 'shell']) repo.write({ [`../${whose}/id`]: `#!/bin/sh\necho ${whose}\n` });
    arrange(repo);
    repo.env.PATH = `${repo.outside}/project:${repo.env.PATH}`;
    install(repo);
    const linked = repo.worktree('linked');
    const git = repo.run('sh', ['-c', 'command -v git']).stdout.trim();
    for (const [checkout, first, expected] of [
      [repo, '', 'project'],
      [linked, '', 'project'],
      [repo, `${repo.outside}/shell:`, 'shell'],
    ]) {
      checkout.write({ 'a/src/main.js': `run('${checkout.root} ${expected}');\n`, '../id': '' });
      t.equal(checkout.run(git, ['commit', '-am', 'Edit'], { env: { PATH: `${first}/usr/bin:/bin` } }).status, 0);
      t.equal(repo.read('../id'), `${expected}\n`);
    }
  });
}
