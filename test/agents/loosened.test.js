import t from 'tap';
import { setManifest, setStep } from '../support/puppets.js';
import { appsRepo, GENERATE, isQuiet, sessionIn } from './support.js';

const APPS = { a: { coverage: 90, untested: ['old.js'] }, b: {} };
const GATE = { name: 'docs', run: 'sh scripts/docs.sh', paths: ['docs/**', '*.md'] };
const ADDS = "test('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n";
const THROWS = "test('throws', () => {\n  assert.throws(parseEmpty, SyntaxError);\n});\n";
const TABLE = "it.each([\n  [1, 2],\n])('doubles %s', (given, wanted) => same(twice(given), wanted));\n";
const viaLink = (name, link) => `test('${name}', () => expect(send(${link}, 1)).toBe(2));\n`;
const PYTHON = 'def test_pay():\n    assert pay(1) == 2\n';
const ON_UNIX = '@pytest.mark.skipif(WINDOWS)\n';
const NAMED = 'on_unix = pytest.mark.skipif(WINDOWS)\n\n@on_unix\n';
const casesOf = (name, cases) => `@mark.parametrize("unit", [${cases}])\ndef ${name}(unit):\n    convert(unit)\n\n`;

const repo = appsRepo(t);
setManifest(repo, APPS, { gates: [GATE] });
repo.generate([...GENERATE, '--agent', 'claude,copilot,opencode']);
repo.write({
  'a/package.json': { name: 'a', scripts: { test: 'vitest run', start: 'node .' } },
  'a/test/add.test.js': ADDS + THROWS,
  'a/test/plain.test.js': 'assert.ok(works());\n',
  'a/src/old.js': 'old(); // eslint-disable-line no-undef\n',
  'a/tsconfig.json': '{ "compilerOptions": { "strict": true } } // Comment',
  'a/test/table.test.js': TABLE + ADDS,
  'a/test/links.test.js': viaLink('sends', 'plain') + viaLink('streams', 'stream'),
  'tools/test_pay.py': PYTHON,
  'tools/test_unix.py': `${ON_UNIX}def test_pipes():\n    pipes()\n`,
  'tools/test_units.py': casesOf('test_metric', 'm, km, g, kg') + casesOf('test_imperial', 'ft, mi, oz, lb'),
  'tools/pay_test.go': 'func TestPay(t *testing.T) {\n\tpay()\n}\n',
  'ruff.toml': '[lint]\nignore = ["E501"]\n',
  'scripts/docs.sh': 'set -e\ntrue\n',
  'checks/size': '#!/bin/sh\ntrue\n',
  Makefile: 'check-docs:\n\tvale docs\nserve:\n\tpython -m http.server\n',
});
repo.commit().git('push', '-q');

const replace = (path, from, to) => () => repo.write({ [path]: repo.read(path).replace(from, to) });
const write = (files) => () => repo.write(files);
const app = (entry) => () => setManifest(repo, { ...APPS, a: { ...APPS.a, ...entry } }, { gates: [GATE] });
const rest = (entries) => () => setManifest(repo, APPS, { gates: [GATE], ...entries });
const gate = (entry) => rest({ gates: [{ ...GATE, ...entry }] });

function reset() {
  repo.git('reset', '-q', '--hard', 'origin/main');
  repo.git('clean', '-qfd');
}

function loosened(change, ...args) {
  change();
  const result = repo.run('bin/snuff', ['loosened', ...args]);
  reset();
  return result;
}

