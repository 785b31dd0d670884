// What the steps and gates come to, given a repo's scripts and CI. Nothing is installed.
import t from 'tap';
import { parse } from 'yaml';
import { assertRerunChangesNothing, manifest, planOfOld, SIGN, workflow } from './support.js';

const TOOLS = { prettier: '3', eslint: '9', vitest: '4.0.1', '@vitest/coverage-v8': '4.0.1', typescript: '5' };
const gatesOf = (repo) =>
  Object.fromEntries((parse(repo.read('snuff.yaml')).gates ?? []).map((gate) => [gate.name, gate]));
const runsOf = (repo) => Object.values(gatesOf(repo)).flatMap(({ run, manual }) => (manual ? [] : run));
const app = (dir, scripts, more = {}) => ({
  [`${dir}/package.json`]: manifest(dir.replace(/\W/g, '-'), { scripts, ...more }),
  [`${dir}/src/a.js`]: SIGN,
});
const workspace = (scripts, files) => ({
  'package.json': manifest('all', { workspaces: ['packages/*', 'apps/*'], scripts, devDependencies: TOOLS }),
  'package-lock.json': '{}',
  'eslint.config.js': '',
  ...app('packages/core'),
  'packages/core/src/a.test.js': '',
  ...app('apps/web'),
  ...files,
});

t.test('a linter is found under any name, and Biome is not added beside it', async (t) => {
  const dev = { devDependencies: TOOLS };
  const { step, added, repo } = planOfOld(t, {
    ...app('check', { check: 'eslint src' }, dev),
    ...app('two', { 'lint:js': 'eslint src', 'lint:css': 'stylelint src', 'lint:fix': 'eslint src --fix' }, dev),
    'two/package-lock.json': {},
    ...app('style', { 'format-check': 'prettier --check .' }, dev),
    ...app('tested', { 'test-unit': 'vitest' }, dev),
    ...app('unnamed', {}, { devDependencies: { oxlint: '1.70' } }),
    'unnamed/.oxlintrc.json': {},
    ...app('uninstalled', {}),
    'uninstalled/.eslintrc.json': {},
  });
  t.equal(step('check', 'lint'), 'eslint src');
  t.equal(step('two', 'lint').split('\n').sort().join(), 'eslint src,npm run lint:css');
  t.equal(step('style', 'format'), 'prettier --write .');
  t.match(step('tested', 'test'), /^vitest run/m);
  t.match(step('unnamed', 'lint', { changed: ['src/a.js'] }), /^oxlint .*\.\/src\/a\.js$/);
  t.match(step('unnamed', 'lint', { changed: [] }), /^No files have changed/);
  t.notMatch(added.join(), /biome/);
  t.equal(repo.git('ls-files', '--others', '*biome.json'), '');
  t.strictSame(runsOf(repo), [], 'the steps stand for every check');
});

t.test("a member's extra tasks join its steps, with CI's flags", async (t) => {
  const scripts = {
    codegen: 'graphql-codegen',
    build: 'tsup',
    lint: 'eslint .',
    'test:eslint': 'eslint src',
    'test:types': 'tsc --noEmit',
    'test:build': 'publint --strict',
    'test:lib': 'vitest',
    'test:db': 'node reset.js && vitest --dir db',
  };
  const { step, repo, ...plan } = planOfOld(
    t,
    workspace(
      { ci: 'turbo run test:eslint test:types test:build build test:db' },
      {
        ...app('packages/core', scripts),
        'turbo.json': { tasks: { build: { dependsOn: ['codegen'] } } },
        ...workflow(['npm run ci', 'npm run test:lib -w packages/core -- --typecheck --reporter=dot']),
      },
    ),
  );
  t.equal(step('packages/core', 'lint'), 'eslint src');
  t.match(plan.app('packages/core').tools[1].why, /"lint" script is left out, as CI does not run it/);
  t.equal(step('packages/core', 'build'), 'npm run codegen\ntsc --noEmit\ntsup\npublint --strict');
  t.equal(step('packages/core', 'test'), 'vitest run --typecheck', 'a script with an unknown program is not run');
  t.notMatch(runsOf(repo).join(), /eslint|publint|codegen|test:(?:types|build|lib)|reset/);
  t.match(step('apps/web', 'lint'), /^Nothing to do/, 'a member that CI does not lint gets no linter');

  repo.write(app('packages/core', { ...scripts, 'test:eslint': 'eslint src --quiet' }));
  t.equal(step('packages/core', 'lint'), 'eslint --quiet src', 'the script is read when the step runs');
  repo.write(app('packages/core', {}));
  t.match(repo.run('packages/core/bin/lint'), {
    status: 2,
    output: /no longer has the script "test:eslint"\. Run npx create/,
  });
});

