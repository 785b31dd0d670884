import { readdirSync } from 'node:fs';
import t from 'tap';
import { hookedRepo, puppetRepo } from '../support/puppets.js';

const install = (repo, ...more) => repo.generate(['--yes', '--no-install', '--no-new-tools', '--git-hooks', ...more]);
const hooksOf = (repo) => readdirSync(repo.path('.git/hooks')).filter((name) => !name.endsWith('.sample'));

t.test('three hooks, the same on a second run, undone by --remove', async (t) => {
  const repo = hookedRepo(t);
  t.same(hooksOf(repo), ['pre-commit', 'pre-merge-commit', 'pre-push']);
  repo.env.PATH += ':/another/shell';
  t.match(install(repo).stdout, /identical +pre-commit/);
  t.equal(repo.generate(['--remove', '--yes']).status, 0);
  t.same(hooksOf(repo), []);
});

t.test("someone else's hook stays, and the line that we print works in it", async (t) => {
  const repo = puppetRepo(t);
  const theirs = '#!/bin/sh\necho theirs ran\n';
  repo.write({ '.git/hooks/pre-commit': theirs });
  const [, line] = /conflict .*pre-commit.*--force: (.*)/.exec(install(repo).stdout);
  t.equal(repo.read('.git/hooks/pre-commit'), theirs);
  repo.write({ '.git/hooks/pre-commit': `${theirs}${line}\n`, 'a/src/main.js': 'BREAK_lint\n' });
  t.match(repo.run('git', ['commit', '-am', 'Bad']), { status: 1, stderr: /theirs ran[\s\S]*FAIL {2}a/ });
  t.match(repo.generate(['--remove', '--yes']).stdout, /keep .*pre-commit/);
  t.same(hooksOf(repo), ['pre-commit']);
});

t.test('--force keeps a backup', async (t) => {
  const repo = puppetRepo(t).write({ '.git/hooks/pre-push': '#!/bin/sh\necho theirs\n' });
  install(repo, '--force');
  const backup = hooksOf(repo).find((name) => name.endsWith('.backup'));
  t.match(repo.read(`.git/hooks/${backup}`), 'echo theirs');
  t.match(repo.read('.git/hooks/pre-push'), 'hook pre-push');
});

for (const [manager, arrange] of Object.entries({
  husky: (repo) => repo.write({ '.husky/pre-commit': 'npm test\n' }).git('config', 'core.hooksPath', '.husky/_'),
  lefthook: (repo) => repo.write({ 'lefthook.yml': '{}\n' }),
  'core.hooksPath': (repo) => repo.git('config', '--global', 'core.hooksPath', `${repo.outside}/hooks`),
})) {
  t.test(`${manager} is left alone`, async (t) => {
    const repo = puppetRepo(t);
    arrange(repo);
    t.match(install(repo).stdout, new RegExp(`pre-commit is run by .*${manager}.*: bin/_dispatch hook pre-commit`));
    t.same(hooksOf(repo), []);
    t.notOk(repo.has('.husky/_') || repo.has(`${repo.outside}/hooks`));
  });
}
