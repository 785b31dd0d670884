# Written after the rules, and never used to tune them. capture.js describes the format.
- tool: tsc
  dir: apps/kiosk
  run: tsc --noEmit --listFiles --diagnostics
  files:
    { tsconfig.json: '{"compilerOptions":{"strict":true,"allowJs":true,"checkJs":true,"types":[],"lib":["es2020"]}}' }
  unit: src/menu/dish@@.ts
  good: "export enum Outcome@@ { Error, Failed }"
  faults:
    - ["Did you mean 'length'", "const dishes = ['soup'];\nexport const n = dishes.lenght; // HERE"]
    - ["implicitly has an 'any' type", "export function price(\n  dish, // HERE\n) { return 1; }"]
    - [
        "has no exported member 'Tip'",
        "import { Tip } from './tips@@'; // HERE\nexport const t = Tip;",
        { src/menu/tips@@.ts: "export const a = 1;" },
      ]
- tool: Biome
  dir: apps/kiosk
  run: biome check --error-on-warnings --formatter-enabled=false --assist-enabled=false
  files: { biome.json: "{}" }
  unit: src/menu/dish@@.js
  good: "export const error@@ = (failed) => Math.pow(failed, 2);"
  faults:
    - ["is unused", "export function f() {\n  const tip = 1; // HERE\n  return 2;\n}"]
    - ["is assigned to itself", "export function f(o) {\n  let a = o;\n  a = a; // HERE\n  return a;\n}"]
    - [
        "Unsafe usage of 'return'",
        "export function f() {\n  try {\n    f();\n  } finally {\n    return 2; // HERE\n  }\n}",
      ]
- tool: ESLint
  dir: .
  run: eslint --report-unused-disable-directives .
  files:
    { eslint.config.mjs: "export default [{ rules: { 'no-magic-numbers': 1, 'valid-typeof': 2, 'no-eval': 2 } }];" }
  unit: src/menu/dish@@.cjs
  good: "exports.error = fail(404, 500, 503);"
  faults:
    - ["Invalid typeof comparison value", "fail(7);\nexports.a = typeof a === 'strnig'; // HERE"]
    - ["can be harmful", "fail(7);\neval('1'); // HERE"]
    - ["Unused eslint-disable directive", "fail(7);\n// eslint-disable-next-line no-eval -- HERE\nfail();"]
- tool: bun test
  dir: apps/kiosk
  run: bun test --rerun-each 2
  unit: specs/dish@@.test.js
  good: &js "describe('Error screen @@', () => {\n  test('says failed', () => { console.error('payment error: declined (attempt 2)'); });\n  test('resets', () => {});\n});"
  faults:
    - ["Expected length: 3", &length "test('counts', () => {\n  expect(['soup', 'tea']).toHaveLength(3); // HERE\n});"]
    - [
        "JSON Parse error",
        "const read = (text) => JSON.parse(text);\ntest('reads', () => {\n  read('{soup'); // HERE\n});",
      ]
    - [
        "oven is cold",
        &oven "class OvenError extends Error {}\ndescribe('oven', () => {\n  test.each([1, 2, 3])('bakes %i', () => {\n    throw new OvenError('oven is cold'); // HERE\n  });\n});",
      ]
- tool: Vitest
  dir: apps/kiosk
  run: vitest run --globals --no-isolate
  unit: specs/dish@@.test.js
  good: *js
  faults:
    - ["to have a length of 3", *length]
    - ["oven is cold", *oven]
    - [
        "mismatched",
        &snapshot "test('prints', () => {\n  expect('soup').toMatchInlineSnapshot(`\"tea\"`); // HERE\n});",
      ]
- tool: Jest
  dir: apps/kiosk
  run: jest -i --verbose --ci
  files: { package.json: "{}" }
  unit: specs/dish@@.test.js
  good: *js
  faults:
    - ['Received: "soup"', *snapshot]
    - [
        "in JSON at position 1",
        &json "const read = (text) => JSON.parse(text); // HERE\ntest('reads', () => {\n  read('{soup');\n});",
      ]
    - ["Expected two assertions", "test('orders', () => {\n  expect.assertions(2); // HERE\n  expect(1).toBe(1);\n});"]
