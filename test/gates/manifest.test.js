import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { gate, gateRepo, json, ranBy, verdicts } from './support.js';

function outputs(repo) {
  return Object.fromEntries(json(repo).gates.map(({ name }) => [name, repo.read(`.snuff/last/${name}.log`)]));
}

t.test('snuff.json works like snuff.yaml', async (t) => {
  const repo = makeRepo(t, {
    'snuff.json': `\ufeff{\r\n\t"gates": [{"name": "a", "run": "echo \\"x: y\\""}]\r\n}\r\n`,
  });
  t.strictSame(outputs(repo), { a: 'x: y\n' });
});

t.test('comments in JSON, old line ends and quoted numbers', async (t) => {
  const commented =
    '// Gates.\n{"gates": [ /* one */ {"name": "a", "run": "echo // a/*", "timeout": "30"}, // last\n]}';
  t.strictSame(outputs(makeRepo(t, { 'snuff.json': commented })), { a: '// a/*\n' });
  t.strictSame(outputs(makeRepo(t, { 'snuff.yaml': '# Gates.\rgates:\r- name: a\r  run: echo a\r' })), { a: 'a\n' });
});

t.test('quoted scalars and block scalars', async (t) => {
  const repo = gateRepo(
    t,
    String.raw`gates:
  - name: double
    run: "printf '%s' \"a\tb\""
  - name: single
    run: 'printf ''%s'' "\d"'
  - name: literal
    run: |
      for f in 1 2; do
        # a remark

        echo "checking $f" \
          # another
          twice
      done
  - run: >-
      echo one
      # a remark must not swallow the rest

        two
      three
    name: folded
`,
  );
  t.strictSame(outputs(repo), {
    double: 'a\tb',
    single: '\\d',
    literal: 'checking 1 twice\nchecking 2 twice\n',
    folded: 'one two three\n',
  });
});

t.test('a value that YAML would misread is refused, at its line', async (t) => {
  for (const [line, problem] of [
    ['fix: ! grep TODO notes.md', /YAML reads "!" as a tag. Put the whole value in quotes/],
    ['paths: [src, !skip.md ]', /YAML reads "!" as a tag/],
    ['when: grep -q "issue #1" notes.md', /YAML reads " #" as a comment/],
    ['fix: echo "error: a"', /Nested mappings/],
    ['paths: [*.md]', /YAML reads "\*" as an alias/],
    ['cwd: {dir}', /"cwd"/],
  ]) {
    const { status, stderr } = gateRepo(t, `gates:\n- name: a\n  run: "true"\n  ${line}\n`).snuff();
    t.not(status, 0, line);
    t.match(stderr, /^snuff.yaml:4:/);
    t.match(stderr, problem);
  }
});

t.test('aliases, wrapped commands and a comment after quotes', async (t) => {
  const repo = gateRepo(
    t,
    `gates:
  - name: quoted
    run: &shared echo "it's" # a remark
    paths: [src/**, test/**]
  - name: alias
    run: *shared
  - name: wrapped
    run: echo one
      two
`,
  );
  t.strictSame(outputs(repo), { quoted: "it's\n", alias: "it's\n", wrapped: 'one two\n' });
});

t.test('the docs-opsec recipe', async (t) => {
  const repo = gateRepo(
    t,
    `gates:
- name: docs-opsec
  run: '! git grep -nIiwF -f "$NAMES" -- "*.md"'
  when: test -s "$NAMES"
  paths: ['**/*.md']
`,
    { 'README.md': 'About Zephyr.\n' },
  );
  repo.env.NAMES = repo.path('../names.txt');
  t.strictSame(verdicts(repo), { 'docs-opsec': 'skip when: is false' });
  repo.write({ '../names.txt': 'zephyr\n' });
  t.strictSame(json(repo).gates[0].excerpt, ['README.md:1:About Zephyr.']);
});

