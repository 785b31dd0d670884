import t from 'tap';
import { hookedRepo, setManifest, setStep, tested } from '../support/puppets.js';

const push = (repo, ...args) => repo.run('git', ['push', 'origin', ...args]);

function commitUnchecked(repo, files) {
  repo.write(files).git('add', '-A');
  repo.git('commit', '-qnm', 'Unchecked');
}

t.test('a push is judged on the refs that git names', async (t) => {
  const repo = hookedRepo(t);
  repo.addRemote();
  t.equal(push(repo, 'main').status, 0);
  t.strictSame(tested(repo), ['a', 'b'], 'the first push checks every app');

  repo.git('switch', '-qc', 'broken');
  commitUnchecked(repo, { 'b/src/main.js': 'BREAK_test\n' });
  repo.git('switch', '-qc', 'sound', 'main');
  commitUnchecked(repo, { 'a/src/main.js': 'run(2);\n' });
  repo.git('switch', '-q', 'main');
  t.match(push(repo, 'broken'), { status: 1, output: /FAIL {2}b {2}test/ });
  repo.git('tag', '-am', 'Tag', 'v1', 'broken');
  t.equal(push(repo, 'v1').status, 1);
  t.match(push(repo, 'sound', 'broken'), { status: 1, output: /refs\/heads\/sound\nPASS {2}a/ });
  t.equal(repo.git('ls-remote', '--heads', '--tags', 'origin').split('\n').length, 1);

  tested(repo);
  repo.write({ 'a/src/main.js': 'BREAK_test\n' });
  t.equal(push(repo, 'sound').status, 0, 'the working tree does not matter');
  t.equal(push(repo, ':sound').status, 0);
  t.equal(push(repo, 'main').status, 0);
  t.strictSame(tested(repo), []);

  repo.git('push', '-q', '--no-verify', 'origin', 'broken');
  t.equal(push(repo, 'broken:main').status, 1, 'being on another branch of the remote is no pass');
});

t.test('the coverage bar holds for everything since the fork point', async (t) => {
  const repo = hookedRepo(t, { a: {} });
  setStep(repo, 'a', 'test', 'printf "SF:src/main.js\\nDA:1,0\\nend_of_record\\n" >"$SNUFF_COVERAGE"');
  commitUnchecked(setManifest(repo, { a: { coverage: 100 } }), {});
  repo.addRemote();
  t.equal(push(repo, 'main').status, 0, 'old code is not held to it');
  commitUnchecked(repo, { 'a/src/main.js': 'run(2);\n' });
  commitUnchecked(repo, { 'a/notes.txt': '' });
  t.equal(repo.run('bin/ci').status, 0);
  t.match(push(repo, 'main'), {
    status: 1,
    output: /FAIL {2}a {2}coverage[\s\S]*a\/src\/main\.js.*uncovered lines: 1/,
  });
});