- tool: node:test
  dir: .
  run: node --test --experimental-test-coverage
  units: 12
  unit: specs/dish@@.test.js
  head: "const { before, describe, test } = require('node:test');\nconst assert = require('node:assert/strict');\n"
  good: *js
  faults:
    - ["in JSON at position 1", *json]
    - [
        "evaluated to a falsy value",
        "describe('menu', () => {\n  test('has soup', () => {\n    assert.ok([].includes('soup')); // HERE\n  });\n});",
      ]
    - ["Cannot find module './oven'", "require('./oven'); // HERE"]
- tool: Ruff
  dir: .
  run: ruff check -v --no-cache --select E,W,F,N,C4,RET
  unit: kitchen/orders/dish@@.py
  good: "ERRORS = ('failed',)"
  faults:
    - ["Comparison to `None`", "def f(a):\n    return a == None  # HERE"]
    - ["should use CapWords", "A = 1\nclass dish:  # HERE\n    pass"]
    - ["Unnecessary generator", "A = 1\nB = list(n + 1 for n in range(3))  # HERE"]
- tool: mypy
  dir: kitchen
  run: mypy --show-error-end --warn-unused-ignores -p orders
  files: { orders/__init__.py: "" }
  unit: orders/dish@@.py
  good: "def failed(error):\n    code: int = error\n    reveal_type(code)"
  faults:
    - [
        "Cannot instantiate abstract class",
        "import abc\nclass Dish(abc.ABC):\n    @abc.abstractmethod\n    def cook(self) -> None: ...\nDish()  # HERE",
      ]
    - ['Unused "type: ignore" comment', "a = 1\nb = 2  # type: ignore  # HERE"]
    - [
        "has incompatible type",
        "from typing import Protocol\nclass Oven(Protocol):\n    heat: int\ndef bake(o: Oven) -> None: ...\nbake('cold')  # HERE",
      ]
- tool: pytest
  dir: kitchen
  run: pytest -W error::UserWarning -ra
  unit: tests/test_dish@@.py
  good: "import pytest, warnings\n@pytest.mark.parametrize('code', range(5))\ndef test_error(code):\n    warnings.warn('error codes', DeprecationWarning)\n@pytest.mark.skip('fails')\ndef test_later(): ..."
  faults:
    - [
        "oven is cold",
        "import asyncio\nasync def bake():\n    raise RuntimeError('oven is cold')  # HERE\ndef test_bakes():\n    asyncio.run(bake())",
      ]
    - ["Obtained: 0.30", "import pytest\ndef test_tip():\n    assert 0.1 + 0.2 == pytest.approx(0.4)  # HERE"]
    - [
        "No such file or directory",
        "import pytest\n@pytest.fixture\ndef menu():\n    yield\n    open('menu.txt')  # HERE\ndef test_menu(menu): ...",
      ]
- tool: cargo
  dir: till
  run: cargo test --offline -- --test-threads 1
  files: &crate { Cargo.toml: "[package]\nname = 'till'\nversion = '0.1.0'\nedition = '2021'" }
  index: [src/lib.rs, "pub mod dish@@;"]
  unit: src/dish@@.rs
  good: "pub fn error() { let mut failed = 0; }\n#[test]\nfn error_is_shown() { eprintln!(\"Error: declined\") }"
  faults:
    - [
        "does not live long enough",
        "pub fn f() -> usize {\n    let r;\n    {\n        let s = String::new();\n        r = &s; // HERE\n    }\n    r.len()\n}",
      ]
    - [
        "the menu has soup",
        "#[test]\nfn lists() {\n    println!(\"loading\");\n    None::<u8>.expect(\"the menu has soup\"); // HERE\n}",
      ]
    - ["expected `;`", "pub fn f() -> u8 {\n    let a = 1 // HERE\n    let b = 2;\n    a + b\n}"]
