import t from 'tap';
import { parse } from 'yaml';
import { loadSource } from '../support/source.js';
import { needs } from '../support/toolchain.js';
import { ci, committedRepo, fatesOf } from './support.js';

const { surveyRepo } = loadSource('generator/detect/survey.ts');
const { follow } = loadSource('generator/checks/follow.ts');
const { leavesOf } = loadSource('generator/checks/call.ts');

/** For each command line: the checks and the unknown programs that it comes down to. */
async function followAll(t, files, expected) {
  const survey = await surveyRepo(committedRepo(t, files).root);
  for (const [run, leaves] of Object.entries(expected)) {
    const found = follow({ source: 'ci', trigger: 'ci', name: 'job', cwd: '.', run }, survey)
      .flatMap(leavesOf)
      .filter(({ meaning }) => meaning.is === 'check' || meaning.is === 'other')
      .map(({ check, text }) => (check ? `${check.cwd}: ${[check.tool, ...check.args].join(' ')}` : `? ${text}`));
    t.strictSame(found, leaves, run);
  }
}

t.test('package scripts, through every manager and monorepo runner', async (t) => {
  const member = (name) => ({ name: `@shop/${name}`, scripts: { test: 'vitest run', gen: 'prisma generate' } });
  const [a, b] = ['libs/a: vitest run', 'libs/b: vitest run'];
  const scripts = {
    pretypes: 'rm -rf dist',
    types: 'tsc',
    'lint:js': 'eslint .',
    'lint:md': 'remark .',
    loop: 'npm run loop',
  };
  const files = {
    'package.json': { workspaces: ['libs/*'], scripts: { ...scripts, wipe: 'rm -rf libs' } },
    'libs/a/package.json': member('a'),
    'libs/b/package.json': member('b'),
    'turbo.json': { tasks: { test: { dependsOn: ['gen'] } } },
  };
  await followAll(t, files, {
    'npm run types -- --noEmit': ['.: tsc --noEmit'],
    'npm test -w libs/b': [b],
    'npm --prefix libs/a test': [a],
    'pnpm -r --filter "!b" run test': [a],
    'pnpm --filter ./libs/* exec tsc': ['libs/a: tsc', 'libs/b: tsc'],
    'yarn workspace @shop/a test': [a],
    'yarn workspaces foreach -A run test': [a, b],
    'yarn knip --strict': ['.: knip --strict'],
    'bun test': ['.: bun test'],
    'nr types': ['.: tsc'],
    'npx run-p "lint:*"': ['.: eslint .', '.: remark .'],
    'concurrently npm:types "oxlint"': ['.: tsc', '.: oxlint'],
    'pnpm turbo run test --filter=@shop/a': ['libs/a: prisma generate', a],
    'nx run-many -t test --exclude=@shop/a': [b],
    'lerna run test': [a, b],
    'npm run loop': ['? npm run loop'],
    'npm run wipe': ['? rm -rf libs'],
    'npm run absent': ['? npm run absent'],
  });
});

