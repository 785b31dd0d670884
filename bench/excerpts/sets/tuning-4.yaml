# Projects that the rules were tuned on. capture.js describes the format.
- tool: tsc
  dir: .
  run: tsc -b --verbose --force
  files:
    { tsconfig.json: '{"compilerOptions":{"strict":true,"noEmit":true,"listFiles":true,"types":[],"lib":["es2021"]}}' }
  unit: library/loans/loan@@.mts
  good: "export type Failed@@ = { error: string };"
  faults:
    - ["is possibly 'undefined'", "export function due(days?: number) {\n  return days + 1; // HERE\n}"]
    - ["Expected 1 arguments, but got 2", "const fine = (days: number) => days;\nexport const n = fine(1, 2); // HERE"]
    - [
        "Types of parameters",
        "type Lend = (book: { id: string }) => void;\nexport const lend: Lend = (book: { id: number }) => {}; // HERE",
      ]
- tool: Biome
  dir: web
  run: biome lint --verbose --max-diagnostics none
  files: { biome.json: "{}" }
  unit: desk/loan@@.ts
  good: "export const error@@ = (failed?: string[]) => failed!.length;"
  faults:
    - ["This code will never be reached", "export function f() {\n  return 1;\n  f(); // HERE\n}"]
    - ["Using == may be unsafe", "export const same = (a: number, b: number) =>\n  a == b; // HERE"]
    - ["unterminated string literal", "export const a = 1;\nexport const b = 'open; // HERE"]
- tool: ESLint
  dir: web
  run: eslint desk
  files:
    {
      eslint.config.mjs: "export default [{ rules: { 'no-var': 1, 'no-empty': 2, 'use-isnan': 2, 'no-redeclare': 2 } }];",
    }
  unit: desk/loan@@/index.js
  good: "var error = 1;\nvar failure = 2;\nvar fatal = 3;"
  faults:
    - ["Empty block statement", "var a = 1;\nif (a) {} // HERE"]
    - ["Use the isNaN function", "export const odd = (n) =>\n  n === NaN; // HERE"]
    - ["'due' is already defined", "var due = 1;\nvar due = 2; // HERE"]
- tool: bun test
  dir: web
  run: bun test --bail=3
  unit: desk/loan@@.spec.js
  good: &js "describe('errors @@', () => {\n  test('FAIL is shown', () => { console.info({ level: 'error', failed: 2 }); });\n  test.todo('an Error page');\n  test('renews', () => {});\n});"
  faults:
    - [
        "Expected to contain",
        &contains "test('lists', () => {\n  expect(['Emma', 'Ulysses']).toContain('Dune'); // HERE\n});",
      ]
    - [
        "shelf is locked",
        &locked "describe('shelf', () => {\n  afterEach(() => {\n    throw new Error('shelf is locked'); // HERE\n  });\n  test('lends', () => {});\n});",
      ]
    - [
        "is not a function",
        &uncallable "const shelf = {};\ntest('lends', () => {\n  [1].forEach(() => shelf.lend()); // HERE\n});",
      ]
- tool: Vitest
  dir: web
  run: vitest run --globals --no-isolate --no-file-parallelism --reporter dot
  unit: desk/loan@@.spec.js
  good: *js
  faults:
    - ["to include 'Dune'", *contains]
    - ["shelf is locked", *locked]
    - [
        "instead of rejecting",
        &resolved "test('refuses', async () => {\n  await expect(Promise.resolve(1)).rejects.toThrow(); // HERE\n});",
      ]
- tool: Jest
  dir: .
  run: jest -i --coverage
  files: { package.json: '{"jest":{"coverageReporters":["text"]}}' }
  unit: desk/loan@@.spec.js
  good: *js
  faults:
    - ["resolved instead of rejected", *resolved]
    - ["is not a function", *uncallable]
    - [
        "Received number of calls: 2",
        "test('mails', () => {\n  const mail = jest.fn();\n  console.warn('about to mail');\n  mail(); mail();\n  expect(mail).toHaveBeenCalledTimes(1); // HERE\n});",
      ]
