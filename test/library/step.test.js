import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { APP, inEveryShell, SHOW, words } from './support.js';

const NAMES = ['$HOME', '(app)/+page.ts', '*', '-rf', '[slug].js', 'a b', `it's "x"`, 'two\nlines', 'é.json'];
const empty = (names) => Object.fromEntries(names.map((name) => [name, '']));
const dotted = (names) => names.map((name) => `./${name}`);

inEveryShell(t, "paths are the caller's, and stay literal", (t, setUp) => {
  const repo = setUp(empty(NAMES)).write({ 'top.js': '' });
  symlinkSync(repo.root, join(repo.outside, 'link'));
  const sees = (cwd, as, args, expected) => {
    const env = { CDPATH: '/', PWD: repo.path(cwd) };
    const result = repo.step(`${SHOW} "$REPO_ROOT" "$PWD" "$@"`, args, { cwd, as, env });
    t.strictSame(words(result), [repo.root, repo.path(APP), ...expected], `from ${cwd}`);
  };
  const fromRoot = NAMES.map((name) => `${APP}/${name}`);
  sees(APP, 'bin/test', NAMES, dotted(NAMES));
  sees(APP, './bin/test', dotted(NAMES), dotted(NAMES));
  sees('.', `${APP}/bin/test`, [...fromRoot, APP], [...dotted(NAMES), '.']);
  sees('../link', `${APP}/bin/test`, [`${APP}/a b`, 'top.js'], ['./a b', repo.path('top.js')]);
  sees(`${APP}/bin`, 'test', ['../a b'], ['./bin/../a b']);
  sees(repo.outside, undefined, [], []);
  t.match(repo.step('echo ran', ['a b', 'typo.js']), { status: 2, stdout: /^$/, stderr: /no such file.*typo\.js/ });
  t.match(repo.step('echo ran', ['-u']), { status: 2, stderr: /go after --/ });
});

inEveryShell(t, 'the app is found from each folder of scripts', (t, setUp) => {
  for (const [dir, scripts] of [
    ['.', 'bin/_root'],
    ['a', 'a/bin/_snuff'],
    ['a', 'a/_snuff'],
  ]) {
    const repo = setUp({ 'x.sh': '' }, dir, scripts);
    t.strictSame(words(repo.step(`each_file '*.sh' '*.rb' ${SHOW} "$PWD"`)), [repo.path(dir), './x.sh'], scripts);
  }
});

inEveryShell(t, 'a failure ends the step, and a success does not', (t, setUp) => {
  const repo = setUp({ 'a.py': '' });
  for (const line of ['false', 'echo "$unset"', "each_file '*.py' false", 'with_flags false', 'each_file true']) {
    const { status, stdout } = repo.step(`${line}\necho after`);
    t.strictSame({ failed: status > 0, stdout }, { failed: true, stdout: '' }, line);
  }
  for (const line of ["each_file '*.py' true", "each_file '*.rb' false", 'with_flags true', 'need sh']) {
    t.match(repo.step(`${line}\necho after`), { status: 0, stdout: /after\n$/ }, line);
  }
  t.equal(repo.step("each_file '*.py' sh -c 'exit 7'").status, 7, "the tool's own exit code");
  t.match(repo.step('need absent Absent'), { status: 127, stderr: /^absent is not on PATH\. Install Absent,/ });
  t.match(repo.step("each_file '*.py' .venv/bin/ruff"), { status: 127, stderr: /Run bin\/dependencies/ });
});

inEveryShell(t, 'each_file', (t, setUp) => {
  const sources = ['a.py', 'gone.py', 'b.pyi', 'src/c.py', 'src/old/d.py', '[x]/e.py', 'x/f.py', 'out/g.py'];
  const repo = setUp({ ...empty([...NAMES, ...sources]), '.gitignore': 'out/\n' });
  symlinkSync('a.py', repo.path(`${APP}/link.py`));
  repo.commit().write({ [`${APP}/new.py`]: '', [`${APP}/.venv/h.py`]: '', [`${APP}/clone/i.py`]: '' });
  repo.git('init', '-q', `${APP}/clone`);
  repo.remove(`${APP}/gone.py`);
  const lists = (line, args, expected) =>
    t.strictSame(words(repo.step(`${line} ${SHOW} -- "$@"`, args)).sort(), dotted(expected), `${line} ${args}`);

  lists("each_file '*.py'", [], ['[x]/e.py', 'a.py', 'new.py', 'src/c.py', 'src/old/d.py', 'x/f.py']);
  lists("each_file '*'", NAMES, NAMES);
  lists("each_file '*'", ['*'], ['*']);
  lists("each_file '*.py' '*.pyi' '!*/old'", ['src', 'b.pyi', 'a b', 'out/g.py'], ['b.pyi', 'src/c.py']);
  lists("leave_out '[x]' src\neach_file '*.py' '!new.py'", [], ['a.py', 'x/f.py']);
  t.equal(repo.step("has_files '*.py' && ! has_files '*.py' -- b.pyi && echo right").stdout, 'right\n');
});

