# Projects that the rules were tuned on. capture.js describes the format.
- tool: tsc
  dir: apps/web
  run: tsc --listFiles
  files: { tsconfig.json: '{"compilerOptions":{"strict":true,"noEmit":true,"types":[],"lib":["es2020"]}}' }
  unit: src/error@@.ts
  good: "export const code@@: number = 1;"
  faults:
    - ["is not assignable to type 'number'", "\nexport const total: number = 'ten'; // HERE"]
    - ["Cannot find module './gone'", "import { a } from './gone'; // HERE\nexport const b = a;"]
- tool: Biome
  dir: apps/web
  run: biome lint --error-on-warnings .
  files: { biome.json: "{}" }
  unit: src/cart@@.js
  good: "export function error@@() {\n  let failed = 1;\n  return failed;\n}"
  faults:
    - ["unexpected use of the debugger", "export function f() {\n  debugger; // HERE\n}"]
    - ["Expected an expression", "export const a = 1;\nexport const b = ; // HERE"]
- tool: ESLint
  dir: apps/web
  run: eslint .
  files: { eslint.config.mjs: "export default [{ rules: { 'no-unused-vars': 'warn', 'no-undef': 'error' } }];" }
  unit: src/cart@@.js
  good: "const error = 1;\nconst failed = 2;"
  faults:
    - ["'basket' is not defined", "const a = 1;\nconst b = 1;\nexport const c = basket; // HERE"]
    - ["Parsing error: Unexpected token", "export const a = 1;\nexport const b = ; // HERE"]
- tool: bun test
  dir: apps/web
  run: bun test
  unit: test/cart@@.test.js
  good: &js "test('reports an error @@', () => { console.log('error: retrying request @@'); });\ntest('fails over', () => {});"
  faults: &js-faults
    - ["Expected: 41", "test('adds', () => {\n  expect(20 + 22).toBe(41); // HERE\n});"]
    - [
        "no such coupon",
        "function redeem() {\n  throw new RangeError('no such coupon'); // HERE\n}\ntest('redeems', () => { redeem(); });",
      ]
- tool: Vitest
  dir: apps/web
  run: vitest run --globals --no-isolate --no-file-parallelism
  unit: test/cart@@.test.js
  good: *js
  faults:
    - ["expected 42 to be 41", "test('adds', () => {\n  expect(20 + 22).toBe(41); // HERE\n});"]
    - [
        "to deeply equal",
        "test('lists', () => {\n  const rows = Array.from({ length: 30 }, (_, id) => ({ id }));\n  expect(rows).toEqual([]); // HERE\n});",
      ]
- tool: Jest
  dir: apps/web
  run: jest -i --no-cache
  files: { package.json: '{"jest":{"transform":{}}}' }
  unit: test/cart@@.test.js
  good: *js
  faults: *js-faults
- tool: node:test
  dir: apps/web
  run: node --test
  units: 12
  unit: test/cart@@.test.mjs
  head: "import { test } from 'node:test';\nimport assert from 'node:assert/strict';\n"
  good: *js
  faults:
    - ["42 !== 41", "test('adds', () => {\n  assert.equal(20 + 22, 41); // HERE\n});"]
    - ["no such coupon", "test('redeems', () => { // HERE\n  throw new RangeError('no such coupon'); // HERE\n});"]
- tool: Ruff
  dir: api
  run: ruff check -v --no-cache --select E,F .
  unit: src/errors@@.py
  good: "ERROR = 1"
  faults:
    - ["`os` imported but unused", "import os  # HERE"]
    - ["Undefined name `rate`", "def tax(n):\n    return n * rate  # HERE"]
- tool: mypy
  dir: api
  run: mypy src
  unit: src/errors@@.py
  good: "def on_error():\n    failed: int = 1\n    return failed"
  faults:
    - ["Incompatible return value type", "def total() -> int:\n    return 'ten'  # HERE"]
    - ["No overload variant of", "rows = [1]\nrows['a']  # HERE"]