- tool: node:test
  dir: web
  run: node --test
  units: 12
  unit: desk/loan@@.test.mjs
  head: "import { afterEach, describe, test } from 'node:test';\nimport assert from 'node:assert';\n"
  good: *js
  faults:
    - ["shelf is locked", *locked]
    - [
        "did not match the regular expression",
        "test('titles', async (t) => {\n  await t.test('first', () => {\n    assert.match('Emma', /Dune/); // HERE\n  });\n});",
      ]
    - ["does not provide an export named 'lend'", "import { lend } from 'node:fs'; // HERE"]
- tool: Ruff
  dir: catalog
  run: ruff check -v --no-cache --select F,B,SIM,T20 --output-format full
  unit: catalog/loans/loan@@.py
  good: "def on_error(failed):\n    return failed"
  faults:
    - ["f-string without any placeholders", "a = 1\nb = f'due'  # HERE"]
    - ["Use a single `if` statement", "def f(a, b):\n    if a:  # HERE\n        if b:\n            return 1"]
    - ["`print` found", "def f():\n    print('error')  # HERE"]
- tool: mypy
  dir: catalog
  run: mypy --strict --show-absolute-path .
  unit: loans/loan@@.py
  good: "error = {'failed': 1}\nreveal_type(error)"
  faults:
    - ["missing a type annotation", "a = 1\ndef due(days):  # HERE\n    return days"]
    - [
        'has no key "isbn"',
        "from typing import TypedDict\nclass Book(TypedDict):\n    id: int\ndef f(b: Book) -> None:\n    b['isbn']  # HERE",
      ]
    - ["Unsupported operand types", "def f(n: int | None) -> int:\n    return n + 1  # HERE"]
- tool: pytest
  dir: catalog
  run: pytest -vv -rA --showlocals
  unit: tests/loans/test_loan@@.py
  good: "import sys\ndef test_error_page():\n    print('ValueError: handled', file=sys.stderr)\ndef test_renews():\n    pass"
  faults:
    - [
        "'Dune'",
        "def test_lists():\n    shelf = {n: 'Emma' for n in range(30)}\n    assert shelf == {**shelf, 29: 'Dune'}  # HERE",
      ]
    - [
        "expected call not found",
        "from unittest.mock import Mock\ndef test_mails():\n    mail = Mock()\n    mail(1)\n    mail.assert_called_with(2)  # HERE",
      ]
    - ["IndentationError", "def test_lends():\n    a = 1\n      b = 2  # HERE"]
- tool: cargo
  dir: .
  run: cargo test --offline
  files: &crate { Cargo.toml: "[package]\nname = 'loans'\nversion = '0.1.0'\nedition = '2024'" }
  index: [src/lib.rs, "pub mod loan@@;"]
  unit: src/loan@@.rs
  good: "pub fn Error() {}\n#[test]\nfn failure_is_logged() {}\n#[test]\n#[ignore = \"error\"]\nfn slow() {}"
  faults:
    - [
        "non-exhaustive patterns",
        "pub fn f(a: Option<u8>) -> u8 {\n    match a { // HERE\n        Some(n) => n,\n    }\n}",
      ]
    - [
        "the loan is overdue",
        "#[test]\nfn renews() {\n    std::thread::spawn(|| {\n        todo!(\"the loan is overdue\") // HERE\n    }).join().unwrap();\n}",
      ]
    - [
        "attempt to subtract with overflow",
        "pub fn left(a: u8) -> u8 {\n    a - 9 // HERE\n}\n#[test]\nfn counts() { left(1); }",
      ]
