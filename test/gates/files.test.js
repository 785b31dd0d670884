import { symlinkSync, writeFileSync } from 'node:fs';
import t from 'tap';
import { hookedRepo, journal, puppetRepo } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { gateRepo, verdicts } from './support.js';

const NOTE = `printf '%s\\n' {files} >>"$JOURNAL"`;
const SYNTAX = { name: 'shell', paths: ['**/*.sh'], run: `${NOTE}; for f in {files}; do sh -n "$f" || exit; done` };
const BROKEN = 'if then\n';
const given = (repo) => journal(repo).filter((line) => line.endsWith('.sh'));

t.test('{files} names the changed files among the paths, from the cwd, whatever they are called', async (t) => {
  const run = `echo "\${files-none}"; test -z "$(cat {files})"; printf '%s\\0' "{files}" >"$OUTSIDE/names"`;
  const old = { 'docs/old.md': '', 'docs/gone.md': '' };
  const repo = gateRepo(t, [{ name: 'it', cwd: 'docs', paths: ['**/*.md'], run }], old);
  t.strictSame(verdicts(repo), { it: 'skip no changes' });

  const names = ['$(touch x).md', '-rf.md', 'a b.md', `it's "so".md`, 'line\nbreak.md', 'é.md'];
  repo.write({
    ...Object.fromEntries(names.map((name) => [`docs/${name}`, ''])),
    'top.md': '',
    'docs/next.md/a.txt': '',
  });
  symlinkSync('old.md', repo.remove('docs/gone.md').path('docs/link.md'));
  t.strictSame(verdicts(repo), { it: 'pass' });
  const passed = () => repo.read(`${repo.outside}/names`).split('\0').slice(0, -1);
  t.strictSame(passed(), [...names.with(1, './-rf.md'), '../top.md']);
  t.equal(repo.snuff(['--show', 'it']).stdout.trim(), 'none');
  repo.commit().snuff(['--force']);
  t.ok(passed().includes('old.md'), '--force names them all');
});

t.test('a name that is not UTF-8', { skip: process.platform === 'darwin' && 'APFS refuses it' }, async (t) => {
  const repo = gateRepo(t, [{ name: 'it', run: 'grep -q found {files}' }]);
  writeFileSync(Buffer.from(`${repo.root}/caf\xe9`, 'latin1'), 'found');
  t.strictSame(verdicts(repo), { it: 'pass' });
});

t.test('more files than one command line holds', async (t) => {
  const repo = gateRepo(t, [{ name: 'it', run: `set -e\n${NOTE}\n! grep -q BAD {files} || (exit 3)\ntrue` }]);
  const names = Array.from({ length: 700 }, (_, index) => `${'n'.repeat(200)}${index}`);
  repo.write(Object.fromEntries(names.map((name, index) => [name, index === 0 ? 'BAD' : ''])));
  t.strictSame(verdicts(repo), { it: 'fail exit 3' }, 'a later batch does not hide a failure');
  t.strictSame(journal(repo), names.sort());
});

t.test('fix: takes the files too, and a misplaced {files} is refused', async (t) => {
  const fix = 'for f in {files}; do echo good >"$f"; done';
  const repo = gateRepo(t, [{ name: 'it', run: '! grep bad {files}', fix }], { old: 'bad' }).write({ new: 'bad' });
  t.strictSame([verdicts(repo, ['--fix']), repo.read('new'), repo.read('old')], [{ it: 'pass' }, 'good\n', 'bad']);
  const errorOf = (gate) => repo.write({ 'snuff.yaml': { gates: [{ name: 'it', ...gate }] } }).snuff().stderr;
  for (const run of [`sh -c 'lint {files} -q'`, 'lint --only={files}', 'sh -c "lint {files}"']) {
    t.match(errorOf({ run }), /snuff\.yaml:\d+:\d+: .*\{files\} must be a word of its own/, run);
  }
  t.match(errorOf({ run: 'true', fix }), 'fix: has {files}, but run: has not');
  t.notMatch(errorOf({ run: "# it's about {files}\nls {files}" }), 'must be');
});