t.test('Make, just, tox, nox, Rake, task tables and shell scripts', async (t) => {
  const files = {
    Makefile: [
      'GO ?= go\nTAGS =\n.PHONY: all\nall: vet test',
      'vet: ; $(GO) vet ./...',
      'test: ## Runs the tests\nifdef RACE\n\t./only-with-race\nendif\n\t@$(GO) test $(TAGS) ./...\n\t$(MAKE) -C sub lint\n',
    ].join('\n'),
    'sub/Makefile': 'lint:\n\tshellcheck $(CURDIR)/run.sh $@.sh\n',
    justfile: 'dir := "src"\ncheck *flags: types\n    @ruff check {{ dir }} {{flags}}\n\ntypes:\n    mypy\n',
    'tox.ini': [
      '[tox]\nenvlist = py{311,312}-unit, lint',
      '[testenv]\ncommands =\n    unit: pytest {posargs:tests}\n    slow: pytest -m slow',
      '[testenv:lint]\nchangedir = {toxinidir}/sub\ncommands = flake8\n',
    ].join('\n'),
    'noxfile.py': '@nox.session\ndef lint(session):\n    session.run("ruff", "check", *session.posargs)\n',
    Rakefile: 'task default: %i[rubocop spec]\n',
    'pyproject.toml': '[tool.poe.tasks]\nstyle = "black --check ."\nall = ["style", { cmd = "mypy" }]\n',
    'composer.json': { scripts: { lint: 'pint --test', ci: ['@lint', '@php artisan test'] } },
    'Taskfile.yml': 'tasks:\n  vet: go vet\n  ci:\n    deps: [vet]\n    cmds: [go test]\n',
    'scripts/check': '#!/bin/sh\ncd "$(dirname "$0")/../sub"\nrun() { mypy; }\nrun\npytest "$@"\necho x > Makefile\n',
  };
  await followAll(t, files, {
    'make TAGS=-race': [
      '.: go vet ./...',
      '? ./only-with-race',
      '.: go test -race ./...',
      'sub: shellcheck run.sh lint.sh',
    ],
    'just check --diff': ['.: mypy', '.: ruff check src --diff'],
    'python -m tox': ['.: pytest tests', '.: pytest tests', 'sub: flake8'],
    'tox -e py-unit -- -x': ['.: pytest -x'],
    'nox -s lint': ['.: ruff check'],
    'bundle exec rake': ['.: rake rubocop', '.: rake spec'],
    'uv run poe all': ['.: black --check .', '.: mypy'],
    'composer ci': ['.: pint --test', '.: php artisan test'],
    'task ci': ['.: go vet', '.: go test'],
    'scripts/check -q': ['sub: mypy', 'sub: pytest -q', '? echo x'],
    "bash -ec 'mypy && ./seed'": ['.: mypy', '? ./seed'],
    'test -z "$(gofmt -l .)"': ['.: gofmt -l .'],
  });
});

t.test(
  'a task counts where CI has no say on its tools, and is listed where it has',
  needs('shellcheck', 'make'),
  async (t) => {
    const Makefile =
      'lint:\n\tshellcheck a.sh\ncheck: lint\ntest:\n\t./reset-db\nlint-fix:\n\tshfmt -w .\ndeploy:\n\t./deploy\n';
    t.strictSame(fatesOf(t, { Makefile }), {
      'make lint': 'gate',
      'make check': 'gate',
      'make test': './reset-db: it is not known to be harmless',
    });
    t.match(fatesOf(t, { Makefile, ...ci({ lint: ['shellcheck b.sh'] }) }), {
      'shellcheck b.sh': 'gate',
      'make lint': 'CI does not run it',
    });
  },
);

t.test('turbo.json gives an app its variables, inputs and outputs, and its other tasks run too', async (t) => {
  const build = { env: ['REGION'], inputs: ['$TURBO_DEFAULT$', '../../rates/**'], outputs: ['*.gen.js'] };
  const repo = committedRepo(t, {
    'package.json': { workspaces: ['p/*'], devDependencies: { turbo: '2', cspell: '9' } },
    'turbo.json': { tasks: { build, words: {} } },
    'p/a/package.json': { name: 'a', scripts: { build: 'vite build', words: 'cspell src' } },
    'p/a/src/main.js': '',
    'rates/eu.csv': '',
  });
  const { checks } = JSON.parse(repo.generate(['--yes', '--json', '--no-new-tools']).stdout);
  t.has(parse(repo.read('snuff.yaml')).apps['p/a'], { env: ['REGION'], paths: ['rates/**'], outputs: ['*.gen.js'] });
  t.match(
    checks.find(({ command }) => command.includes('words')),
    { becomes: /step|gate/ },
  );
});

t.test('a hook that only pre-commit can install is listed', async (t) => {
  const repos = [{ repo: 'https://example.com/hooks', rev: 'v1', hooks: [{ id: 'check-merge-conflict' }] }];
  t.strictSame(fatesOf(t, { '.pre-commit-config.yaml': JSON.stringify({ repos }) }), {
    'pre-commit run check-merge-conflict --files {files}': 'only pre-commit can install it',
  });
});

t.test('a task that CI reaches through another is told once', needs('make'), async (t) => {
  const Makefile = 'check: lint\nlint:\n\tshellcheck a.sh\n';
  t.strictSame(fatesOf(t, { Makefile, ...ci({ all: ['make check'] }) }), { 'make check': 'gate' });
});

t.test('settings that do not parse are named', async (t) => {
  t.strictSame(fatesOf(t, { 'lefthook.yml': 'a:\n\tb: [', '.pre-commit-config.yaml': 'repos: [' }), {
    '.pre-commit-config.yaml': 'it does not parse',
    'lefthook.yml': 'it does not parse',
  });
});
