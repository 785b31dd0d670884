import t from 'tap';
import { hookedRepo } from '../support/puppets.js';

/** The sources are committed; snuff.yaml and the scripts are not yet staged. */
function justGenerated(t) {
  const repo = hookedRepo(t, { a: {} }, { commit: false });
  repo.git('add', 'a/src', 'a/package.json');
  repo.git('commit', '-qnm', 'Before the scripts');
  return repo;
}

t.test('git commit -a is checked before snuff.yaml is staged', async (t) => {
  const repo = justGenerated(t).write({ 'a/src/main.js': 'BREAK_test\n' });
  t.match(repo.run('git', ['commit', '-am', 'Bad']), { status: 1, output: /FAIL {2}a +test/ });
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  t.match(repo.run('git', ['commit', '-am', 'Good']), { status: 0, output: /PASS {2}a/ });
  t.match(repo.git('status', '--short'), '?? snuff.yaml');
});

t.test('a staged break does not pass on a mended working tree', async (t) => {
  const repo = justGenerated(t);
  repo.write({ 'a/src/main.js': 'BREAK_test\n' }).git('add', 'a/src');
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  t.match(repo.run('git', ['commit', '-m', 'Bad']), {
    status: 1,
    output: /main.js is partly staged.*Stage snuff.yaml/,
  });
});