t.test('what the lint script would rewrite is formatted, in old files too', async (t) => {
  const lint = 'tsc && prettier --write . && eslint .';
  const formats = { alone: undefined, same: 'prettier --write .', narrower: 'prettier --write src' };
  const dirs = Object.keys(formats);
  const apps = dirs.map((dir) => app(dir, { lint, format: formats[dir] }, { devDependencies: TOOLS }));
  for (const ci of [{}, workflow(dirs.map((dir) => `cd ${dir} && npm run lint`))]) {
    const { step, repo } = planOfOld(t, Object.assign({}, ci, ...apps));
    for (const dir of dirs) {
      t.strictSame(step(dir, 'format', { changed: [] }).match(/^(?:prettier|eslint).*/gm), ['prettier --write .'], dir);
    }
    t.strictSame(runsOf(repo), []);
    assertRerunChangesNothing(t, repo);
  }
});

t.test('a build that the install runs is a step, though no workflow names it', async (t) => {
  const scripts = { lint: 'eslint .', build: 'tsup' };
  const hooks = { called: { postinstall: 'npm run build' }, same: { prepare: 'tsup' }, unused: { prepare: 'husky' } };
  const dirs = Object.keys(hooks);
  const apps = dirs.map((dir) => app(dir, { ...scripts, ...hooks[dir] }, { devDependencies: TOOLS }));
  const ci = workflow(dirs.map((dir) => `cd ${dir} && npm ci && npm run lint`));
  const { step, plan } = planOfOld(t, Object.assign(ci, ...apps));
  t.strictSame(
    dirs.map((dir) => step(dir, 'build')),
    ['tsup', 'tsup', ''],
  );
  t.strictSame(
    plan.checks.filter(({ why }) => why === 'CI does not run it').map(({ command }) => command),
    ['cd unused && npm run build'],
  );
});

t.test('a script is not run for its name alone', async (t) => {
  const { step, ...plan } = planOfOld(t, {
    ...app('a', {
      pretest: 'prisma migrate reset --force',
      test: 'jest',
      build: 'npm run clean && tsup',
      clean: 'git clean -fdx',
    }),
  });
  t.notMatch(step('a', 'test') + step('a', 'build'), /prisma|npm run|tsup/);
  t.match(plan.app('a').manualGates, [
    { run: 'npm run build', why: /git clean/ },
    { run: 'npm run test', why: /prisma migrate reset/ },
  ]);
});

