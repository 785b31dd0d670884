import t from 'tap';
import { hookedRepo, journal, puppetRepo } from '../support/puppets.js';

const LINT = `#!/bin/sh
. "$(dirname "$0")/../../bin/_lib/step.sh"
echo 'a lint' >>"$JOURNAL"
each_changed_file '*.js' sh -c '! grep -H BAD "$@"' - -- "$@"
`;
const files = { 'a/src/old.js': 'BAD();\n' };
const withLint = (repo) => {
  repo.write({ 'a/bin/lint': LINT }).git('commit', '-qam', 'Lint what changes', '--no-verify');
  return repo;
};
const lintRan = (repo) => journal(repo).includes('a lint');

t.test('a step judges only the files that changed, and no pass hides one', async (t) => {
  const repo = withLint(puppetRepo(t, { a: {} }, { files }));
  const verdicts = () => ['bin/ci', 'bin/changed', 'a/bin/lint'].map((command) => repo.run(command).status);
  t.equal(repo.run('bin/ci', ['--force']).status, 0, 'old code is green');
  t.equal(repo.run('bin/lint', ['a/src/old.js']).status, 1, 'unless it is named');

  repo.remove('a/src/old.js').write({ 'a/src/moved.js': 'BAD();\n', 'a/src/main.js': 'run(2);\n' });
  t.strictSame(verdicts(), [0, 0, 0], 'a move is no change');
  journal(repo);
  t.equal(repo.commit().run('bin/ci', ['--all']).status, 0);
  t.notOk(lintRan(repo), 'a commit keeps the pass');

  repo.write({ 'a/src/main.js': 'BAD(3);\n' });
  t.strictSame(verdicts(), [1, 1, 1]);
  t.equal(repo.commit().run('bin/ci', ['--all']).status, 0, 'once committed, it is old code');
  t.match(repo.run('bin/ci', ['--since', 'HEAD~']), { status: 1, output: /main\.js:BAD/ });
  t.equal(repo.run('bin/ci', ['--all']).status, 0);
  repo.git('reset', '-q', 'HEAD~');
  t.strictSame(verdicts(), [1, 1, 1], 'the same content, which is a change again');
});

t.test('the hooks judge what the commit or the push changes', async (t) => {
  const repo = withLint(hookedRepo(t, { a: {} }, { files }));
  repo.addRemote();
  repo.git('push', '-q', '--no-verify', 'origin', 'main');
  repo.write({ 'a/src/main.js': 'run(2);\n', 'a/src/draft.js': 'BAD(2);\n' }).git('add', 'a/src/main.js');
  t.equal(repo.run('git', ['commit', '-m', 'Part']).status, 0, 'a partial commit');
  repo.write({ 'a/src/main.js': 'run(3);\n' }).git('add', 'a/src/draft.js');
  t.match(repo.run('git', ['commit', '-m', 'Draft']), { status: 1, output: /draft\.js:BAD/ });

  repo.git('commit', '-qam', 'Draft', '--no-verify');
  t.equal(repo.run('bin/ci', ['--all']).status, 0);
  t.match(repo.run('git', ['push', 'origin', 'main']), { status: 1, output: /draft\.js:BAD/ });
});