- tool: Clippy
  dir: till
  run: cargo clippy --offline --tests -- -D clippy::complexity -D clippy::perf
  files: *crate
  index: [src/lib.rs, "pub mod dish@@;"]
  unit: src/dish@@.rs
  good: "pub fn error(failed: &str) -> bool { let n = failed.is_empty(); n }"
  faults:
    - ["using `clone` on type `u8`", "pub fn f(a: u8) -> u8 {\n    a.clone() // HERE\n}"]
    - ["too many arguments", "pub fn f(_: u8, _: u8, _: u8, _: u8, _: u8, _: u8, _: u8, _: u8) {} // HERE"]
    - ["useless use of `format!`", "pub fn f() -> String {\n    format!(\"soup\") // HERE\n}"]
- tool: go test
  dir: .
  run: go test -v -count=1 -timeout 1s ./...
  units: 12
  files: { go.mod: "module example.net/cafe\ngo 1.24" }
  unit: internal/menu@@/menu_test.go
  head: "package menu_test\nimport (\"testing\"; \"time\")\nfunc TestErrorScreen(t *testing.T) { t.Skip(\"error: not before\", time.Second) }\n"
  good: ""
  faults:
    - ["test timed out after 1s", "func TestBakes(t *testing.T) {\n\ttime.Sleep(time.Minute) // HERE\n}"]
    - [
        "want soup",
        "func TestMenu(t *testing.T) {\n\tt.Run(\"lunch\", func(t *testing.T) {\n\t\tt.Run(\"first\", func(t *testing.T) { t.Error(\"got tea, want soup\") }) // HERE\n\t})\n\tt.Run(\"dinner\", func(t *testing.T) {})\n}",
      ]
    - ["cannot use", "func TestTip(t *testing.T) {\n\ttime.Sleep(\"soon\") // HERE\n}"]
- tool: RuboCop
  dir: cafe
  run: rubocop --cache false --display-time
  unit: app/services/dish@@.rb
  head: "# frozen_string_literal: true\n\n"
  good: "raise 'failed' if ENV['ERROR']"
  faults:
    - ["Unused method argument", "def price(dish) # HERE\n  1\nend"]
    - ["Do not introduce global variables", "$tips = 1 # HERE"]
    - ["unexpected token kEND", "puts 1\nend # HERE"]
- tool: RSpec
  dir: cafe
  run: rspec --seed 7 --format documentation
  unit: spec/services/dish@@_spec.rb
  good: "RSpec.describe 'Error screen @@' do\n  context('when payment failed') { it('says so') { $stderr.puts 'Error: declined' } }\n  pending 'errors in French'\nend"
  faults:
    - [
        "received unexpected message :bake",
        "RSpec.describe 'Oven' do\n  it 'bakes' do\n    double('oven').bake # HERE\n  end\nend",
      ]
    - [
        "divided by 0",
        "RSpec.describe 'Bill' do\n  let(:share) { 10 / 0 } # HERE\n  it('splits') { expect(share).to eq(5) }\nend",
      ]
    - ["syntax error", "RSpec.describe 'Bill' do\n  it('splits') { 1 + } # HERE\nend"]
- tool: swift
  dir: .
  run: swift test --parallel
  units: 10
  files:
    Package.swift: "// swift-tools-version:5.9\nimport PackageDescription\nlet package = Package(name: \"Cafe\", targets: [.testTarget(name: \"CafeTests\")])"
  unit: Tests/CafeTests/Menu/Dish@@.swift
  head: "import XCTest\n"
  good: "final class Dish@@: XCTestCase {\n  func testErrorScreen() { var failed = 1; _ = failed }\n  func testResets() {}\n}"
  faults:
    - [
        "expected non-nil value",
        "final class Dish@@: XCTestCase {\n  func testLists() throws {\n    _ = try XCTUnwrap(Int(\"soup\")) // HERE\n  }\n}",
      ]
    - [
        "oven is cold",
        "final class Dish@@: XCTestCase {\n  func testBakes() {\n    precondition(Int(\"1\") == 2, \"oven is cold\") // HERE\n  }\n}",
      ]
    - ["switch must be exhaustive", "func price@@(n: Int) {\n  switch n { // HERE\n  case 1: break\n  }\n}"]
