import picomatch from 'picomatch';
import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const source = loadSource(
  ...['lint-staged', 'lefthook', 'pre-commit'].map((name) => `generator/checks/sources/${name}.ts`),
  ...['from-regex', 'from-extglob', 'plain-globs'].map((name) => `generator/checks/globs/${name}.ts`),
  'generator/checks/turbo-settings.ts',
  'generator/detect/survey.ts',
  'runtime/config/gate-paths.ts',
  'runtime/model/scope.ts',
);
const filesOf = async (t, files) => (await source.surveyRepo(makeRepo(t, files).root)).files;
const brief = ({ cwd, run, files = [], obstacle }) => [cwd, run, files.join(' '), ...(obstacle ? [obstacle] : [])];
const read = async (t, reader, files) => source[reader](await filesOf(t, files)).map(brief);

const NAMES = ['a.py', 'a.pyi', 'a.ts', 'a.tsx', 'a.test.ts', 'uv.lock', 'README.md', '.hidden.js'];
const PATHS = ['', 'src/', 'src/x/', 'tests/', 'tests/x/data/', 'mydata/', 'docs/src/'].flatMap((dir) =>
  NAMES.map((name) => dir + name),
);
function matchedBy(set) {
  const scope = source.scopeOfGlobs('.', source.gatePaths({ exclude: [], ...set }), true);
  return PATHS.filter((path) => source.inScope(scope, path));
}

t.test('a regular expression and its globs match the same paths', async (t) => {
  const regexes = [
    ...[String.raw`\.pyi?$`, '^src/', 'data/', String.raw`^(src|tests)/.*\.tsx?$`, '(^|/)src/[^/]+$', ''],
    ...[String.raw`^tests/(.*/)?data/.*|uv\.lock`, String.raw`^(?:docs/)?src/.+\.[jt]s$`, '^s.*x.*py'],
  ];
  const found = (regex) => PATHS.filter((path) => new RegExp(regex).test(path));
  for (const regex of regexes) {
    const include = source.globsOfRegex(regex);
    t.strictSame(matchedBy({ include }), found(regex), regex);
    const both = source.intersect(include, source.globsOfRegex(regexes[3]));
    t.strictSame(
      both.length > 0 ? matchedBy({ include: both }) : [],
      found(regex).filter((path) => found(regexes[3]).includes(path)),
    );
  }
  t.strictSame(source.globsOfRegex('(?x)^(\n  a\\.py| # why\n  b/.*\n)$\n'), ['a.py', 'b/**/*']);
  for (const regex of ['^(?!src)', String.raw`\d+`, '(a', 'a{2}'])
    t.equal(source.globsOfRegex(regex), undefined, regex);
});

t.test('so do an extended glob and its plain ones', async (t) => {
  for (const glob of [
    '**/*.ts?(x)',
    '(src|tests)/**/*.{py,md}',
    '**/*.[jt]s',
    '**/*.+(py|ts)',
    'src/!(*.test).ts',
    '!src/**',
  ]) {
    t.strictSame(
      matchedBy(source.filesOfExtglob(glob)),
      PATHS.filter((path) => picomatch.isMatch(path, glob, { dot: true })),
      glob,
    );
  }
});

t.test('lint-staged: each file goes by the nearest settings', async (t) => {
  const entries = await read(t, 'lintStagedEntries', {
    'package.json': { 'lint-staged': { '*.{js,ts}': ['eslint --fix', 'git add'], './*.md': 'prettier -w' } },
    'web/.lintstagedrc': '\uFEFF# styles\r\n"*.css": stylelint\r\n',
    'api/package.json': { 'nano-staged': { 'src/*.js': 'biome check' } },
    'broken/.lintstagedrc.json': '{"a": [',
  });
  t.strictSame(entries, [
    ['api', 'biome check {files}', 'api/src/*.js'],
    ['.', 'eslint --fix {files}', '**/*.{js,ts} !api/** !web/**'],
    ['.', 'prettier -w {files}', '*.md'],
    ['web', 'stylelint {files}', 'web/**/*.css'],
  ]);
});

t.test('lint-staged: a script is read, and never run', async (t) => {
  const config = `import type { Configuration } from 'lint-staged';
const format = 'prettier --write';
const config: Configuration = {
  '*.ts': [() => 'tsc -p .', (names: string[]) => \`eslint \${names.join(' ')} --quiet\`, format],
  '*.js': (names) => names.filter(isWanted).map((name) => 'eslint ' + name),
};
export default config;`;
  t.strictSame(await read(t, 'lintStagedEntries', { 'lint-staged.config.ts': config }), [
    ['.', 'tsc -p .', '**/*.ts'],
    ['.', 'eslint {files} --quiet', '**/*.ts'],
    ['.', 'prettier --write {files}', '**/*.ts'],
    ['.', 'lint-staged --config lint-staged.config.ts', '**/*.js', 'only running this file would tell its commands'],
  ]);
  const readScript = (text) => read(t, 'lintStagedEntries', { '.lintstagedrc.cjs': text });
  t.strictSame(await readScript(`'use strict'; module.exports = { '*': 'typos' }`), [['.', 'typos {files}', '**']]);
  for (const text of ['module.exports = require("shared")', 'module.exports = {']) {
    t.match(await readScript(text), [['.', /^lint-staged/, /^$/, /only running/]]);
  }
});

