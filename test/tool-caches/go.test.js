import t from 'tap';
import { ADD, ADD_TEST, goMod } from '../stacks/go/module.js';
import { adopt, assertRow } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';

const program = (status) => `package main\n\nimport "os"\n\nfunc main() {\n\tos.Exit(${status})\n}\n`;
const RUNS_PROGRAM = `package e2e

import (
	"os/exec"
	"testing"
)

func TestProgram(t *testing.T) {
	if err := exec.Command("go", "run", "../cmd").Run(); err != nil {
		t.Fatal(err)
	}
}
`;
const MODULE = { 'svc/go.mod': goMod('svc'), 'svc/cmd/main.go': program(0), 'svc/e2e/run_test.go': RUNS_PROGRAM };

t.test('a test that runs the program is not answered from the cache', needs('go', 'gofmt'), async (t) => {
  const repo = adopt(t, MODULE);
  const gate = '\ngates:\n  - { name: e2e, run: go test ./..., cwd: svc, paths: [svc/] }\n';
  repo.write({ 'snuff.yaml': repo.read('snuff.yaml') + gate }).commit();
  t.equal(repo.run('go', ['test', './...'], { cwd: 'svc' }).status, 0);
  assertRow(t, repo, 'svc', { args: ['--all'], row: 'PASS' });
  repo.write({ 'svc/cmd/main.go': program(1) });
  t.match(repo.run('go', ['test', './...'], { cwd: 'svc' }).stdout, '(cached)', 'Go itself is fooled');
  t.match(assertRow(t, repo, 'svc', { row: 'FAIL test' }).rows.e2e, /^FAIL/, 'a gate is not');
  assertRow(t, repo, 'svc', { phase: 'changed', row: 'FAIL test' });
  t.equal(repo.run('svc/bin/test').status, 1, 'nor is the step when it is called directly');
});

t.test('changed tests the packages that import a changed one, and no others', needs('go', 'gofmt'), async (t) => {
  const wrapper = (name, inner) =>
    `package ${name}\n\nimport "example.invalid/svc/${inner}"\n\nvar Add = ${inner}.Add\n`;
  const repo = adopt(t, {
    'svc/go.mod': goMod('svc'),
    'svc/sum/sum.go': ADD,
    'svc/sum/sum_test.go': ADD_TEST.replace('(1, 2)', '(3, 0)'),
    'svc/cart/cart.go': wrapper('cart', 'sum'),
    'svc/shop/shop_test.go': ADD_TEST.replace('sum', 'shop')
      .replace('import "testing"', 'import (\n\t"example.invalid/svc/cart"\n\t"testing"\n)')
      .replace('if Add', 'if cart.Add'),
    'svc/apart/apart_test.go': 'package apart\n\nfunc init() {\n\tpanic("not about the change")\n}\n',
  });
  const changed = (text, row) =>
    assertRow(t, repo, 'svc', { phase: 'changed', edits: { 'svc/sum/sum.go': text }, row });
  changed(ADD.replace('a + b', 'b + a'), 'PASS');
  changed(ADD.replace('+', '-'), 'FAIL test');
});

t.test('a header in another folder is compiled again', needs('go', 'gofmt', 'cc'), async (t) => {
  const repo = adopt(t, {
    'svc/go.mod': goMod('svc'),
    'svc/include/n.h': '#define N 1\n',
    'shared/m.h': '#define M 1\n',
    'svc/a.go':
      'package svc\n\n// #cgo CFLAGS: -I${SRCDIR}/include -I${SRCDIR}/../shared\n// #include "n.h"\n// #include "m.h"\nimport "C"\n\nconst Sum = C.N + C.M\n',
    'svc/a_test.go':
      'package svc\n\nimport "testing"\n\nfunc TestSum(t *testing.T) {\n\tif Sum != 2 {\n\t\tt.Fail()\n\t}\n}\n',
  });
  assertRow(t, repo, 'svc', { row: 'PASS' });
  assertRow(t, repo, 'svc', { edits: { 'svc/include/n.h': '#define N 2\n' }, row: 'FAIL test' });
  assertRow(t, repo, 'svc', { edits: { 'shared/m.h': '#define M 2\n' }, row: 'FAIL test' });
});