t.test('a mistake is named with its file, its line and what to do', async (t) => {
  const repo = makeRepo(t);
  const one = 'gates:\n  - name: a\n    run: "true"\n';
  const bomb = [...'bcdefghij'].map((key, at) => `${key}: &${key} [${Array(9).fill(`*${'abcdefghi'[at]}`)}]`);
  for (const [text, message] of [
    [`${one}    timout: 5\n`, 'snuff.yaml:4:5: unknown key "timout". Did you mean "timeout"?'],
    [`${one}    timeout: soon\n`, 'snuff.yaml:4:5: "timeout" must be a number of seconds'],
    [`${one}    match: ['(']\n`, /snuff.yaml:4:\d+: "match" is not a valid regular expression/],
    [`${one}    warn: '['\n`, 'snuff.yaml:4:5: "warn" is not a valid regular expression'],
    [`${one}    needs: [b]\n`, 'snuff.yaml:4:5: "a" needs unknown gate "b"'],
    [`${one}    needs: [b]\n  - {name: b, run: x, needs: [a]}\n`, 'snuff.yaml:4:5: needs cycle: a → b → a'],
    [`${one}    each: sites/*\n`, 'snuff.yaml:4:5: each: "sites/*" matches no folder'],
    [`${one}    when: "true"\n    if: "false"\n`, 'snuff.yaml:5:5: if: is another name for when:'],
    [`${one}  - name: a\n    run: x\n`, 'snuff.yaml:4:5: duplicate gate name "a"'],
    [`${one}    run: x\n`, /snuff.yaml:4:5: .*unique/],
    [`${one}include: [../nowhere]\n`, 'snuff.yaml:4:11: include "../nowhere" holds no snuff.yaml'],
    [`${one}include: [.]\n`, 'include cycle: repo → repo'],
    ['gates:\n  - name: a\n', 'snuff.yaml:2:5: "run" is missing'],
    ['gates:\n\t- name: a\n', /snuff.yaml:2:1: .*[Tt]ab/],
    ['gates:\n  a: echo\n', 'snuff.yaml:1:1: "gates" must be a list'],
    ['- name: a\n', 'snuff.yaml:1:3: needs keys with values here, not a list'],
    [`a: &a [x, x]\n${bomb.join('\n')}\n`, /snuff.yaml: .*alias/],
    [`gates: ${'['.repeat(20_000)}`, 'snuff.yaml'],
    [`${one}#${'x'.repeat(1_000_000)}`, 'over 1 MB'],
  ]) {
    const { status, stderr } = repo.write({ 'snuff.yaml': text }).snuff(['--check-config', '--require']);
    t.match({ status, stderr }, { status: 1, stderr: message }, `${message}`);
    t.match(stderr, /^.*\n$/, 'one line');
  }
});

t.test('each: with a name that does not vary is a duplicate', async (t) => {
  const repo = gateRepo(t, [{ name: 'same', run: 'true', each: 's/*' }], { 's/a/x': '', 's/b/x': '' });
  t.match(repo.snuff(), { status: 1, stderr: 'duplicate gate name "same"' });
});

t.test('--check-config runs nothing, and finds a missing cwd', async (t) => {
  const repo = gateRepo(t, [gate('a'), gate('b', { cwd: 'web' })]);
  t.match(repo.snuff(['--check-config']), { status: 1, stderr: 'snuff.yaml: b: its cwd, web, is not a folder' });
  t.match(repo.snuff(), { status: 1, stdout: '✗ b → its cwd, web, is not a folder' });
  repo.write({ 'web/x': '' });
  t.match(repo.snuff(['--check-config']), { status: 0, stdout: 'snuff.yaml ok: 2 gates\n' });
  t.strictSame(ranBy(repo, ['--check-config']), []);
});

t.test('odd gate names keep their logs apart, and inside .snuff', async (t) => {
  const names = [
    '../../escape',
    'a/b',
    'a%2Fb',
    '..',
    '-rf',
    'x,y',
    'init',
    '__proto__',
    'two\nlines',
    'n'.repeat(300),
  ];
  const repo = gateRepo(
    t,
    names.map((name, index) => ({ name, run: `echo ${index}`, paths: ['snuff.yaml'] })),
  );
  t.match(repo.snuff(), { status: 0, stdout: '✓ two\\nlines' });
  for (const [index, name] of names.entries()) t.equal(repo.snuff([`--show=${name}`]).stdout, `${index}\n`);
  t.equal(repo.git('status', '--porcelain'), '');
  t.notOk(repo.has('escape.log') || repo.has('../escape.log'));
  t.strictSame(verdicts(repo, ['--only', 'x,y', '--only', 'init']), { 'x,y': 'pass', init: 'pass' });
});

t.test('exit 2 means "no gates", and only under --require', async (t) => {
  const repo = makeRepo(t);
  t.match(repo.snuff(), { status: 1, stderr: 'Run snuff init' });
  t.equal(repo.snuff(['--require']).status, 2);
  t.match(json(repo), { ok: false, error: 'no snuff.yaml' });
  t.notOk(repo.has('.snuff'));
  repo.write({ 'snuff.yaml': '# To come.\ngates:\n' });
  t.match(repo.snuff(['--require']), { status: 2, stderr: 'has no gates' });
  repo.write({ 'snuff.yaml': { gates: [{ name: 'a', run: 'exit 2' }] } });
  for (const args of [[], ['--bogus'], ['-j', '0'], ['--lines', 'x'], ['--list', '--last']]) {
    t.equal(repo.snuff(['--require', ...args]).status, 1, args.join(' '));
  }
});
