// Package scripts are read when a step runs. These tests need only Node, npm and git.
import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import t from 'tap';
import { adopt, assertFaultsFail, assertRow, withEdits } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { BROKEN_SIGN, manifest, planOf, SIGN, signTest, UNCOVERED_SIGN } from './support.js';

const FAILING_TEST = 'throw new Error("bad");\n';
const withScripts = (scripts) => ({ 'a/package.json': manifest('a', { scripts }) });
const adoptApp = (t, scripts, more = {}) => {
  const files = {
    ...withScripts(scripts),
    'a/src/sign.js': SIGN,
    'a/test/sign.test.js': signTest('node:test', '../src/sign.js'),
    ...more,
  };
  return adopt(t, files, { args: ['--yes', '--no-new-tools'] });
};
const step = (repo, name, args = [], options = {}) => repo.run(repo.path(`a/bin/${name}`), args, options);

t.test('a script that is edited, added or removed takes effect at once', async (t) => {
  const repo = adoptApp(t, { test: 'node --test' });
  assertRow(t, repo, 'a', { row: 'PASS' });
  assertFaultsFail(t, repo, 'a', {
    format: withScripts({ format: 'exit 1' }),
    lint: withScripts({ lint: 'exit 1' }),
    build: withScripts({ typecheck: 'exit 1' }),
    test: withScripts({ pretest: 'exit 1', test: 'node --test' }),
  });
  assertRow(t, repo, 'a', { edits: { ...withScripts({}), 'a/src/sign.js': BROKEN_SIGN }, row: 'FAIL test' });

  repo.write(withScripts({ test: 'node --no-warnings --test', lint: 'true', build: 'true' })).commit();
  t.equal(repo.generate(['--check']).status, 0, 'there is nothing to generate again');
  const changed = (code, row) => assertRow(t, repo, 'a', { phase: 'changed', edits: { 'a/src/sign.js': code }, row });
  repo.write({ 'a/test/other.test.js': FAILING_TEST }).commit();
  changed(`// Fine.\n${SIGN}`, 'PASS');
  // Its own test falls short of the bar, so the whole suite decides.
  changed(UNCOVERED_SIGN, 'FAIL test');
});

t.test('a line that the user appends always runs, in the app and with its programs', async (t) => {
  const repo = adoptApp(t, { lint: 'true' }, { '.gitignore': 'node_modules/\n' });
  repo.write({ 'a/node_modules/.bin/extra': '#!/bin/sh\necho "extra in $PWD: $*"; exit 7\n' });
  const appended = (name) => {
    appendFileSync(repo.path(`a/bin/${name}`), 'extra "$@"\n');
    return name;
  };
  for (const name of ['format', 'lint', 'build', 'test'].map(appended)) {
    for (const scripts of [{}, { [name]: 'true' }, { [name]: 'true | cat' }]) {
      const result = withEdits(repo, withScripts(scripts), () => step(repo, name, ['a/src']));
      t.match(result, { status: 7, stdout: `extra in ${repo.path('a')}: ./src\n` }, `${name}: ${scripts[name]}`);
    }
  }
});

t.test("a tool is a child of the step's own shell, which exits as it does", async (t) => {
  const repo = adoptApp(
    t,
    { build: 'node build.js' },
    { 'a/build.js': 'console.log(process.ppid); process.exit(42);\n' },
  );
  const child = repo.start(repo.path('a/bin/build'));
  t.match(await child.done, { status: 42, stdout: `${child.pid}\n`, stderr: /^$/ });
  t.match(
    step(repo, 'build', [], { env: { SNUFF_DEBUG: '1' } }).stderr,
    /^> node build\.js\n$/,
    'it can say what it runs',
  );
});

t.test('a tool gets the variables that npm would give it', async (t) => {
  const show = 'console.log(JSON.stringify(process.env));\n';
  const fields = { scripts: { build: 'node show.js' }, config: { port: 80 }, engines: { node: '>=20' } };
  const repo = adoptApp(t, {}, { 'a/package.json': manifest('a', fields), 'a/show.js': show });
  const variables = ({ stdout }) =>
    Object.entries(JSON.parse(stdout))
      .filter(([name]) => /^(?:npm_(?:package|lifecycle|execpath|node_execpath)|INIT_CWD)/.test(name))
      .sort();
  t.strictSame(variables(step(repo, 'build')), variables(repo.run('npm', ['run', '-s', 'build'], { cwd: 'a' })));
});

t.test('what follows -- goes to the test runner', async (t) => {
  const two = 'import { test } from "node:test";\ntest("a good one", () => {});\ntest("bad", () => { throw 1; });\n';
  const repo = adoptApp(t, { test: 'node --test' }, { 'a/test/two.test.js': two });
  for (const paths of [[], ['a/test/two.test.js']]) {
    t.equal(step(repo, 'test', paths).status, 1);
    t.equal(step(repo, 'test', [...paths, '--', '--test-name-pattern=a good']).status, 0);
  }
});

for (const program of ['node', 'node-newest']) {
  t.test(`under ${program}, a failing test fails whatever its folder is named`, needs(program), async (t) => {
    const repo = adoptApp(t, {}, { 'package.json': manifest('all', { workspaces: ['a'] }) });
    repo.env.PATH = `${dirname(repo.run(program, ['-p', 'process.execPath']).stdout)}:${repo.env.PATH}`;
    t.equal(step(repo, 'test').status, 0);
    for (const folder of ['[id]', '[[...all]]', '{a,b}', '@(a)', '!(a)', 'a*?', '(group)', "it's $x"]) {
      const path = `a/src/${folder}/page.test.js`;
      withEdits(repo, { [path]: FAILING_TEST }, () => {
        for (const paths of [[], [path]])
          t.match(step(repo, 'test', paths), { status: 1, stdout: /Error: bad/ }, folder);
      });
    }
  });
}

