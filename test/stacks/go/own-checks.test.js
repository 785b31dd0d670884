import t from 'tap';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { adoptNew } from '../adopt-new.js';
import { workflow } from '../workflow.js';
import { ADD, ADD_TEST, library } from './module.js';

const SOURCE = './sum/sum.go';
/** gofmt would rewrite it, and go vet reports it. */
const UNTIDY = 'package sum\n\nfunc Same(a int) int {\n\ta  = a\n\treturn a\n}\n';
const FILES = { ...library('.', 'top'), 'sum/old.go': UNTIDY };
const taggedTest = (sum) =>
  `//go:build extra\n\n${ADD_TEST.replace('TestAdd', 'TestExtra').replace('!= 3', `!= ${sum}`)}`;

await t.test("a module is held to its CI's flags, packages and variables, and to no more", needs('go'), async (t) => {
  const repo = adopt(t, {
    ...FILES,
    'sum/extra_test.go': taggedTest(3),
    'sum/mode_test.go': ADD_TEST.replace('TestAdd', 'TestMode')
      .replace('"testing"', '(\n\t"os"\n\t"testing"\n)')
      .replace('Add(1, 2) != 3', 'os.Getenv("MODE") != "a b"'),
    'e2e/e2e_test.go': 'package e2e\n\nfunc init() { panic("needs a cluster") }\n',
    ...workflow([{ run: 'go test -v -tags extra -coverprofile c.out ./sum/...', env: { MODE: 'a b' } }]),
  });
  assertPassesThenSkips(t, repo, '.');
  assertRow(t, repo, '.', { edits: { 'sum/old.go': `${UNTIDY}\n// More.\n` }, row: 'PASS' });
  assertFaultsFail(t, repo, '.', { test: { 'sum/extra_test.go': taggedTest(4) } });
});

await t.test('with no checks, existing code is judged where it changes', needs('go', 'gofmt'), async (t) => {
  const repo = adopt(t, FILES);
  assertPassesThenSkips(t, repo, '.');
  assertRow(t, repo, '.', { edits: { [SOURCE]: `${ADD}\n// More.\n` }, row: 'PASS' });
  t.equal(repo.read('sum/old.go'), UNTIDY);
  assertRow(t, repo, '.', { edits: { 'sum/old.go': `${UNTIDY}\n// More.\n` }, row: 'PASS' });
  const more = `${UNTIDY}\n${UNTIDY.replace(/.*\n\n/, '').replace('Same', 'Again')}`;
  assertRow(t, repo, '.', { edits: { 'sum/old.go': more }, row: 'FAIL lint', says: /old\.go:9:.*self-assignment/ });
  t.match(repo.generate(['--check']), { status: 0 });
});

await t.test('a new module is judged whole, also once it is committed', async (t) => {
  const repo = adoptNew(t, FILES);
  t.match(repo.read('bin/_root/lint'), /^each_package go vet/m);
  t.match(repo.generate(['--check']), { status: 0 });
});

await t.test('of a matrix, the step takes the call that finds most', async (t) => {
  const strategy = { matrix: { flags: ['', '-tags lean', '-race', '-short'] } };
  const commands = [`go test $\{{ matrix.flags }} ./...`, 'go vet -tags extra ./...', 'test -z "$(gofmt -s -l sum)"'];
  const repo = adopt(t, { ...FILES, 'gen/gen.go': 'package gen\n', ...workflow(commands, { strategy }) });
  t.match(repo.read('bin/_root/test'), 'each_package go test -race -- ');
  t.match(repo.read('bin/_root/lint'), "each_package go vet '-tags=extra' -- ");
  t.match(repo.read('bin/_root/format'), /^each_file .*'!gen' gofmt -w -s -- /m);
});