t.test('each command has its own idea of changed, outside every app too', async (t) => {
  const manifest = { gates: [SYNTAX], inert: ['tools/'] };
  const repo = hookedRepo(t, { a: {} }, { manifest, files: { 'tools/old.sh': BROKEN } });
  repo.addRemote();
  repo.git('push', '-q', '--no-verify', 'origin', 'main');
  repo.git('checkout', '-qb', 'work');
  const git = (...args) => repo.run('git', args);
  t.match(matrix(repo.run('bin/ci', ['--all'])), { shell: 'SKIP no changes' }, 'an old fault is not ours');

  repo.write({ 'tools/one.sh': BROKEN }).git('add', '-A');
  repo.write({ 'tools/one.sh': 'true\n' });
  t.match(matrix(repo.run('bin/ci')), { shell: 'PASS' });
  t.match(git('commit', '-m', 'x'), { status: 1, output: /FAIL shell/ }, 'the staged content is what counts');
  repo.git('commit', '--no-verify', '-m', 'Broken');
  repo.git('checkout', '.');
  journal(repo);

  repo.write({ 'tools/two.sh': 'true\n' });
  t.match(matrix(repo.run('bin/changed')), { shell: 'PASS' });
  repo.commit();
  t.strictSame(given(repo), ['tools/two.sh'], "the commit takes bin/changed's pass");
  t.match(git('push', 'origin', 'work'), { status: 1, output: /FAIL shell/ }, '--no-verify is caught');
  t.match(matrix(repo.run('bin/ci')), { shell: /^FAIL/ });
  t.match(matrix(repo.run('bin/ci', ['--since', 'HEAD~1'])), { shell: 'PASS' });
  t.match(repo.run('bin/snuff', ['hook', 'stop'], { input: '{}' }).output, 'shell: run exited');

  journal(repo);
  repo.write({ 'tools/one.sh': 'true\n' }).run('bin/ci');
  repo.commit().git('push', '-q', 'origin', 'work');
  t.strictSame(given(repo), ['tools/one.sh', 'tools/two.sh'], 'one run serves bin/ci, the commit and the push');
  repo.write({ '.shellcheckrc': '' });
  t.match(matrix(repo.run('bin/ci')), { shell: 'PASS' }, "a tool's settings count");

  repo.remove('.shellcheckrc').git('checkout', '-q', 'main');
  repo.write({ 'tools/theirs.sh': BROKEN }).git('add', '-A');
  repo.git('commit', '--no-verify', '-m', 'Theirs');
  repo.git('push', '-q', '--no-verify', 'origin', 'main');
  repo.git('checkout', '-q', 'work');
  repo.write({ 'tools/three.sh': 'true\n' }).commit();
  t.equal(git('merge', '--no-edit', 'main').status, 0, "a file of the base branch is not the merge's");
  t.equal(git('push', 'origin', 'work').status, 0);
});

t.test('gates that rewrite their files act as a format step, one at a time', async (t) => {
  const replacing = (name, from) => ({
    name,
    paths: ['a/src/'],
    run: `set -e; mkdir "$OUTSIDE/busy"; for f in {files}; do text=$(sed 's/${from}//' "$f"); echo "$text" >"$f"; done; rmdir "$OUTSIDE/busy"`,
  });
  const gates = [replacing('one', 'BREAK_lint'), replacing('two', 'untidy')];
  const repo = puppetRepo(t, { a: {} }, { manifest: { gates } });
  const edit = (text) => repo.write({ 'a/src/main.js': `${text}BREAK_lintuntidy\n` });
  t.match(matrix(edit('1').run('bin/ci', ['-j', '4'])), { a: 'PASS', one: 'PASS', two: 'PASS' });
  t.strictSame([repo.read('a/src/main.js'), journal(repo)], ['1\n', ['a format', 'a lint', 'a build', 'a test']]);
  t.match(edit('2').run('bin/ci', [], { env: { CI: 'true' } }), { status: 1, stdout: /rewrote these files/ });

  repo.generate(['--yes', '--no-install', '--git-hooks']);
  t.match(edit('3').run('git', ['commit', '-am', 'x']), { status: 1, output: /commit again: git add / });
  t.equal(repo.run('git', ['commit', '-am', 'x']).status, 0);
});
