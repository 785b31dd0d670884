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
