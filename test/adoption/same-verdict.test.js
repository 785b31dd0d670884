import t from 'tap';
import { INSTALLS } from '../stacks/javascript/support.js';
import { makeRepo, matrix } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { ci, committedRepo, fatesOf, planOf } from './support.js';

const ADOPT = ['--yes', '--no-new-tools'];
const expression = (text) => `\${{ ${text} }}`;

function adopted(t, files) {
  const repo = makeRepo(t, files).commit('Start');
  const { status, output } = repo.generate(ADOPT);
  if (status !== 0) throw new Error(output);
  return repo;
}

t.test("a workspace's test file is run, though an unknown formatter comes before it", INSTALLS, async (t) => {
  const repo = adopted(t, {
    '.gitignore': 'node_modules/\n',
    'package.json': {
      workspaces: ['p/*'],
      scripts: {
        format: './tidy',
        unit: 'node --conditions development test.mjs',
        test: 'npm run format && npm run unit',
      },
    },
    'p/lib/package.json': { name: 'lib', type: 'module', exports: './index.js' },
    'p/lib/index.js': 'export const one = 1;\n',
    'test.mjs': "import { one } from 'lib';\nif (one !== 1) throw new Error('not one');\n",
    ...ci({ test: ['npm install', 'npm test'] }),
  });
  t.match(matrix(repo.run('bin/ci')), { unit: 'PASS' });
  repo.commit().write({ 'p/lib/index.js': 'export const one = 2;\n' });
  t.match(repo.run('bin/ci'), { status: 1, stdout: /not one/ });
});