t.test('lefthook: commands, scripts, jobs and groups', async (t) => {
  const config = `
templates: { exec: bundle exec }
extends: [more.yml]
commit-msg: { commands: { message: { run: commitlint } } }
pre-commit:
  scripts: { check.sh: { runner: bash } }
  commands:
    rubocop: { glob: '*.rb', exclude: '^db/schema\\.rb$', run: '{exec} rubocop "{staged_files}"' }
    off: { skip: true, run: slow }
    snuff: { run: bin/_dispatch hook pre-commit }
  jobs:
    - root: web/
      glob: '*.{js,ts}'
      exclude: ['web/gen/*']
      group: { jobs: [{ run: 'eslint {all_files}' }, { run: tsc }] }
    - { run: 'lint {files}', files: ./list }
`;
  const more = {
    glob_matcher: 'doublestar',
    'pre-push': { jobs: [{ glob: 'src/*.go', run: 'gofmt -l {push_files}' }] },
  };
  t.strictSame(await read(t, 'lefthookEntries', { 'lefthook.yml': config, 'more.yml': more }), [
    ['.', 'bash ./.lefthook/pre-commit/check.sh', ''],
    ['.', 'bundle exec rubocop {files}', '**/*.rb !db/schema.rb'],
    ['web', 'eslint {files}', 'web/**/*.{js,ts} !web/gen/**'],
    ['web', 'tsc', 'web/**/*.{js,ts} !web/gen/**'],
    ['.', 'lint {files}', '**', 'its files come from a command'],
    ['.', 'gofmt -l {files}', 'src/*.go'],
  ]);
  t.strictSame(await read(t, 'lefthookEntries', { 'lefthook.yml': 'a: [' }), []);
});

t.test('pre-commit: known, unknown and local hooks', async (t) => {
  const config = `
exclude: ^vendor/
repos:
  - repo: meta
    hooks: [{ id: check-useless-excludes }]
  - repo: https://example.invalid/hooks
    hooks:
      - { id: ruff, args: [--fix, --config, a b.toml], files: ^src/ }
      - { id: mypy, stages: [manual] }
      - { id: check-yaml }
      - { id: shellcheck, exclude: '^(?!tools)' }
  - repo: local
    hooks:
      - { id: types, entry: make types, language: system, types: [python], pass_filenames: false }
      - { id: own, entry: tools/check, language: script, types_or: [yaml, json], exclude_types: [json] }
      - { id: grep, entry: TODO, language: pygrep }
      - { id: snuff, entry: bin/_dispatch hook pre-commit, language: system }
`;
  t.strictSame(await read(t, 'preCommitEntries', { '.pre-commit-config.yaml': config }), [
    ['.', "ruff check --force-exclude --fix --config 'a b.toml' {files}", 'src/**/*.{py,pyi,ipynb}'],
    ['.', 'pre-commit run check-yaml --files {files}', '** !vendor/**', 'only pre-commit can install it'],
    ['.', 'shellcheck {files}', '', 'paths: cannot say which files it takes'],
    ['.', 'make types', '**/*.py !vendor/**'],
    ['.', './tools/check {files}', '**/*.{yml,yaml,json} !vendor/** !**/*.json'],
    ['.', 'pre-commit run grep --files {files}', '** !vendor/**', 'only pre-commit can install it'],
  ]);
});

t.test('turbo: only what adds to what we find', async (t) => {
  const scripts = { build: 'node build.js', dev: 'vite', knip: 'knip' };
  const turbo = {
    globalEnv: ['CI', 'NODE_ENV', 'VERCEL_URL', 'REGION'],
    globalDependencies: ['tsconfig.json', '**/.env.*local', 'shared/*.{csv,xml}', 'missing/**'],
    tasks: {
      build: {
        env: ['API_*', 'KEY', 'OLD', '!OLD'],
        inputs: ['src/**', '!README.md'],
        outputs: ['dist/**', 'coverage/**'],
      },
      'b#build': {
        inputs: ['$TURBO_DEFAULT$', '$TURBO_ROOT$/schema/**'],
        outputs: ['out/**', '*.gen.js', 'src/**', '!out/cache/**'],
      },
      dev: { persistent: true, env: ['PORT'] },
      knip: {},
      unused: {},
      '//#spell': {},
    },
  };
  const files = await filesOf(t, {
    'package.json': { workspaces: ['p/*'], scripts: { spell: 'cspell', build: 'turbo run build' } },
    'turbo.jsonc': `// Comments are allowed.\n${JSON.stringify(turbo)}`,
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`p/${name}/package.json`, { name, scripts }])),
    'p/c/turbo.json': {
      extends: ['//'],
      tasks: { build: { env: ['$TURBO_EXTENDS$', 'MORE'], inputs: ['../a/src/*.js'] } },
    },
    'p/a/src/main.js': 'use(process.env.KEY);',
    ...{ 'p/b/src/main.js': '', 'tsconfig.json': {}, 'shared/rates.csv': '', 'schema/api.yaml': '' },
  });
  const shared = 'shared/*.csv';
  t.strictSame(source.turboSettings('p/a', files), { env: ['REGION', 'API_*'], paths: [shared] });
  t.strictSame(source.turboSettings('p/b', files), {
    env: ['REGION'],
    outputs: ['out/**', '*.gen.js', '!out/cache/**'],
    paths: [shared, 'schema/**'],
  });
  t.strictSame(source.turboSettings('p/c', files), {
    env: ['REGION', 'API_*', 'KEY', 'MORE'],
    paths: [shared, 'p/a/src/*.js'],
  });
  t.strictSame(
    source.turboEntries(files, ['p/a', 'p/b', 'p/c']).map(({ run }) => run),
    ['turbo run spell', 'turbo run build', 'turbo run knip'],
  );
});
