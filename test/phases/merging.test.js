import t from 'tap';
import { journal, puppetRepo, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';

const OPERATIONS = {
  merge: ['merge', 'other'],
  squash: ['merge', '--squash', 'other'],
  'cherry-pick': ['cherry-pick', 'other'],
  rebase: ['rebase', 'main', 'other'],
};

/** Two branches that both write `path`, after `start`. The other one also brings in `files`. */
function diverged(t, path, { files = {}, start = '', entry = {} } = {}) {
  const repo = puppetRepo(t, { a: entry }, { files: { [path]: start } });
  setStep(repo, 'a', 'test', ': >"${SNUFF_COVERAGE:-/dev/null}"').commit();
  repo.git('checkout', '-q', '-b', 'other');
  repo.write({ ...files, [path]: `${start}Theirs\n` }).commit();
  repo.git('checkout', '-q', 'main');
  return repo.write({ [path]: `${start}Ours\n` }).commit();
}

t.test('no step runs while a file has conflict markers, and it is named', async (t) => {
  const path = 'a/notes é.md';
  const repo = diverged(t, path);
  repo.run('git', OPERATIONS.merge);
  const named = /conflict markers[\s\S]*a\/notes é\.md/;
  for (const command of ['bin/changed', 'bin/ci', 'bin/format', 'bin/lint', 'a/bin/ci']) {
    t.match(repo.run(command), { status: 1, output: named }, command);
  }
  const edit = JSON.stringify({ tool_name: 'Edit', tool_input: { file_path: repo.path(path) } });
  t.match(repo.run('bin/snuff', ['hook', 'edit'], { input: edit }).output, named, 'after an edit');
  t.match(repo.run('bin/snuff', ['hook', 'stop'], { input: '{}' }).output, named, 'at the end of a turn');
  repo.git('add', '-A');
  t.match(repo.run('bin/changed'), { status: 1, output: named }, 'staging it resolves nothing');
  t.match(repo.run('bin/snuff', ['hook', 'pre-commit']), { status: 1, output: named }, 'in a commit');
  t.strictSame(journal(repo), []);
  t.equal(repo.run('bin/dependencies').status, 0, 'an install may be what resolves it');
});

t.test('markers outside every app, or from a stash, count too', async (t) => {
  const repo = diverged(t, 'README.md');
  t.equal(repo.run('bin/ci', ['--all']).status, 0);
  repo.run('git', OPERATIONS.merge);
  t.match(repo.run('bin/ci'), { status: 1, output: /conflict markers.*\n {2}README\.md/ });
  t.equal(repo.run('bin/ci', ['a']).status, 0, 'an app that is named, and does not read the file');
  repo.git('merge', '--abort');
  repo.write({ 'README.md': 'Stashed\n' }).git('stash');
  repo.write({ 'README.md': 'Committed\n' }).commit().run('git', ['stash', 'pop']);
  t.match(repo.run('bin/changed'), { status: 1, output: /conflict markers/ });
});

t.test('a file that is resolved and not yet staged is checked, even if it is about markers', async (t) => {
  const start = '<<<<<<< HEAD\n=======\n>>>>>>> topic\n';
  const repo = diverged(t, 'a/git.md', { start });
  repo.run('git', OPERATIONS.merge);
  t.equal(repo.run('bin/changed').status, 1);
  t.equal(repo.write({ 'a/git.md': `${start}Both\n` }).run('bin/changed').status, 0);
  t.strictSame(journal(repo), ['a format ./git.md', 'a lint ./git.md']);
});

t.test('markers that git has forgotten are refused too', async (t) => {
  const repo = diverged(t, 'a/notes.md');
  repo.write({ 'a/notes.md': 'Stashed\n' }).git('stash');
  repo.write({ 'a/notes.md': 'Committed\n' }).commit().run('git', ['stash', 'pop']);
  repo.git('reset');
  const refused = { status: 1, output: /conflict markers[\s\S]*notes\.md[\s\S]*\.gitattributes/ };
  for (const command of ['bin/changed', 'bin/ci', 'bin/format']) t.match(repo.run(command), refused, command);
  repo.git('add', '-A');
  t.match(repo.run('bin/snuff', ['hook', 'pre-commit']), refused, 'in a commit');
  t.strictSame(journal(repo), []);
  t.equal(repo.run('bin/test').status, 0, 'tests rewrite nothing');
});

t.test('markers that are meant do not stand in the way', async (t) => {
  const hunk = '<<<<<<< HEAD\r\nOurs\r\n=======\r\nTheirs\r\n>>>>>>> topic\r\n';
  const repo = diverged(t, 'a/notes.md');
  const statusWith = (files) => repo.write(files).run('bin/changed').status;
  t.equal(statusWith({ 'a/git.md': hunk }), 0, 'a new file');
  repo.commit();
  t.equal(statusWith({ 'a/git.md': `Title\n=======\n${hunk}` }), 0, 'an edit beside them');
  t.equal(statusWith({ 'a/git.md': hunk + hunk }), 1, 'one more could be a conflict');
  t.equal(statusWith({ '.gitattributes': 'a/git.md conflict-marker-size=32\n' }), 0, 'until the advice is taken');
  t.equal(statusWith({ 'a/moved.md': hunk.replace('HEAD', 'HEAD:a/old.md') }), 1, 'a conflict in a renamed file');
});

for (const [name, args] of Object.entries(OPERATIONS)) {
  t.test(`what a ${name} brings in is tested, and not held to the bar`, async (t) => {
    const files = { 'a/src/theirs.js': 'run();\n', 'a/test/main.test.js': '' };
    const repo = diverged(t, 'a/notes.md', { files, entry: { coverage: 100 } });
    t.not(repo.run('git', args).status, 0);
    repo.write({ 'a/notes.md': 'Both\n' });
    t.match(repo.run('bin/changed'), { status: 0 });
    t.equal(journal(repo).at(-1), 'a test');
    t.match(repo.run('bin/ci'), { status: 0 });
    const result = repo.write({ 'a/src/mine.js': 'run();\n' }).run('bin/ci');
    t.match(matrix(result), { a: 'FAIL coverage' }, 'a source that is written meanwhile is');
    t.notMatch(result.stdout, 'theirs.js');
  });
}