inEveryShell(t, 'each_changed_file', (t, setUp) => {
  const repo = setUp({ 'old.py': '1\n', 'edited.py': '2\n', 'moved.py': '3\n', 'gone.py': '4\n' });
  const lists = (args, expected, options) =>
    t.strictSame(words(repo.step(`each_changed_file '*.py' ${SHOW} -- "$@"`, args, options)).sort(), dotted(expected));
  lists([], ['edited.py', 'gone.py', 'moved.py', 'old.py']);
  repo.commit();
  t.match(repo.step("each_changed_file '*.py' false\nchanged_files '*.py'"), {
    status: 0,
    stdout: /^No changed files.*\n$/,
  });

  repo.remove(`${APP}/gone.py`).remove(`${APP}/moved.py`);
  const edits = { 'edited.py': '5\n', 'sub/moved.py': '3\n', 'é\n[x].py': '6\n', 'staged.py': '7\n', 'a.md': '8\n' };
  for (const [name, text] of Object.entries(edits)) repo.write({ [`${APP}/${name}`]: text });
  repo.git('--literal-pathspecs', 'add', `${APP}/staged.py`);
  const status = repo.git('status', '--short');
  const changed = ['edited.py', 'staged.py', 'é\n[x].py'];
  lists([], changed);
  lists(['old.py'], ['old.py']);
  t.equal(repo.step("changed_files '*.md'").stdout, './a.md\n');
  t.equal(repo.git('status', '--short'), status, 'nothing is staged');

  repo.write({ '../list': '/another/app\nold.py\n' });
  lists([], changed, { env: { SNUFF_CHANGED: repo.path('../list') } });
});

inEveryShell(t, 'more files than one command line holds', (t, setUp) => {
  const names = Array.from({ length: 1500 }, (_, index) => `${'x'.repeat(200)}${index}.py`);
  t.equal(words(setUp(empty(names)).step(`each_file '*.py' ${SHOW}`)).length, names.length);
});

inEveryShell(t, 'a failure of git fails the step', (t, setUp) => {
  const repo = setUp({ 'a.py': '' }).write({ '.git/index': 'damaged' });
  for (const line of ["each_file '*.py' true", "has_files '*.py' || echo none"]) {
    t.match(repo.step(line), { status: 2, stdout: /^$/, stderr: /git could not list the files/ }, line);
  }
});

inEveryShell(t, 'a copy with no .git', (t, setUp) => {
  const repo = setUp(empty(['a.py', 'out/b.py', 'kept.lock', 'own.lock'])).write({ '.gitignore': 'out/\nown.lock\n' });
  repo.remove('.git');
  const check = (where) => {
    t.strictSame(words(repo.step(`each_file '*.py' ${SHOW}`)), ['./a.py'], where);
    const body = 'for lock in kept.lock own.lock absent.lock; do ! is_frozen $lock || echo $lock; done';
    t.match(repo.step(body, ['--install'], { name: 'dependencies' }), { status: 0, output: /^kept\.lock\n$/ });
    t.match(repo.step(body, [], { name: 'dependencies' }), { status: 0, output: /^$/ });
  };
  check('alone');
  repo.at(repo.outside).write({ '.gitignore': '*\n' }).git('init', '-q');
  check('inside another repo, which ignores it');
});

inEveryShell(t, 'flags after -- reach the tool as they are', (t, setUp) => {
  const repo = setUp({ 'a.py': '' });
  const flags = ['-t', "it's a $(cart) *", '', '--', 'two\nlines'];
  const gives = (line, expected) => t.strictSame(words(repo.step(line, ['a.py', '--', ...flags])), expected, line);
  gives(`with_flags ${SHOW} run -- "$@"`, ['run', ...flags, './a.py']);
  gives(`with_flags ${SHOW} run`, ['run', ...flags]);
  gives(`with_flags ${SHOW} a -- b -- "$@"`, ['a', '--', 'b', ...flags, './a.py']);
  gives(`each_file '*.py' ${SHOW} -- "$@"`, [...flags, './a.py']);
  gives(`${SHOW} "$@"`, ['./a.py']);
});

inEveryShell(t, 'the coverage report starts empty, in the test step alone', (t, setUp) => {
  const repo = setUp().write({ lcov: 'old\n' });
  const options = { cwd: '.', env: { SNUFF_COVERAGE: 'lcov' } };
  repo.step('true', [], { ...options, name: 'lint' });
  t.equal(repo.read('lcov'), 'old\n');
  repo.step('echo new >>"$SNUFF_COVERAGE"', [], options);
  t.equal(repo.read('lcov'), 'new\n');
});