t.test('CMake builds and tests, whichever leg of a matrix it is configured by', needs('cmake', 'cc'), async (t) => {
  const steps = [
    `cmake -B out -DSANITIZER=${expression('matrix.sanitizer')}`,
    'cmake --build out',
    { run: 'ctest --build-config Release', 'working-directory': 'out' },
  ];
  const repo = adopted(t, {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.16)
project(calc C)
enable_testing()
add_executable(check check.c)
add_test(NAME check COMMAND check CONFIGURATIONS Release)
`,
    'check.c': 'int main(void) { return 0; }\n',
    ...ci({ test: { strategy: { matrix: { sanitizer: ['address', 'OFF'] } }, steps } }),
  });
  t.equal(repo.run('bin/ci').status, 0);
  t.match(matrix(repo.write({ 'check.c': 'int main(void) { return 1; }\n' }).run('bin/ci')), { _root: 'FAIL test' });
});

const PYTHON = { 'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n', 'shop.py': 'ONE = 1\n' };

t.test('Bandit judges the repo, and not what is installed for it', needs('python3'), async (t) => {
  const repo = adopted(t, {
    ...PYTHON,
    'old/legacy.py': 'exec(input())\n',
    ...ci({ lint: ['pip install bandit', 'bandit -r . -x ./old'] }),
  });
  t.match(matrix(repo.run('bin/ci')), { bandit: 'PASS' });
  t.equal(repo.generate(['--check']).status, 0);
  t.match(matrix(repo.write({ 'shop.py': 'exec(input())\n' }).run('bin/ci')), { bandit: /^FAIL/ });
});

t.test("a hook's Biome may be handed only files that it does not read", INSTALLS, async (t) => {
  const repo = adopted(t, {
    '.gitignore': 'node_modules/\n',
    'package.json': { name: 'shop', devDependencies: { '@biomejs/biome': '2' }, 'lint-staged': { '*': 'biome check' } },
    'biome.json': { files: { includes: ['*.js'] } },
    'index.js': 'export const one = 1;\n',
  });
  t.equal(repo.run('bin/ci').status, 0);
  t.equal(repo.generate(['--check']).status, 0);
  t.equal(repo.write({ 'index.js': 'debugger;\n' }).run('bin/ci').status, 1);
});

t.test('a report that cannot fail, and a condition on the matrix, are no gates', async (t) => {
  const steps = [`[ "${expression('matrix.version')}" = old ] && export FLAGS=x`, 'python -VV', 'flake8 --exit-zero'];
  t.strictSame(fatesOf(t, ci({ lint: { strategy: { matrix: { version: ['new', 'old'] } }, steps } })), {
    'flake8 --exit-zero': 'the repo lets it fail',
  });
});

t.test("a workflow's tests count before those of a .travis.yml beside it", async (t) => {
  const travis = { '.travis.yml': 'script: pytest --doctest-glob=README.rst\n', 'test_shop.py': '' };
  t.match(fatesOf(t, { ...PYTHON, ...travis, ...ci({ test: ['pytest'] }) }), {
    pytest: 'step test',
    'pytest --doctest-glob=README.rst': 'pytest runs already, with other options',
  });
});

t.test("a package's own entry points, and a crate that only serves CI, are no apps", async (t) => {
  const crate = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\n`;
  const repo = committedRepo(t, {
    'package.json': { name: 'ui', exports: { './hooks': './hooks/index.js', './cli': './cli/index.js' } },
    'hooks/package.json': { name: 'ui-hooks', main: 'index.js', peerDependencies: { ui: '*' } },
    'cli/package.json': { name: 'ui-cli', scripts: { test: 'node --test' } },
    'core/Cargo.toml': crate('core'),
    'core/ci/must-not-build/Cargo.toml': crate('must-not-build'),
  });
  t.strictSame(
    planOf(repo).apps.map(({ dir }) => dir),
    ['.', 'app', 'cli', 'core'],
  );
});

t.test('flake8 stays out of .venv, also in a target, and keeps its own exclusions', needs('python3'), async (t) => {
  const repo = adopted(t, {
    ...PYTHON,
    '.flake8': '[flake8]\nextend-exclude =\n  old, # not ours\n',
    'old/legacy.py': 'import os\n',
    Makefile: 'lint:\n\tflake8 --select=F\n\tflake8 --select=E .\n\tflake8 --select=W,F .\n',
    ...ci({ lint: ['pip install flake8', 'make lint'] }),
  });
  t.match(repo.read('snuff.yaml'), 'run: flake8 --select=W,F . --extend-exclude old,.venv');
  t.equal(repo.run('bin/ci').status, 0);
  t.equal(repo.generate(['--check']).status, 0);
  t.match(matrix(repo.write({ 'shop.py': 'ONE = 1 \n' }).run('bin/ci')), { flake8: /^FAIL/ });
});

t.test("Maven's verify stands for its test", async (t) => {
  const repo = adopted(t, { 'pom.xml': '<project/>', ...ci({ test: ['mvn -q verify', 'mvn -q test'] }) });
  t.strictSame(repo.read('bin/_root/test').match(/mvn -.*/g), ['mvn -B -q verify']);
  t.match(planOf(repo).checks, [{ step: 'test' }, { step: 'test' }]);
});

t.test('a test script that CI starts servers for is a manual gate', async (t) => {
  const files = { 'package.json': { name: 'orm', scripts: { test: 'mocha' } }, 'test/db.js': '' };
  for (const test of [['docker compose up -d', 'npm test'], { services: { db: {} }, steps: ['npm test'] }]) {
    const repo = adopted(t, { ...files, ...ci({ test }) });
    t.match(repo.read('snuff.yaml'), /run: npm run test\n +manual: true # CI starts servers/);
    t.notMatch(repo.read('bin/_root/test'), /^package_script/m);
  }
});

t.test("a workspace's test script runs with the build before it, and not again for other versions", async (t) => {
  const repo = adopted(t, {
    '.gitignore': 'node_modules/\nbuilt.js\n',
    'package.json': { workspaces: ['p/*'], scripts: { pretest: 'node build.js', test: 'node test.js' } },
    'build.js': "require('fs').copyFileSync('p/lib/index.js', 'built.js');\n",
    'p/lib/package.json': { name: 'lib' },
    'p/lib/index.js': 'exports.one = 1;\n',
    'test.js': "require('assert').equal(require('./built.js').one, 1);\n",
    ...ci({ test: ['npm test'], next: { env: { NEXT: '1' }, steps: ['npm i graphql@next', 'npm test'] } }),
  });
  t.notMatch(repo.read('snuff.yaml'), 'NEXT');
  t.match(matrix(repo.run('bin/ci')), { test: 'PASS' });
  t.match(matrix(repo.write({ 'p/lib/index.js': 'exports.one = 2;\n' }).run('bin/ci')), { test: /^FAIL/ });
});

t.test('a linter that CI runs only with --fix is a gate, since it fails on the rest', async (t) => {
  const workspace = { 'package.json': { workspaces: ['app'] } };
  t.strictSame(fatesOf(t, { ...workspace, ...ci({ lint: ['npx xo --fix'] }) }), { 'npx xo --fix': 'gate' });
  t.match(fatesOf(t, { ...workspace, ...ci({ fix: ['npx xo --fix'], lint: ['npx xo'] }) }), {
    'npx xo --fix': 'it only rewrites files',
  });
});

t.test('Prettier passes over an ignored file that the tests leave', INSTALLS, async (t) => {
  const repo = adopted(t, {
    '.gitignore': 'node_modules/\n',
    'package.json': {
      name: 'shop',
      scripts: { lint: 'prettier --check .', test: 'node test/index.js' },
      devDependencies: { prettier: '3' },
    },
    '.prettierignore': 'package*.json\n',
    'test/.gitignore': 'left.js\n',
    'test/index.js': 'require("fs").writeFileSync("test/left.js", "let  a");\n',
  });
  t.equal(repo.run('bin/ci').status, 0);
  t.equal(repo.commit().run('bin/ci', ['--force']).status, 0);
  t.equal(repo.generate(['--check']).status, 0);
});

t.test("Node's test runner is the test step, wherever --test stands among its flags", async (t) => {
  const files = {
    'app/package.json': { name: 'app', scripts: { test: 'node --import ./set-up.js --test ./checks/*.test.js' } },
    'app/checks/a.test.js': '',
    ...ci({ test: [{ run: 'npm test', 'working-directory': 'app' }] }),
  };
  t.strictSame(Object.values(fatesOf(t, files)), ['step test']);
});

t.test('a condition on the matrix takes the branch of each leg', async (t) => {
  const run = `if [ "${expression('matrix.mode')}" == "valgrind" ]; then FLAGS=-DVALGRIND=ON
elif [[ ${expression('matrix.mode')} != plain ]]; then FLAGS=-DSANITIZE=ON
else FLAGS=-DPLAIN=ON; fi
cmake -B out $FLAGS`;
  const test = { strategy: { matrix: { mode: ['valgrind', 'asan', 'plain'] } }, steps: [run] };
  const fates = fatesOf(t, { 'CMakeLists.txt': 'project(calc C)\n', ...ci({ test }) });
  t.match(fates, { 'cmake -B out -DPLAIN=ON': 'step build', 'cmake -B out -DSANITIZE=ON': /build folder/ });
});

const GO = { 'go.mod': 'module shop\n', 'shop.go': 'package shop\n' };

t.test('a check is found in an assignment, and in a loop of Make', async (t) => {
  const fates = fatesOf(t, {
    ...GO,
    'exp/go.mod': 'module shop/exp\n',
    'exp/exp.go': 'package exp\n',
    Makefile: 'DIRS = . ./exp\nvet:\n\t@$(foreach dir,$(DIRS), \\\n\t\t(cd $(dir) && go vet ./...) &&) true\n',
    ...ci({ lint: ['files="$(gofmt -l .)"', 'make vet'] }),
  });
  t.strictSame(fates, { 'gofmt -l .': 'step format', 'make vet': 'step lint' });
});

t.test('Go tests that CI runs with their benchmarks are run without', async (t) => {
  const repo = adopted(t, { ...GO, ...ci({ test: ['go test -bench . ./...', 'go test -run NONE -bench . ./...'] }) });
  t.match(repo.read('snuff.yaml'), "run: go test -bench . ./... '-bench=^$'");
  t.match(repo.read('snuff.yaml'), /-run NONE .*it is a benchmark/);
});

t.test('a Go module with no code, and a folder of performance tests, are no apps', async (t) => {
  const repo = committedRepo(t, {
    ...GO,
    'assets/go.mod': 'module shop/assets\n',
    'tools/go.mod': 'module shop/tools\n',
    'tools/tools.go': '//go:build tools\n\npackage tools\n',
    'perf-testing/package.json': { name: 'perf', scripts: { build: 'rollup' } },
  });
  t.strictSame(
    planOf(repo).apps.map(({ dir }) => dir),
    ['.', 'app'],
  );
});

t.test("a tox environment keeps its other factors when only a run can tell Python's", async (t) => {
  const tox = { 'tox.ini': '[testenv]\ncommands =\n  mypy: mypy shop.py\n' };
  const steps = [`tox -e ${expression('needs.list.outputs.python')}-mypy`];
  t.strictSame(Object.values(fatesOf(t, { ...PYTHON, ...tox, ...ci({ types: steps }) })), ['step build']);
});

t.test("Ruby's test step stands for the main suite, whatever CI says of the commit", async (t) => {
  const loop = 'for dir in spec/apps/*; do BUNDLE_GEMFILE=$dir/Gemfile bundle exec rspec $dir; done';
  const main = { env: { RUBYOPT: '-w', COMMIT: expression('github.sha') }, steps: ['bundle exec rake spec'] };
  const fates = fatesOf(t, {
    Gemfile: "gem 'rspec'\n",
    Rakefile: 'RSpec::Core::RakeTask.new(:spec)\n',
    'spec/shop_spec.rb': '',
    ...ci({ apps: [loop], main }),
  });
  t.equal(fates['bundle exec rake spec'], 'step test');
});

t.test("pytest does not load a plugin that only tox's other environments have", needs('python3'), async (t) => {
  const repo = adopted(t, {
    ...PYTHON,
    'requirements-dev.txt': 'pytest\npytest-timeout\n',
    'tox.ini': '[testenv]\ndeps = pytest\ncommands = pytest\n[testenv:other]\ndeps = -rrequirements-dev.txt\n',
    'test_shop.py':
      "def test_plugins(pytestconfig):\n    assert not pytestconfig.pluginmanager.has_plugin('timeout')\n",
    ...ci({ test: ['tox'] }),
  });
  t.match(repo.read('bin/_root/dependencies'), 'requirements-dev.txt');
  t.match(matrix(repo.run('bin/ci')), { _root: 'PASS' });
});

t.test('Maven cleans before it packages with ModiTect', async (t) => {
  const pom =
    '<project><build><plugins><plugin><artifactId>moditect-maven-plugin</artifactId></plugin></plugins></build></project>';
  const repo = adopted(t, { 'pom.xml': pom, ...ci({ test: ['mvn verify'] }) });
  t.match(repo.read('bin/_root/build'), 'mvn -B -DskipTests clean package');
  t.match(repo.read('bin/_root/test'), 'mvn -B clean verify');
});
