import t from 'tap';
import { assertRow } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { adoptNew } from './adopt-new.js';
import { ADD, ADD_TEST, goMod, library } from './go/module.js';
import { crate, lock, ADD as RUST_ADD } from './rust/crate.js';

t.test('Go packages keep their own passes, across modules too', needs('go', 'gofmt'), async (t) => {
  const usesLib = ADD_TEST.replace('"testing"', '(\n\t. "example.invalid/lib/sum"\n\t"testing"\n)');
  const broken = ADD_TEST.replace('Add(1, 2)', '0');
  const readsData = ADD_TEST.replace('"testing"', '(\n\t"os"\n\t"testing"\n)').replace(
    'Add(1, 2)',
    'text, _ := os.ReadFile("word.txt"); len(text)',
  );
  const repo = adoptNew(t, {
    ...library('lib', 'lib'),
    ...library('svc', 'svc'),
    'svc/go.mod': goMod('svc', '\nrequire example.invalid/lib v0.0.0\n\nreplace example.invalid/lib => ../lib\n'),
    'svc/user/sum_test.go': usesLib,
    'svc/data/sum_test.go': readsData,
    'svc/data/word.txt': 'one',
    'svc/off/sum_test.go': `//go:build ignore\n\n${broken}`,
  });
  const gives = (edits, row, says, phase) => assertRow(t, repo, 'svc', { edits, row, says, phase });
  gives({}, 'PASS');
  gives({ 'svc/sum/sum.go': ADD.replace('a + b', 'b + a') }, 'PASS', /svc .*1 of 3 packages/);
  gives({ 'lib/sum/sum.go': ADD.replace('a + b', 'b + a') }, 'PASS', /svc .*1 of 3 packages/);
  gives({ 'lib/sum/sum.go': ADD.replace('+', '-') }, 'FAIL test');
  gives({ 'svc/data/word.txt': 'three' }, 'FAIL test');
  gives({ 'svc/off/sum_test.go': broken }, 'FAIL test');

  const edits = { 'svc/sum/sum.go': ADD.replace('a + b', 'a + b + 0') };
  gives({ ...edits, 'svc/user/sum_test.go': broken }, 'FAIL test');
  const { output } = gives({ ...edits, 'svc/user/sum_test.go': usesLib.replace('wrong', 'bad') }, 'PASS');
  t.match(output, /svc .*1 of 3 packages/, 'a package keeps its pass though another failed beside it');
});

t.test('Cargo members keep their own passes', needs('cargo'), async (t) => {
  const usesBase = '#[test]\nfn adds() {\n    assert_eq!(base::add(2, 2), 4);\n}\n';
  const files = {
    'Cargo.toml': '[workspace]\nresolver = "2"\nmembers = ["alone", "base", "user"]\n',
    ...crate('alone', 'alone'),
    ...crate('base', 'base'),
    ...crate('user', 'user', usesBase, '\n[dependencies]\nbase = { path = "../base" }\n'),
  };
  const repo = adoptNew(t, files, { prepare: lock('.') });
  const gives = (edits, row, says) => assertRow(t, repo, '.', { edits, row, says });
  gives({}, 'PASS');
  gives({ 'alone/src/lib.rs': RUST_ADD.replace('a + b', 'b + a') }, 'PASS', /1 of 3 packages/);
  gives({ 'base/src/lib.rs': RUST_ADD.replace('a + b', 'b + a') }, 'PASS', /2 of 3 packages/);
  gives({ 'base/src/lib.rs': RUST_ADD.replace('a + b', 'a * b + 1') }, 'FAIL test', /left: 5/);
  gives({ 'alone/tests/new.rs': '#[test]\nfn fails() {\n    panic!();\n}\n' }, 'FAIL test');
});
