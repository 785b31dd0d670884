import t from 'tap';
import {
  adopt,
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsAnywhere,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { adoptNew } from '../adopt-new.js';
import { ADD, ADD_TEST, goMod, library, program } from './module.js';

const MESSY = ADD.replace('a + b', 'a+b  ');
const SUSPECT = 'package other\n\nfunc Same(a int) int {\n\ta = a\n\treturn a\n}\n';
const FILES = {
  ...library('svc', 'svc'),
  'svc/main.go': program('svc'),
  'svc/notes.txt': 'not Go\n',
  'svc/sum/testdata/broken.go': 'package {\n',
  'svc/tools/generate.go': '//go:build ignore\n\npackage main\n',
};

await t.test('the scripts', (t) => assertSoundScripts(t, adoptNew(t, FILES), 'svc'));

await t.test('a module', needs('go', 'gofmt'), async (t) => {
  const repo = adoptNew(t, FILES);
  assertPassesThenSkips(t, repo, 'svc');
  assertFaultsFail(t, repo, 'svc', {
    format: { 'svc/sum/sum.go': 'package sum\n\nfunc (\n' },
    lint: { 'svc/other/other.go': SUSPECT },
    // Only the linker minds a program with no entry point.
    build: { 'svc/main.go': 'package main\n' },
    test: { 'svc/sum/sum.go': ADD.replace('+', '-') },
  });
  assertFormats(t, repo, 'svc', { path: 'svc/sum/sum.go', messy: MESSY, tidy: ADD });
  assertRow(t, repo, 'svc', { phase: 'changed', edits: { 'svc/sum/sum.go': ADD.replace('+', '-') }, row: 'FAIL test' });
  const good = ['svc/sum/sum.go', 'svc/notes.txt', 'svc/tools/generate.go', 'svc/sum/testdata/broken.go'];
  assertTakesPaths(t, repo, 'svc', 'format', { good, bad: { 'svc/other/[a] b.go': 'package {\n' } });
  assertTakesPaths(t, repo, 'svc', 'lint', { good, bad: { 'svc/other/other.go': SUSPECT } });
  assertTakesPaths(t, repo, 'svc', 'test', { good, bad: { 'svc/other/other_test.go': ADD_TEST } });
  assertRunsAnywhere(t, repo, 'svc');
  await assertRunsInEveryShell(t, repo, 'svc');
});

await t.test('a module at the root leaves out nested apps and worktrees', needs('go', 'gofmt'), async (t) => {
  const repo = adopt(t, { 'go.mod': goMod('top'), 'sum/sum.go': ADD, ...library('inner', 'inner') });
  repo.git('worktree', 'add', '-q', 'later');
  repo.write({ 'later/sum/sum.go': MESSY, 'inner/sum/sum.go': MESSY.replace('+', '-') });
  assertRow(t, repo, '.', { args: ['_root'], row: 'PASS', says: /no tests/ });
  t.equal(repo.read('later/sum/sum.go'), MESSY);
  t.equal(repo.read('inner/sum/sum.go'), MESSY.replace('+', '-'));
});

t.test('bin/changed tests an embedded file, and a package that has no tests', needs('go'), async (t) => {
  const test = (...lines) =>
    `package sum\n\nimport (\n\t_ "embed"\n\t"testing"\n\n\t"example.invalid/a/base"\n)\n\n${lines.join('\n')}\n`;
  const repo = adopt(t, {
    ...library('a', 'a'),
    'a/base/base.go': 'package base\n\nconst Name = "one"\n',
    'a/sum/name.sql': 'one',
    'a/sum/name_test.go': test(
      '//go:embed name.sql',
      'var name string',
      '',
      'func TestName(t *testing.T) {',
      '\tif name != base.Name {',
      '\t\tt.Fail()',
      '\t}',
      '}',
    ),
  });
  for (const path of ['a/sum/name.sql', 'a/base/base.go']) {
    const text = repo.read(path);
    t.match(
      repo.write({ [path]: text.replace('one', 'two') }).run('bin/changed'),
      { status: 1, stdout: 'TestName' },
      path,
    );
    repo.write({ [path]: text });
  }
});