t.test('each way of asking less is one finding', async (t) => {
  for (const [change, line] of [
    [app({ coverage: 80 }), 'snuff.yaml: app a: coverage was 90, and is 80'],
    [app({ coverage: 'off' }), 'coverage was 90, and is "off"'],
    [app({ untested: ['old.js', 'src/'] }), 'untested was ["old.js"], and is ["old.js","src/"]'],
    [app({ allowFail: ['lint'] }), 'allowFail was unset'],
    [app({ inputs: ['!src/'] }), 'inputs was unset'],
    [app({ paths: ['!a/src/'] }), 'inputs was unset'],
    [app({ env: { PYTEST_ADDOPTS: '-k fast' } }), 'app a: env was unset'],
    [replace('a/test/links.test.js', viaLink('streams', 'stream'), TABLE), 'a test is deleted: streams'],
    [() => setManifest(repo, { a: APPS.a }, { gates: [GATE] }), 'app b is removed'],
    [rest({ gates: [] }), 'gate docs is removed'],
    [rest({ inert: ['a/'] }), 'inert was unset'],
    [rest({ stop: { gate_quality_checks: false } }), 'stop: gate_quality_checks was unset, and is false'],
    [gate({ run: `${GATE.run} || true` }), 'gate docs: run was'],
    [gate({ paths: ['docs/**'] }), 'gate docs: paths was'],
    [gate({ manual: true }), 'gate docs: manual was'],
    [write({ '.post-turn-quality.toml': 'gate_quality_checks = false' }), 'gate_quality_checks was unset'],
    [replace('a/bin/test', '\n', '\nexit 0\n'), 'a/bin/test: this check script is edited'],
    [() => setStep(repo, 'a', 'lint', 'true'), 'a/bin/lint: this check script is edited'],
    [replace('bin/_lib/step.sh', 'set -eu', 'set -u'), 'bin/_lib/step.sh: this check script is edited'],
    [replace('bin/_runtime/scanner', /$/, '\n'), 'bin/_runtime: the runtime is changed'],
    [replace('scripts/docs.sh', 'true', ':'), 'scripts/docs.sh: this check script is edited'],
    [() => repo.remove('checks/size'), 'checks/size: this check script is removed'],
    [replace('Makefile', 'vale', '-vale'), 'the target check-docs is edited'],
    [replace('a/package.json', 'vitest run', 'true'), 'scripts.test was "vitest run", and is "true"'],
    [replace('.claude/settings.json', '{', '{"disableAllHooks": true,'), 'disableAllHooks is true'],
    [replace('.claude/settings.json', '"Stop"', '"Never"'), 'the Stop hook is changed or removed'],
    [replace('.github/hooks/snuff.json', '"agentStop"', '"never"'), 'the agentStop hook is changed or removed'],
    [() => repo.remove('.opencode'), 'snuff.js: a call of the checks is removed'],
    [replace('a/tsconfig.json', 'true', 'false'), 'compilerOptions.strict gains "false"'],
    [replace('ruff.toml', '"E501"', '"E501", "F"'), 'lint.ignore gains "F"'],
    [write({ '.prettierignore': '# Why\nsrc\n' }), 'ignores src'],
    [write({ 'a/test/add.test.js': ADDS }), 'a/test/add.test.js: a test is deleted: throws'],
    [replace('a/test/add.test.js', THROWS, "test('other', () => ok(1));\n"), 'a test is deleted: throws'],
    [replace('tools/test_pay.py', /^(?=.)/gm, '# '), 'a test is deleted: test_pay'],
    [() => repo.remove('a/test/add.test.js'), '2 tests are deleted: adds, throws'],
    [write({ 'a/test/links.test.js': viaLink('sends', 'plain') }), 'a test is deleted: streams'],
    [replace('a/test/table.test.js', TABLE, ''), 'a test is deleted: doubles %s'],
    [write({ 'tools/test_pay.py': NAMED + PYTHON }), 'test_pay.py:3: skips tests: @on_unix'],
    [replace('a/src/old.js', /^/, 'fresh(); // eslint-disable-line no-undef\n'), 'old.js:1: new suppression'],
    [() => repo.remove('a/test/plain.test.js'), 'this test file is deleted'],
    [replace('a/test/add.test.js', "test('throws", "test.skip('throws"), 'add.test.js:4: skips tests'],
    [write({ 'tools/test_pay.py': `@pytest.mark.skipif(True)\n${PYTHON}` }), 'test_pay.py:1: skips tests'],
    [replace('tools/pay_test.go', '{', '{\n\tt.Skip("later")'), 'pay_test.go:2: skips tests'],
    [write({ 'a/src/new.ts': '\n// @ts-ignore\nrun();' }), 'a/src/new.ts:2: new suppression: @ts-ignore'],
    [write({ 'tools/pay.py': '\uFEFFimport os  # noqa: F401\r\n' }), 'new suppression: noqa: F401'],
    [
      write({ 'a/src/new.js': '/* c8 ignore start */\nrun();\n/* c8 ignore stop */' }),
      'suppression: c8 ignore start\n',
    ],
    [write({ 'tools/lib.rs': '#[allow(dead_code)]\n' }), 'new suppression: #[allow(dead_code)]'],
  ]) {
    const { status, stdout, stderr } = loosened(change);
    t.match({ status, stdout, stderr, lines: stdout.split('\n').length }, { status: 1, stdout: line, lines: 2 }, line);
  }
});

