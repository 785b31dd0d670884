import { readdirSync } from 'node:fs';
import t from 'tap';
import { parse } from 'yaml';
import { puppetRepo } from '../support/puppets.js';
import { makeRepo } from '../support/repo.js';
import { gate, gateRepo, verdicts } from './support.js';

const PACKAGE = { scripts: { dev: 'vite', typecheck: 'true', lint: 'true', test: 'true', build: 'true' } };
const FOREIGN_HOOK = '#!/bin/sh\necho mine\n';

function suggested(repo) {
  const { gates } = parse(repo.snuff(['init', '--suggest']).stdout);
  return (gates ?? []).map(({ name, run, needs }) => `${name}: ${run}${needs ? ` after ${needs}` : ''}`);
}

t.test('seeds', async (t) => {
  for (const [files, expected] of [
    [
      { 'package.json': PACKAGE },
      ['typecheck: npm run typecheck', 'lint: npm run lint', 'test: npm test after build', 'build: npm run build'],
    ],
    [{ 'package.json': { scripts: { test: 'vitest run' } }, 'bun.lock': '' }, ['test: bun run test']],
    [
      {
        'package.json': { scripts: { test: 'echo "Error: no test specified"', build: 'tsc --watch', check: 'snuff' } },
      },
      [],
    ],
    [
      { Makefile: '.PHONY: lint\r\ntest := 1\r\nlint check: a\r\n\ttrue\r\ninstall:\r\n' },
      ['lint: make lint', 'check: make check'],
    ],
    [{ 'Cargo.toml': '' }, ['lint: cargo clippy', 'build: cargo build', 'test: cargo test after build']],
    [
      { 'pyproject.toml': '[tool.ruff]\n[tool.pytest]\n', 'uv.lock': '' },
      ['lint: uv run ruff check .', 'test: uv run pytest'],
    ],
    [
      { 'go.mod': '', Makefile: 'test:\n\tgo test -race ./...\n' },
      ['test: make test after build', 'vet: go vet ./...', 'build: go build ./...'],
    ],
    [
      {
        'package.json': { scripts: { lint: 'eslint' } },
        Makefile: 'lint:\n\tnpm run lint\n',
        'pyproject.toml': 'ruff',
      },
      ['lint: npm run lint', 'py-lint: ruff check .'],
    ],
  ]) {
    const repo = makeRepo(t, files);
    t.strictSame(suggested(repo), expected, Object.keys(files).join(', '));
    t.strictSame(readdirSync(repo.root).sort(), ['.git', ...Object.keys(files)].sort(), '--suggest writes nothing');
  }
});

t.test('the seeded manifest runs, and only --reseed replaces it', async (t) => {
  const repo = makeRepo(t, {
    'package.json': { scripts: { test: 'true' } },
    'node_modules/create-snuff-bins/dist/runtime/schema': '{}',
  });
  t.match(repo.snuff(['init']), { status: 0, stdout: 'wrote snuff.yaml with test\n' });
  t.match(
    repo.read('snuff.yaml'),
    /^# yaml-language-server: \$schema=node_modules\/create-snuff-bins\/dist\/runtime\/schema\n/,
  );
  t.strictSame(verdicts(repo), { test: 'pass' });
  t.notMatch(repo.git('status', '--porcelain'), '.snuff');

  repo.write({ 'snuff.yaml': 'gates: [{name: mine, run: x}]\n' });
  t.match(repo.snuff(['init', '--force']), { status: 0, stdout: 'stays as it is' });
  t.match(repo.read('snuff.yaml'), 'mine');
  repo.write({ 'snuff.yaml': 'gates: [broken' });
  const backup = /The old one is (.*)/.exec(repo.snuff(['init', '--reseed']).stdout)[1];
  t.equal(repo.read(backup), 'gates: [broken');
  t.match(repo.read('snuff.yaml'), 'run: npm test');
});

t.test('--reseed keeps snuff.json JSON, and an empty folder gets an example', async (t) => {
  const repo = makeRepo(t, { 'snuff.json': { gates: [gate('old')] }, Makefile: 'test:\n' });
  repo.snuff(['init', '--reseed']);
  t.strictSame(JSON.parse(repo.read('snuff.json')), { gates: [{ name: 'test', run: 'make test' }] });
  const empty = makeRepo(t);
  empty.remove('.git');
  t.match(empty.snuff(['init']), { status: 0, stdout: 'no gates' });
  t.match(empty.snuff(), { status: 1, stderr: 'snuff.yaml has no gates' });
  t.match(empty.snuff(['init', '--pre-push']), { status: 1, stderr: 'git init' });
});

t.test('beside apps, only what they do not run is added', async (t) => {
  const repo = puppetRepo(t, { web: {} }, { files: { 'package.json': { ...PACKAGE, workspaces: ['web'] } } });
  const manifest =
    '# Mine.\napps:\n  web: {stack: javascript, coverage: off}\ngates:\n  - {name: e2e, run: x, manual: true}\n';
  repo.write({ 'snuff.yaml': manifest, Makefile: 'test:\n\tcd web && npm test\ncheck: test\nbuild:\n\tbin/build\n' });
  t.match(repo.run('bin/snuff', ['init']).stdout, 'its apps run every check');
  t.equal(repo.read('snuff.yaml'), manifest);
  repo.write({ Makefile: 'lint:\n\tshellcheck deploy.sh\n' });
  for (const args of [['init'], ['init', '--reseed']]) {
    repo.run('bin/snuff', args);
    t.equal(repo.read('snuff.yaml'), `${manifest}  - name: lint\n    run: make lint\n`);
  }
});

t.test('--pre-commit and --pre-push wire hooks that refuse a red gate', async (t) => {
  const main = gateRepo(t, [gate('lint', { run: '! grep BAD a.txt', paths: ['*.txt'] })], { 'a.txt': '' });
  const repo = main.worktree('linked');
  repo.addRemote();
  t.equal(repo.snuff(['init', '--pre-commit', '--pre-push']).status, 0);
  t.equal(repo.snuff(['init', '--pre-commit']).status, 0, 'again');
  repo.write({ 'a.txt': 'BAD\n' });
  t.match(repo.run('git', ['commit', '-am', 'Bad']), { status: 1, stderr: 'FAIL lint' });
  repo.git('commit', '--no-verify', '-am', 'Bad');
  t.match(repo.run('git', ['push', 'origin', 'HEAD']), { status: 1, output: 'FAIL lint' });
  repo.write({ 'a.txt': 'good\n' }).commit();
  t.equal(repo.run('git', ['push', 'origin', 'HEAD']).status, 0);
});

t.test('someone else’s hook stays, unless --force', async (t) => {
  const repo = gateRepo(t, [gate('a')], { '.git/hooks/pre-push': FOREIGN_HOOK });
  t.match(repo.snuff(['init', '--pre-push']), { status: 1, stderr: '--force' });
  t.equal(repo.read('.git/hooks/pre-push'), FOREIGN_HOOK);
  const { status, stdout } = repo.snuff(['init', '--pre-push', '--force']);
  t.equal(status, 0);
  t.equal(repo.read(/The old hook is (.*)/.exec(stdout)[1]), FOREIGN_HOOK);
  t.match(repo.read('.git/hooks/pre-push'), 'hook pre-push');
});

t.test('.snuff/ is added to .gitignore, once', async (t) => {
  const repo = makeRepo(t, { 'package.json': PACKAGE, '.gitignore': 'node_modules' });
  for (const _ of [1, 2]) repo.snuff(['init']);
  t.equal(repo.read('.gitignore'), 'node_modules\n.snuff/\n');
});
