// A command that loses work must not run, however deep in a script or target it sits.
import t from 'tap';
import { needs } from '../support/toolchain.js';
import { ci, committedRepo, fatesOf } from './support.js';

const RESET = { 'scripts/reset.sh': 'git clean -fdq\ngit checkout -q -- .\n' };

t.test('no step runs a script that resets the tree', needs('make'), async (t) => {
  const repo = committedRepo(t, {
    ...RESET,
    'app/package.json': { name: 'app', scripts: { test: 'cd .. && sh scripts/reset.sh' } },
    'tool/Makefile': 'lint:\n\ttrue\ntest: reset-all\nreset-%:\n\tsh ../scripts/reset.sh\n',
    'other/Makefile': 'test:\n\tsh ../scripts/reset.sh\n',
  });
  const { stdout } = repo.generate(['--yes', '--no-new-tools']);
  t.match(stdout, /its "test" script is left out, as it runs git clean/);
  t.match(stdout, /other: a project whose tasks do more than check/);
  repo.commit().write({ 'app/notes.txt': 'mine', 'tool/notes.txt': 'mine' });
  t.equal(repo.run('bin/ci', ['--all']).status, 0);
  t.ok(repo.has('app/notes.txt') && repo.has('tool/notes.txt'));
});

t.test('a test may reset a repo of its own making', async (t) => {
  const repo = committedRepo(t, {
    'app/package.json': { name: 'app', scripts: { test: 'sh t.sh' } },
    'app/t.sh': 'cd "$(mktemp -d)"\ngit init\ngit commit --allow-empty -m one\n',
  });
  t.match(repo.generate(['--dry-run']).stdout, /npm run test +→ test step/);
});

t.test('nor is a target a gate when a pipe, a pattern rule or $(shell) hides such a command', async (t) => {
  const Makefile = [
    'piped:\n\tgit ls-files -o | xargs rm -f\n\tshellcheck a.sh',
    'pattern: reset-tree\n\tshellcheck b.sh',
    'reset-%:\n\tgit clean -fdq',
    'shell:\n\t@echo $(shell git clean -fdq)\n\tshellcheck c.sh',
    'listed:\n\tshellcheck $(shell git ls-files)\n',
  ].join('\n');
  const names = ['piped', 'pattern', 'shell', 'listed'];
  const fates = fatesOf(t, { Makefile, ...ci(Object.fromEntries(names.map((name) => [name, [`make ${name}`]]))) });
  t.strictSame(
    names.filter((name) => fates[`make ${name}`] === 'gate'),
    ['listed'],
  );
});

t.test('a pipeline or a condition is no gate when one of its commands is not known', async (t) => {
  const commands = ['shellcheck a.sh | ./upload', 'if shellcheck b.sh; then ./deploy; fi', 'shellcheck $(./list)'];
  const fates = fatesOf(t, ci(Object.fromEntries(commands.map((run, at) => [`job${at}`, [run]]))));
  t.ok(Object.keys(fates).length >= commands.length);
  t.notOk(Object.values(fates).includes('gate'));
});

t.test('nor when an assignment hides it', async (t) => {
  const Makefile = 'check:\n\tgone="$$(git clean -fd)"\n\tshellcheck a.sh\n';
  const repo = committedRepo(t, { Makefile, ...ci({ check: ['make check'] }) });
  repo.generate(['--yes', '--no-new-tools']);
  t.notMatch(repo.read('snuff.yaml'), 'run: make check');
  t.match(repo.read('snuff.yaml'), 'run: shellcheck a.sh');
});