t.test('a root script is split by member, and a gate has the other files', async (t) => {
  const scripts = { style: 'prettier --check .', lint: 'eslint --fix packages tools', unit: 'vitest --project unit' };
  const files = {
    'tools/a.js': SIGN,
    'tests/a.test.js': '',
    ...workflow(['npm run style', 'npm run lint', 'npm run unit']),
  };
  const { step, repo, ...plan } = planOfOld(t, workspace(scripts, files));
  t.match(step('packages/core', 'format'), /^prettier --write .* \.\/packages\/core\/src\/a\.js /);
  t.match(step('packages/core', 'lint'), /^eslint (?:--\S+ )+(?:\.\/packages\/core\/\S+ ?)+$/);
  t.equal(step('apps/web', 'lint'), 'No files for eslint.', "the script's folders are from the root");
  t.match(step('packages/core', 'test'), /^vitest run --project unit --passWithNoTests "\$PWD"\/packages\/core\/$/);
  t.match(plan.app('apps/web').coverage, { bar: 'off', why: /root's/ });
  t.strictSame(Object.keys(gatesOf(repo)).sort(), ['root-lint', 'root-style', 'root-unit']);
  t.match(gatesOf(repo), {
    'root-style': {
      run: /^npm run style -- .* '!apps\/web\/\*\*' '!packages\/core\/\*\*'$/,
      paths: ['**', '!apps/web/**', '!packages/core/**'],
    },
    'root-lint': { run: /^eslint (?!.*--fix).* packages tools '--ignore-pattern=apps/ },
    'root-unit': { run: /^npm run unit -- --run --passWithNoTests '--exclude=apps/, needs: ['**:build'] },
  });
  assertRerunChangesNothing(t, repo);
});

const UNSPLIT = {
  'a type check': ['build', 'tsc -b'],
  'a limit on all warnings': ['lint', 'eslint . --max-warnings 9'],
  'a filter on tests': ['test', 'vitest run src'],
  'coverage thresholds': ['test', 'vitest --coverage', { 'vitest.config.js': 'coverage: { thresholds: {} }' }],
  'a runner that is given its files': ['test', 'mocha'],
  'tests after a build at the root': ['test', 'vitest', workflow(['npm run build', 'npm run test'])],
};

for (const [name, [stepName, command, files]] of Object.entries(UNSPLIT)) {
  t.test(`one gate, and no member, runs ${name}`, async (t) => {
    const script = stepName === 'build' ? 'verify' : stepName;
    const more = { 'tsconfig.json': {}, 'packages/core/src/index.ts': '', ...files };
    const { step, repo } = planOfOld(t, workspace({ [script]: command, build: 'tsdown' }, more));
    t.match(step('packages/core', stepName), /^Nothing to do/);
    t.equal(runsOf(repo).filter((run) => run === `npm run ${script}` || run === command).length, 1);
  });
}

t.test("a hook's command is a step's only if the step covers the hook's files", async (t) => {
  const withGlob = (glob) => ({
    ...app(
      '.',
      { format: 'prettier --write src' },
      { devDependencies: TOOLS, 'lint-staged': { [glob]: 'prettier --write' } },
    ),
    'README.md': '',
  });
  t.strictSame(runsOf(planOfOld(t, withGlob('src/*.js')).repo), []);
  t.match(runsOf(planOfOld(t, withGlob('*.md')).repo), [/^prettier .*\{files\}/]);
});

t.test('a test script that first calls the lint script does not lint a second time', async (t) => {
  const scripts = { lint: 'eslint src', test: 'npm run lint && vitest run' };
  const { step } = planOfOld(t, app('web', scripts, { devDependencies: TOOLS }));
  t.strictSame([step('web', 'lint'), /eslint/.test(step('web', 'test'))], ['eslint src', false]);
});

t.test("a member that holds the workspace's tests, and has checks, is an app", async (t) => {
  const files = { ...app('packages/tests', { lint: 'eslint .' }), ...app('packages/ui-playground', {}) };
  const { plan } = planOfOld(t, workspace({}, files));
  t.strictSame(
    plan.apps.map(({ dir }) => dir),
    ['apps/web', 'packages/core', 'packages/tests'],
  );
});

t.test("the apps that a package's tests work on are no apps, and no step installs a browser", async (t) => {
  const e2e = { test: 'playwright install chromium && playwright test' };
  const files = { ...app('packages/core/test/apps/basic', e2e), ...app('apps/web', e2e) };
  const root = manifest('all', { workspaces: ['packages/*', 'apps/*', 'packages/*/test/apps/*'] });
  const { plan, step } = planOfOld(t, workspace({}, { ...files, 'package.json': root }));
  t.strictSame(
    plan.apps.map(({ dir }) => dir),
    ['apps/web', 'packages/core'],
  );
  t.notMatch(step('apps/web', 'test'), /playwright/);
});

t.test('a script that calls another with a variable is a check of its own', async (t) => {
  const scripts = { test: 'vitest run', 'test:built': 'MODE=built npm test' };
  const files = { ...app('.', scripts, { devDependencies: TOOLS }), ...workflow(['npm test', 'npm run test:built']) };
  const { step, repo } = planOfOld(t, files);
  t.match(`${step('.', 'test')} ${runsOf(repo)}`, /MODE=built|test:built/);
});

t.test("members that run the root's tests do not share its coverage folder", async (t) => {
  const { step } = planOfOld(t, workspace({ test: 'vitest run --coverage' }, workflow(['npm test'])));
  t.match(step('packages/core', 'test'), /^vitest run /);
  t.notMatch(step('packages/core', 'test'), /--coverage/);
});
