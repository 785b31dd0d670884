import t from 'tap';
import { PACKAGED, pyproject } from '../stacks/python/project.js';
import { needs } from '../support/toolchain.js';
import { ci, greenApp, sh, strays } from './support.js';

const expects = (module, expression = 'True') => ({
  'tests/__init__.py': '',
  'tests/test_a.py': `import unittest\n\nimport ${module}\n\n\nclass A(unittest.TestCase):\n    def test_a(self):\n        assert ${expression}\n`,
});
const project = (options) => ({ 'pyproject.toml': pyproject('app', { dev: [], ...options }), 'app/__init__.py': '' });
const force = (repo) => repo.run('bin/ci', ['--force']);

t.test('uv: what was installed by hand is known as such', needs('uv'), async (t) => {
  const dependencies = ['six==1.16.0'];
  const repo = greenApp(t, { ...project({ dependencies }), ...expects('six') }, 'uv lock');
  sh(repo, 'uv pip install python-dateutil==2.8.2; cd .venv/lib/*/site-packages; echo /src >mine.pth');
  t.equal(ci(repo.write(project({ dependencies, rest: '[tool.ruff]\nline-length = 99\n' }))).status, 0);
  t.strictSame(strays(repo), ['mine.pth (plugin)', 'python_dateutil as dateutil']);

  t.match(ci(repo.write(expects('dateutil'))), { status: 0, output: 'python_dateutil was installed by hand' });
  repo.write(expects('six'));

  t.equal(force(sh(repo, 'uv pip install six==1.15.0')).status, 0);
  t.match(repo.run('uv', ['pip', 'freeze']), { stdout: /^six==1.16.0\n$/ }, 'another version is replaced');

  sh(repo, 'rm -r .venv; uv venv --system-site-packages');
  t.equal(force(repo).status, 0);
  t.strictSame(strays(repo), ["the system's site-packages (plugin)"]);
});

t.test('pip: a dropped line is uninstalled, in an included file too', needs('python3'), async (t) => {
  const files = {
    ...project(),
    ...expects('six'),
    'requirements.txt': '-r base.txt\n',
    'base.txt': 'python-dateutil==2.8.2\n',
  };
  const repo = greenApp(t, files, 'python3 -m venv .venv; .venv/bin/pip install idna');
  t.strictSame(strays(repo), ['idna']);
  t.match(ci(repo.write({ 'base.txt': '\n' })), { status: 1, output: "No module named 'six'" });
  t.strictSame(strays(repo), ['idna'], 'and what was installed by hand stays');
  t.equal(ci(repo.write({ 'base.txt': 'six\nidna\n' })).status, 0);
  t.strictSame(strays(repo), []);
});

for (const manager of ['poetry', 'pdm']) {
  t.test(`${manager}: a dropped package is uninstalled`, needs(manager), async (t) => {
    const rest = manager === 'poetry' ? '[tool.poetry]\npackage-mode = false\n' : '[tool.pdm]\ndistribution = false\n';
    const lock = `PDM_CHECK_UPDATE=false POETRY_VIRTUALENVS_IN_PROJECT=true ${manager} lock`;
    const repo = greenApp(t, { ...project({ dependencies: ['six'], rest }), ...expects('six') }, lock);
    t.strictSame(strays(repo), []);
    t.match(ci(sh(repo.write(project({ rest })), lock)), { status: 1, output: "No module named 'six'" });
  });
}

t.test('a build hook runs again when its source changes', needs('uv'), async (t) => {
  const files = {
    ...project({ rest: `${PACKAGED}\n[tool.hatch.build.hooks.custom]\n` }),
    ...expects('app.made', 'app.made.VALUE == 1'),
    '.gitignore': '.venv/\napp/made.py\n',
    'schema.txt': 'VALUE = 1\n',
    'hatch_build.py': `import shutil

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface):
    def initialize(self, version, build_data):
        shutil.copy("schema.txt", "app/made.py")
`,
  };
  const repo = greenApp(t, files, 'uv lock');
  t.match(ci(repo.write({ 'schema.txt': 'VALUE = 22\n' })), { status: 1, output: 'AssertionError' });
  t.strictSame(strays(repo), []);
});

t.test('an extension in C is built again', needs('uv', 'cc'), async (t) => {
  const code = (value) => ({
    'fast.c': `#include <Python.h>
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, NULL};
PyMODINIT_FUNC PyInit_fast(void) {
  PyObject *made = PyModule_Create(&module);
  PyModule_AddIntConstant(made, "VALUE", ${value});
  return made;
}
`,
  });
  const files = {
    ...project({ rest: '[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n' }),
    ...expects('app.fast', 'app.fast.VALUE == 1'),
    ...code(1),
    '.gitignore': '.venv/\n*.so\n',
    'setup.py': `from setuptools import Extension, setup\n\nsetup(packages=["app"], ext_modules=[Extension("app.fast", ["fast.c"])])\n`,
  };
  const repo = greenApp(t, files, 'uv lock');
  const built = () => repo.run('sh', ['-c', 'ls -i app/*.so']).stdout;
  const before = built();
  t.equal(ci(repo.write({ 'app/other.py': '' })).status, 0);
  t.equal(built(), before, 'not for plain Python');
  t.match(ci(repo.write(code(2))), { status: 1, output: 'AssertionError' });
});

t.test("a package in a locked one's test extra may take effect, and a debugger may not", needs('uv'), async (t) => {
  const files = { ...project({ dependencies: ['fsspec==2024.6.1'] }), ...expects('fsspec') };
  const repo = greenApp(t, files, 'uv lock');
  t.notMatch(force(sh(repo, 'uv pip install ipython')).output, 'only here');
  sh(repo, 'uv pip install lz4').write(expects('fsspec', '"lz4" in fsspec.available_compressions()'));
  t.match(ci(repo), { status: 0, output: 'only here, because lz4 was installed by hand' });
});
