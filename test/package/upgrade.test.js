import { readFileSync } from 'node:fs';
import t from 'tap';
import { ask, records } from '../support/policy.js';
import { journal } from '../support/puppets.js';
import { makeRepo, matrix } from '../support/repo.js';

// What 0.1.0 (commit 494ef83) wrote, with two steps edited, a policy and a receipt. Its runtime is left out.
const RELEASED = JSON.parse(readFileSync(new URL('../fixtures/release-0.1.0.json', import.meta.url), 'utf8'));
const EDITED = ['app/bin/test', 'lib/bin/build'];

t.test('a repo that 0.1.0 generated upgrades, and keeps its edits, its hooks and its receipts', async (t) => {
  const repo = makeRepo(t, RELEASED);
  repo.env.JOURNAL = `${repo.outside}/journal`;
  repo.git('add', '-A');
  repo.git('commit', '-qnm', 'Start');
  const events = records(repo);
  t.equal(repo.generate(['--check']).status, 1);
  t.equal(repo.generate().status, 0);
  t.equal(repo.generate(['--check']).status, 0);
  for (const path of [...EDITED, 'snuff.yaml']) t.equal(repo.read(path), RELEASED[path], `${path} stays`);
  t.not(repo.read('app/bin/lint'), RELEASED['app/bin/lint'], 'an unedited step is replaced');

  t.match(ask(repo, 'can', 'merge', '--rev', 'HEAD'), { allowed: true }, 'the receipt holds for its content');
  t.match(ask(repo, 'can', 'merge'), { allowed: false }, 'and for no other');
  t.strictSame(records(repo).slice(0, events.length), events);

  t.match(matrix(repo.run('bin/ci')), { lib: 'PASS', app: 'PASS', docs: 'PASS' });
  t.strictSame(journal(repo), ['lib build, edited', 'app test, edited']);
  t.match(ask(repo, 'can', 'push'), { allowed: true });
  repo.commit('Upgrade').write({ 'app/src/index.js': "export * from 'lib';\n" });
  t.equal(repo.run('bin/changed').status, 0);
  t.strictSame(journal(repo), ['app test, edited']);
  repo.write({ 'lib/src/index.js': 'export const price = 2;\n' });
  t.match(repo.run('git', ['commit', '-am', 'Break']), { status: 1, stderr: /FAIL {2}app +test/ });
});

t.test('commands and globs that 0.1.0 took without quotes get them, and mean the same', async (t) => {
  const gates = `  # Ours.
  - name: no-todo
    run: ! grep -r TODO app/src # a comment
    paths: [*.md, app/{src,test}/**, !app/test/old/**]
  - name: label
    when: [ -f package.json ]
    run: echo "step #1" status: done | grep -q '#1 status: done'
    paths:
      - **/*.js
  - name: block
    run: |
      test 'run: ! a' = \\
      "run: ! a"
`;
  for (const ending of ['\n', '\r\n']) {
    const repo = makeRepo(t, { ...RELEASED, 'snuff.yaml': (RELEASED['snuff.yaml'] + gates).replaceAll('\n', ending) });
    t.match(repo.generate(), { status: 0, stdout: /snuff\.yaml +puts quotes/ });
    t.match(
      repo.read('snuff.yaml'),
      `# Ours.${ending}  - name: no-todo${ending}    run: "! grep -r TODO app/src" # a comment`,
    );
    const run = () => matrix(repo.run('bin/ci', ['no-todo', 'label', 'block']));
    t.match(run(), { 'no-todo': 'PASS', label: 'PASS', block: 'PASS' });
    repo.write({ 'app/src/later.txt': 'TODO' });
    t.match(run(), { 'no-todo': 'FAIL exit 1', label: 'SKIP unchanged' });
    t.equal(repo.generate(['--check']).status, 0);
  }
});