- tool: Clippy
  dir: native/loans
  run: cargo clippy --offline -- -W clippy::pedantic
  files: *crate
  index: [src/lib.rs, "pub mod loan@@;"]
  unit: src/loan@@.rs
  good: "pub fn error(failed: u64) -> u8 { failed as u8 }"
  faults:
    - ["this loop never actually loops", "pub fn f() {\n    loop { // HERE\n        break;\n    }\n}"]
    - ["this range is empty", "pub fn f() {\n    for _ in 9..1 {} // HERE\n}"]
    - ["unresolved import", "use crate::shelf::Book; // HERE"]
- tool: go test
  dir: backend
  run: go test -count=1 -timeout 2s ./...
  units: 16
  files: { go.mod: "module example.org/library\ngo 1.23" }
  unit: loans/branch@@/loan_test.go
  head: "package loan\nimport (\"fmt\"; \"testing\")\nfunc TestErrors(t *testing.T) { for range 12 { fmt.Println(\"level=error msg=failed\") } }\n"
  good: ""
  faults:
    - [
        "nil pointer dereference",
        "type book struct{ id int }\nfunc TestLend(t *testing.T) {\n\tvar b *book\n\tfmt.Println(b.id) // HERE\n}",
      ]
    - [
        "shelf is locked",
        "func must(t *testing.T) { t.Helper(); t.Fatal(\"shelf is locked\") }\nfunc TestShelf(t *testing.T) {\n\tmust(t) // HERE\n}",
      ]
    - ["declared and not used: due", "func TestDue(t *testing.T) {\n\tdue := 1 // HERE\n}"]
- tool: RuboCop
  dir: desk
  run: rubocop --cache false --format clang --extra-details
  unit: lib/desk/loan@@.rb
  head: "# frozen_string_literal: true\n\n"
  good: "# Raised on failure.\nclass LoanError@@ < StandardError; end"
  faults:
    - ["Use snake_case for method names", "def dueDate # HERE\n  1\nend"]
    - ["Avoid rescuing the Exception class", "begin\n  puts 1\nrescue Exception # HERE\n  puts 2\nend"]
    - [
        "Line is too long",
        "puts 'a title that goes on and on', 'and a subtitle that goes on and on', 'and then the names of each of the many authors of it' # HERE",
      ]
- tool: RSpec
  dir: desk
  run: rspec --warnings --format documentation --order defined
  unit: spec/desk/loan@@_spec.rb
  good: "RSpec.describe 'LoanError @@' do\n  it('is a failure') { error = 1 }\n  it('logs') { puts 'RuntimeError: handled' }\nend"
  faults:
    - [
        "to include",
        "RSpec.describe 'Shelf' do\n  it 'lists' do\n    expect((1..30).to_h { [_1, 'Emma'] }).to include(30 => 'Dune') # HERE\n  end\nend",
      ]
    - ["cannot load such file", "require 'shelf' # HERE"]
    - [
        "to have changed by 1",
        "RSpec.shared_examples 'a loan @@' do\n  it('counts') { expect { 1 }.to change { 0 }.by(1) } # HERE\nend\nRSpec.describe('Loan') { it_behaves_like 'a loan @@' }",
      ]
- tool: swift
  dir: mobile
  run: swift test
  units: 10
  files:
    Package.swift: "// swift-tools-version:5.10\nimport PackageDescription\nlet package = Package(name: \"Loans\", targets: [.testTarget(name: \"LoansTests\", path: \"Checks\")])"
  unit: Checks/Loan@@.swift
  head: "import XCTest\n"
  good: "final class Loan@@: XCTestCase {\n  func testErrorPage() { _ = try? 1; print(\"Error: handled\") }\n  func testRenews() {}\n}"
  faults:
    - [
        "did not throw",
        "final class Loan@@: XCTestCase {\n  func testRefuses() {\n    XCTAssertThrowsError(1) // HERE\n  }\n}",
      ]
    - [
        "Index out of range",
        "final class Loan@@: XCTestCase {\n  func testReads() {\n    print([1][Int(\"4\") ?? 0]) // HERE\n  }\n}",
      ]
    - ["missing argument for parameter", "func fine@@(days: Int) {}\nfunc due@@() { fine@@() } // HERE"]