- tool: pytest
  dir: api
  run: pytest -v
  unit: tests/test_pay@@.py
  good: "import warnings\ndef test_error_is_logged():\n    warnings.warn('error codes are deprecated')\ndef test_failed_card():\n    pass"
  faults:
    - [
        "assert 42 == 41",
        "def test_adds():\n    total = 42\n    print('error: card declined\\n' * 20)\n    assert total == 41  # HERE",
      ]
    - ["Expecting property name", "import json\ndef test_parses():\n    json.loads('{oops')  # HERE"]
    - ["No module named 'ledger'", "import ledger  # HERE"]
- tool: cargo
  dir: crates/core
  run: cargo test --offline
  files: &crate
    ../../Cargo.toml: "[workspace]\nmembers = ['crates/core']\nresolver = '2'"
    Cargo.toml: "[package]\nname = 'shop'\nversion = '0.1.0'\nedition = '2021'"
  index: [src/lib.rs, "pub mod m@@;"]
  unit: src/m@@.rs
  good: "pub fn run() { let error = 1; }\n#[test]\nfn error_is_reported() {}"
  faults:
    - ["mismatched types", "pub fn total() -> u32 {\n    \"ten\" // HERE\n}"]
    - ["left: 42", "#[test]\nfn adds() {\n    assert_eq!(20 + 22, 41); // HERE\n}"]
- tool: Clippy
  dir: crates/core
  run: cargo clippy --offline
  files: *crate
  index: [src/lib.rs, "pub mod m@@;"]
  unit: src/m@@.rs
  good: "pub fn error() -> u32 { return 1; }"
  faults:
    - ["equal expressions as operands", "pub fn same(a: u32) -> bool {\n    a == a // HERE\n}"]
    - ["approximate value of", "pub fn area(r: f64) -> f64 {\n    3.14159 * r * r // HERE\n}"]
- tool: go test
  dir: services/pay
  run: go test -v ./...
  files: { go.mod: "module example.com/pay\ngo 1.21", other/c01_test.go: "package other" }
  unit: internal/card/c@@_test.go
  head: "package card\nimport \"testing\"\n"
  good: 'func TestError@@(t *testing.T) { t.Log("error: retrying") }'
  faults:
    - ["got 42, want 41", "func TestAdd@@(t *testing.T) {\n\tt.Errorf(\"got %d, want 41\", 42) // HERE\n}"]
    - ["index out of range", "func TestRow@@(t *testing.T) {\n\tvar rows []int\n\t_ = rows[3] // HERE\n}"]
    - ["undefined: rate", "func TestTax@@(t *testing.T) {\n\t_ = rate // HERE\n}"]
- tool: RuboCop
  dir: store
  run: rubocop --cache false --fail-level error
  files: { .rubocop.yml: "Lint/UselessAssignment:\n  Severity: error" }
  unit: lib/cart@@.rb
  good: 'puts "error"'
  faults:
    - ["Useless assignment to variable", "def total\n  sum = 1 # HERE\n  2\nend"]
    - ["unexpected token", "def total\n  1 + ) # HERE\nend"]
- tool: RSpec
  dir: store
  run: rspec --format documentation
  unit: spec/cart@@_spec.rb
  good: "RSpec.describe 'Error @@' do\n  it('logs a failure') { warn 'error: retrying' }\n  it 'raises an error later'\nend"
  faults:
    - ["expected: 41", "RSpec.describe 'Cart' do\n  it 'adds' do\n    expect(42).to eq(41) # HERE\n  end\nend"]
    - ["uninitialized constant Ledger", "RSpec.describe Ledger do # HERE\nend"]
- tool: swift
  dir: ios/Kit
  run: swift test
  units: 10
  files:
    Package.swift: "// swift-tools-version:5.9\nimport PackageDescription\nlet package = Package(name: \"Kit\", targets: [.testTarget(name: \"KitTests\")])"
  unit: Tests/KitTests/Cart@@.swift
  head: "import XCTest\n"
  good: "final class Cart@@: XCTestCase {\n  func testError() { var failed = 1; print(\"error: retrying\", failed) }\n}"
  faults:
    - [
        '("42") is not equal to ("41")',
        "final class Cart@@: XCTestCase {\n  func testAdds() {\n    XCTAssertEqual(42, 41) // HERE\n  }\n}",
      ]
    - [
        "cannot find 'rate' in scope",
        "final class Cart@@: XCTestCase {\n  func testTax() {\n    print(rate) // HERE\n  }\n}",
      ]