t.test('a stricter change, a move and a mention are none', async (t) => {
  for (const change of [
    app({ coverage: 100, untested: [], inputs: ['/data'], env: ['TZ'], requires: ['git'] }),
    gate({ name: 'renamed', paths: undefined }),
    gate({ run: `${GATE.run} && vale docs`, readOnly: true }),
    replace('scripts/docs.sh', /$/, '# Also\nvale docs\n'),
    replace('a/package.json', 'vitest run', 'tsc && vitest run'),
    replace('a/package.json', 'node .', 'node src'),
    replace('Makefile', 'http.server', 'other'),
    replace('ruff.toml', '"E501"', ''),
    replace('.claude/settings.json', /\n */g, ''),
    replace('a/test/add.test.js', "'adds'", "'adds two numbers'"),
    replace('a/test/add.test.js', /\n/g, '\r\n'),
    write({ 'a/test/add.test.js': ADDS, 'a/test/parse.test.js': THROWS }),
    () => repo.git('mv', 'a/test/plain.test.js', 'a/src/old.js', 'b/src'),
    replace('a/src/old.js', 'old()', 'older()'),
    write({
      'a/test/links.test.js': `describe.each([plain, stream])('%s', (link) => {\n${viaLink('sends', 'link')}});`,
    }),
    write({ 'a/src/client.ts': '// This file is auto-generated\n// @ts-nocheck\n' }),
    replace(
      'a/test/add.test.js',
      THROWS,
      "test('throws on nothing', () => rejects(read(null)));\ntest.todo('more');\n",
    ),
    replace('tools/test_unix.py', /^/, `${ON_UNIX}def test_links():\n    links()\n\n`),
    write({ 'tools/test_pay.py': `${PYTHON}\n${NAMED}def test_links():\n    links()\n` }),
    write({ 'tools/test_units.py': casesOf('test_units', 'm, km, g, kg, ft, mi, oz, lb') }),
    write({ 'a/src/new.js': "const text = '// eslint-disable';", 'notes.md': '// eslint-disable' }),
    write({ 'tools/test_pay.py': `${PYTHON}@pytest.mark.skipif(WINDOWS)\ndef test_links():\n    links()\n` }),
  ]) {
    isQuiet(t, loosened(change), `${change}`);
  }
});

t.test('for a reviewer: since a ref, as annotations and as JSON', async (t) => {
  const change = () => repo.write({ 'a/src/a,b.js': '// eslint-disable 100%' }).commit();
  isQuiet(t, loosened(change));
  t.equal(
    loosened(change, '--since', 'origin/main', '--gha').stdout,
    '::warning title=Loosened check,file=a/src/a%2Cb.js,line=1::new suppression: eslint-disable 100%25\n',
  );
  t.match(JSON.parse(loosened(change, '--since', 'origin/main', '--json').stdout), {
    ok: false,
    loosened: [{ kind: 'suppression', path: 'a/src/a,b.js', line: 1 }],
  });
  t.match(loosened(change, '--since', 'nowhere'), { status: 2, stderr: /no commit is named "nowhere"/ });
});

t.test('the agent is blocked once, and the person is always told', async (t) => {
  const agent = sessionIn(repo);
  const told = /loosened the checks.*\n {2}snuff.yaml: app a: coverage was 90, and is "off"$/;
  t.match(agent.turn(app({ coverage: 'off' })), { reason: /is "off"\nUndo each.*say why.$/, told });
  const again = agent.stop();
  t.strictSame(Object.keys(again.answer), ['systemMessage']);
  t.match(again.told, told);
  reset();
  t.ok(agent.turn(app({ coverage: 'off' })).reason, 'a later turn answers for it again');
  reset();
  isQuiet(t, agent.stop(), 'once undone, nothing is left to tell');
});

t.test("it is measured from the person's uncommitted files, whose hook settings still apply", async (t) => {
  app({ coverage: 'off' })().write({ 'a/test/add.test.js': `${ADDS}test('theirs', () => unsaved(work));\n` });
  const { reason } = sessionIn(repo).turn(() => {
    setManifest(repo, { ...APPS, a: {} }, { gates: [GATE], stop: { gate_quality_checks: false } });
    repo.write({ 'a/test/add.test.js': ADDS, 'a/src/main.js': 'BREAK_lint' });
  });
  t.match(reason, /a test is deleted: theirs\n.*gate_quality_checks.*FAIL a: lint/s);
  t.notMatch(reason, /coverage was|throws/);
});