t.test('a Node that runs TypeScript is handed the tests in it', needs('node-newest'), async (t) => {
  const repo = adoptApp(t, { test: 'node --test' }, { 'a/inner/package.json': manifest('inner') });
  repo.env.PATH = `${dirname(repo.run('node-newest', ['-p', 'process.execPath']).stdout)}:${repo.env.PATH}`;
  t.equal(step(repo.write({ 'a/inner/bad.test.js': FAILING_TEST }), 'test').status, 0);
  t.match(step(repo.write({ 'a/test/typed.ts': FAILING_TEST }), 'test'), { status: 1, stdout: /Error: bad/ });
});

t.test('a step fails when git cannot list the files', async (t) => {
  const repo = adoptApp(t, {});
  repo.write({ '.git/index': 'not an index' });
  for (const name of ['build', 'test']) {
    t.match(step(repo, name), { status: 2, output: /git could not list the files/ });
  }
});

t.test('steps work in a copy with no .git and no runtime', async (t) => {
  const repo = adoptApp(t, {}, { '.gitignore': 'ignored/\n' });
  const copy = repo.at(join(repo.outside, 'copy'));
  cpSync(repo.root, copy.root, { recursive: true });
  for (const path of ['.git', 'bin/_runtime']) rmSync(copy.path(path), { recursive: true });
  copy.write({ 'a/ignored/bad.test.js': 'export {{\n' });
  for (const name of ['format', 'lint', 'build', 'test']) t.equal(step(copy, name).status, 0, name);
  copy.write({ 'a/src/bad.test.js': 'export {{\n' });
  t.equal(step(copy, 'test').status, 1);
  t.equal(step(copy, 'build').status, 0, 'with no history, no file has changed');
});

t.test('more files than one command line holds', async (t) => {
  const repo = adoptApp(t, { lint: 'eslint .' }, { '.gitignore': 'node_modules/\n' });
  // A stand-in that counts its files.
  const counter = '#!/bin/sh\necho $#\n';
  const many = Array.from({ length: 1500 }, (_, n) => [`a/many/${'long'.repeat(50)}${n}.js`, '']);
  repo.write({ 'a/node_modules/.bin/eslint': counter, ...Object.fromEntries(many) });
  const counts = step(repo, 'lint', ['a/many']).stdout.trim().split('\n').map(Number);
  t.strictSame(
    { isSplit: counts.length > 1, total: counts.reduce((sum, count) => sum + count) },
    { isSplit: true, total: 1500 },
  );
});

t.test('no part of a script is lost', async (t) => {
  const repo = adoptApp(t, {});
  for (const [name, scripts, status] of [
    ['test', { test: 'false || (echo "no test specified" && exit 3)' }, 3],
    ['build', { pretypecheck: 'exit 3', typecheck: 'true', build: 'true' }, 3],
    ['format', { lint: 'no-such-linter --fix' }, 127],
    ['format', { lint: 'false --fix' }, 0],
  ]) {
    t.equal(step(repo.write(withScripts(scripts)), name).status, status, JSON.stringify(scripts));
  }
  const mixed = step(repo.write(withScripts({ test: 'if node --test; then playwright test; fi' })), 'test');
  t.match(mixed.stdout, /^snuff: its test script needs a browser, and is not run\n$/);
});

t.test('with no script, a runner looks for the tests that its settings name', async (t) => {
  const files = {
    'a/package.json': manifest('a', { devDependencies: { vitest: '4.0.1' } }),
    'a/vitest.config.js': 'export default { test: { include: ["checks/*.js"] } };\n',
    'a/checks/sign.js': FAILING_TEST,
  };
  t.match(planOf(t, files).step('a', 'test'), /^vitest run/m);
});

t.test('a step fails until the tools that the generator chose are added', async (t) => {
  const files = { ...withScripts({}), 'a/tsconfig.json': {}, 'a/biome.json': {}, 'a/sign.test.ts': FAILING_TEST };
  const { repo: waiting } = planOf(t, { ...files, 'a/package-lock.json': {} });
  const { repo: declined } = planOf(t, { ...files, 'a/package-lock.json': {} }, ['--no-new-tools']);
  for (const name of ['format', 'lint', 'build', 'test']) {
    t.match(step(waiting, name), { status: 127, output: /^package\.json lacks .*Run npx create-snuff-bins/ }, name);
    t.match(step(declined, name), { status: 0, output: /^snuff: / }, name);
  }
});

t.test("comments in a bun app's package.json do not fail its build", async (t) => {
  const files = { 'a/package.json': '{\n  // Ours.\n  "name": "a"\n}\n', 'a/bun.lock': '', 'a/sign.js': SIGN };
  t.match(step(planOf(t, files).repo, 'build'), { status: 0, output: /^snuff: syntax is not checked/ });
});

t.test('a broken package.json or a wrong call is one line', async (t) => {
  const repo = adoptApp(t, {});
  const broken = withEdits(repo, { 'a/package.json': '{\n  "name": \n}\n' }, () => step(repo, 'lint'));
  t.match(broken, { status: 2, output: /^a\/package\.json:\d: not valid JSON.*\n$/ });
  const script = repo.read('a/bin/lint');
  for (const [call, says] of [
    ['lnit', /expected one of: format, lint/],
    ['lint --manager=nmp', /--manager is one of: npm/],
    ['lint --typo', /Unknown option '--typo'/],
  ]) {
    repo.write({ 'a/bin/lint': script.replace('package_script lint', `package_script ${call}`) });
    const { status, output } = step(repo, 'lint');
    t.match({ status, output, lines: output.split('\n').length }, { status: 2, output: says, lines: 2 });
  }
});
