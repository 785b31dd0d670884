import t from 'tap';
import { setStep } from '../support/puppets.js';
import { makeRepo } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { appsRepo, isQuiet, sessionIn } from './support.js';

function edit(repo, path, text) {
  const result = sessionIn(repo.write({ [path]: text })).edit({ tool_input: { file_path: repo.path(path) } });
  return { ...result, feedback: result.answer.hookSpecificOutput?.additionalContext };
}

t.test('it names what it reformatted, and formats nothing else', async (t) => {
  const repo = appsRepo(t);
  setStep(repo, 'a', 'format', '[ $# -gt 0 ] || set -- src/*; sed -i s/ugly/neat/ "$@"');
  repo.write({ 'a/src/theirs.js': 'ugly' });
  t.match(edit(repo, 'a/src/main.js', 'ugly').feedback, /^snuff: reformatted.*\n {2}a\/src\/main.js$/);
  isQuiet(t, edit(repo, 'a/package.json', '{"name":"a"}'));
  t.equal(repo.read('a/src/theirs.js'), 'ugly');
});

t.test('missing coverage is left for the end of the turn', async (t) => {
  const repo = appsRepo(t);
  repo.write({ 'snuff.yaml': repo.read('snuff.yaml').replace('"off"', '100') }).commit();
  isQuiet(t, edit(repo, 'a/src/new.js', 'run(2);\n'));
  t.match(repo.run('bin/changed'), { status: 1, output: /new.js has no test/ });
});

t.test("so is an unused name, in each linter's words", async (t) => {
  const repo = setStep(appsRepo(t), 'a', 'lint', 'cat "$OUTSIDE/report"; exit 1');
  const reporting = (report) => edit(repo.write({ '../report': report }), 'a/src/main.js', JSON.stringify(report));
  for (const report of [
    "src/main.js\n  1:8  error  'os' is defined but never used  no-unused-vars\n\n✖ 1 problem",
    'src/main.js:1:8 lint/correctness/noUnusedImports  FIXABLE  ━━━\n  × This import is unused.',
    "src/main.ts(1,1): error TS6133: 'os' is declared but its value is never read.",
    './main.go:4:2: "os" imported and not used',
    'error: unused import: `std::fs`\n --> src/lib.rs:1:5\nerror: could not compile',
  ]) {
    isQuiet(t, reporting(report), report);
  }
  const { feedback } = reporting('src/a.py:1:8: F401 `os` imported but unused\nsrc/a.py:2:1: F821 Undefined name `x`');
  t.match(feedback, 'F821');
  t.notMatch(feedback, 'F401');
  t.match(reporting('the linter crashed').feedback, 'the linter crashed');
});

t.test('with Ruff, an import is neither reported nor deleted before its use', needs('uv'), async (t) => {
  const repo = makeRepo(t, {
    'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n[dependency-groups]\ndev = ["ruff"]\n[tool.ruff]\n',
    Makefile: 'lint:\n\truff check --fix .\n',
    'shop.py': 'PRICE = 1\n',
  });
  t.equal(repo.generate(['--yes', '--no-new-tools']).status, 0);
  t.match(repo.read('bin/_root/format'), '--fix-only');
  isQuiet(t, edit(repo.commit(), 'shop.py', 'import os\n\nPRICE = 1\n'));
  t.match(repo.read('shop.py'), 'import os');
  t.match(edit(repo, 'shop.py', 'PRICE = unknown\n').feedback, 'F821');
});
