# Projects that the rules were tuned on. capture.js describes the format.
- tool: tsc
  dir: packages/atlas
  run: tsc --noEmit --explainFiles
  files: { tsconfig.json: '{"compilerOptions":{"strict":true,"noUnusedLocals":true,"types":[],"lib":["es2022"]}}' }
  unit: app/(maps)/[id]/tile@@.ts
  good: "export class TileError@@ extends Error {}"
  faults:
    - ["No overload matches this call", "export const d =\n  new Date({ year: 1 }); // HERE"]
    - [
        "incorrectly implements interface",
        "interface Layer { draw(): void }\nexport class Roads implements Layer {} // HERE",
      ]
    - ["is declared but its value is never read", "export function f() {\n  const zoom = 1; // HERE\n}"]
- tool: Biome
  dir: .
  run: biome ci --error-on-warnings --formatter-enabled=false
  files: { biome.json: "{}" }
  unit: site/tile@@.tsx
  good: 'export const failed@@ = (o: Record<string, string>) => o["error"];'
  faults:
    - ["This import is unused", "import { zoom } from \"./zoom\"; // HERE\nexport const a = 1;"]
    - ["Provide a text alternative", "export const Tile = () => (\n  <img src=\"a.png\" /> // HERE\n);"]
    - ["because it's a constant", "const zoom = 1;\nzoom = 2; // HERE\nexport { zoom };"]
- tool: ESLint
  dir: packages/atlas
  run: eslint --max-warnings 100
  files:
    {
      eslint.config.mjs: "export default [{ rules: { 'no-console': 1, 'no-dupe-keys': 2, 'no-unreachable': 2, 'no-fallthrough': 2 } }];",
    }
  unit: map tiles/tile@@.js
  good: "console.error('error: 1');\nconsole.error('FAIL');"
  faults:
    - ["Duplicate key 'x'", "console.log(1);\nexport default {\n  x: 1,\n  x: 2, // HERE\n};"]
    - ["Unreachable code", "export function f() {\n  return 1;\n  f(); // HERE\n}"]
    - ["Expected a 'break' statement", "switch (1) {\n  case 1: f();\n  case 2: f(); // HERE\n}"]
- tool: bun test
  dir: packages/atlas
  run: AGENT=1 bun test --coverage
  unit: tiles/tile@@.test.js
  good: &js "for (const n of [1, 2, 3]) test(`maps error ${n} to a failure`, () => { console.warn(`[tiles] Error: HTTP 50${n}, 1 failed`); });"
  faults:
    - ["did not throw", "test('rejects', () => {\n  expect(() => 1).toThrow('bad zoom'); // HERE\n});"]
    - [
        "ENOENT",
        "const fs = require('node:fs');\ntest('loads', () => {\n  fs.readFileSync('missing.png'); // HERE\n});",
      ]
    - [
        "tile server said no",
        &rejects "test('draws', async () => {\n  await draw();\n});\nasync function draw() {\n  await 1;\n  throw new Error('tile server said no', { cause: new TypeError('offline') }); // HERE\n}",
      ]
- tool: Vitest
  dir: .
  run: vitest run --globals --no-isolate --no-file-parallelism
  unit: tiles/tile@@.test.js
  good: *js
  faults:
    - [
        "to be called with arguments",
        "test('calls', () => {\n  const draw = vi.fn();\n  draw(1); draw(2);\n  expect(draw).toHaveBeenCalledWith(3); // HERE\n});",
      ]
    - [
        "nobody waited",
        "test('fires', async () => {\n  Promise.reject(new Error('nobody waited')); // HERE\n  await new Promise((done) => setTimeout(done, 5));\n});",
      ]
    - ["Cannot find module './gone.js'", "import './gone.js'; // HERE\ntest('a', () => {});"]
- tool: Jest
  dir: packages/atlas
  run: jest --ci -w 2
  files: { package.json: '{"jest":{"transform":{}}}' }
  unit: __tests__/tile@@.js
  good: *js
  faults:
    - ["Exceeded timeout of 20 ms", "test('waits', () => new Promise(() => {}), 20); // HERE"]
    - [
        "toMatchObject",
        "test('lists', () => {\n  const rows = (k) => Array.from({ length: 25 }, (_, id) => ({ id: id * k }));\n  expect(rows(1)).toMatchObject(rows(2)); // HERE\n});",
      ]
    - ["Cannot find module 'left-out'", "const a = 1;\nrequire('left-out'); // HERE"]
- tool: node:test
  dir: .
  run: node --test --test-reporter spec
  units: 12
  unit: tiles/tile@@.test.js
  head: "const { test } = require('node:test');\nconst assert = require('node:assert');\n"
  good: *js
  faults:
    - ["Missing expected exception", "test('rejects', () => {\n  assert.throws(() => 1); // HERE\n});"]
    - ["tile server said no", *rejects]
    - ["SyntaxError: missing ) after argument list", "test('a', () => {\n  assert(1 2); // HERE\n});"]
- tool: Ruff
  dir: services/geo
  run: ruff check -v --no-cache --select E,F,I,S,UP
  unit: geo/tile@@.py
  good: "class TileError(Exception):\n    pass"
  faults:
    - ["Do not use bare `except`", "try:\n    print(1)\nexcept:  # HERE\n    print(2)"]
    - ["Import block is un-sorted", "import sys  # HERE\nimport os\nprint(os, sys)"]
    - ["Redefinition of unused `draw`", "def draw():\n    pass\ndef draw():  # HERE\n    pass"]
- tool: mypy
  dir: .
  run: mypy -v --warn-unreachable geo
  files: { geo/__init__.py: "" }
  unit: geo/tile@@.py
  good: "class TileError(Exception): ..."
  faults:
    - [
        "incompatible with supertype",
        "class A:\n    def f(self) -> None: ...\nclass B(A):\n    def f(self, n: int) -> None: ...  # HERE",
      ]
    - ["[syntax]", "a = 1\nb = = a  # HERE"]
    - ["Missing positional argument", "def f(n: int) -> None: ...\nf()  # HERE"]
- tool: pytest
  dir: services/geo
  run: pytest -o log_cli=true --tb=short --durations=20
  unit: geo/tests/tile@@_test.py
  good: "import logging, pytest\ndef test_logs():\n    logging.error('tile failed')\n@pytest.mark.xfail\ndef test_known():\n    assert 0"
  faults:
    - [
        "unknown layer",
        "def find():\n    try:\n        {}['a']\n    except KeyError as e:\n        raise LookupError('unknown layer') from e  # HERE\ndef test_finds():\n    find()",
      ]
    - [
        "Lists differ",
        "import unittest\nclass T(unittest.TestCase):\n    def test_rows(self):\n        self.assertEqual(list(range(30)), list(range(1, 31)))  # HERE",
      ]
    - ["fixture 'server' not found", "def test_draws(server):  # HERE\n    pass"]
- tool: cargo
  dir: engine/crates/tiles
  run: cargo test --offline --no-fail-fast
  files: &crate
    ../../Cargo.toml: "[workspace]\nmembers = ['crates/*']\nresolver = '2'"
    Cargo.toml: "[package]\nname = 'tiles'\nversion = '0.1.0'\nedition = '2021'"
  index: [src/lib.rs, "pub mod tile@@;"]
  unit: src/tile@@/mod.rs
  good: "use std::error::Error;\n#[test]\nfn failed_fetch_is_an_error() {}"
  faults:
    - [
        "doesn't implement `std::fmt::Display`",
        "pub struct Tile;\npub fn show() -> String {\n    format!(\"{}\", Tile) // HERE\n}",
      ]
    - ["index out of bounds", "pub fn at(a: &[u8]) -> u8 {\n    a[4] // HERE\n}\n#[test]\nfn reads() { at(&[1]); }"]
    - ["did not panic as expected", "#[test]\n#[should_panic]\nfn rejects() {} // HERE"]
- tool: Clippy
  dir: engine/crates/tiles
  run: cargo clippy -v --offline --all-targets -- -D warnings
  files: *crate
  index: [src/lib.rs, "pub mod tile@@;"]
  unit: src/tile@@/mod.rs
  good: "pub struct Error;"
  faults:
    - [
        "is only used to index",
        "pub fn show(a: &[u8]) {\n    for i in 0..a.len() { // HERE\n        println!(\"{}\", a[i]);\n    }\n}",
      ]
    - [
        "consider adding a `Default`",
        "pub struct Tile(pub u8);\nimpl Tile {\n    pub fn new() -> Self { Tile(1) } // HERE\n}",
      ]
    - ["unused variable: `zoom`", "pub fn draw() {\n    let zoom = 1; // HERE\n}"]
- tool: go test
  dir: cmd/tiles
  run: go test -v -cover ./...
  files: { go.mod: "module example.com/atlas/tiles/v2\ngo 1.22" }
  unit: render/tile@@_test.go
  head: "package render\nimport \"testing\"\n"
  good: 'func TestFail@@(t *testing.T) { t.Parallel(); t.Run("error", func(t *testing.T) { t.Log("FAIL: expected") }) }'
  faults:
    - [
        "tiles differ",
        "func TestDiff@@(t *testing.T) {\n\tt.Parallel()\n\tt.Log(\"start\")\n\tt.Errorf(\"tiles differ:\\n-a\\n+b\") // HERE\n}",
      ]
    - [
        "assignment to entry in nil map",
        "func TestMap@@(t *testing.T) {\n\tdone := make(chan int)\n\tgo func() {\n\t\tvar m map[int]int\n\t\tm[1] = 1 // HERE\n\t}()\n\t<-done\n}",
      ]
    - ["too many return values", "func zoom@@() int {\n\treturn 1, 2 // HERE\n}\nvar _ testing.T"]
- tool: RuboCop
  dir: apps/atlas
  run: rubocop --cache false --fail-level warning --display-style-guide
  unit: app/models/tile@@.rb
  good: "class TileError@@ < StandardError\n  def failed() true end\nend"
  faults:
    - ["Duplicated key in hash literal", "A = {\n  x: 1,\n  x: 2 # HERE\n}"]
    - ["Remove debugger entry point", "def draw\n  binding.pry # HERE\nend"]
    - ["unterminated string", "a = 1\nb = 'open # HERE"]
- tool: RSpec
  dir: .
  run: rspec --format documentation --profile --backtrace
  unit: spec/models/tile@@_spec.rb
  good: "RSpec.describe 'Tile @@' do\n  it('raises an error') { expect { raise 'x' }.to raise_error('x') }\n  xit('fails') {}\nend"
  faults:
    - [
        "but nothing was raised",
        "RSpec.describe 'Tile' do\n  it 'rejects' do\n    expect { 1 }.to raise_error(KeyError) # HERE\n  end\nend",
      ]
    - [
        "the missing elements were",
        "RSpec.describe 'Tile' do\n  it 'lists', :aggregate_failures do\n    expect([1, 2]).to contain_exactly(1, 3) # HERE\n    expect(1).to be_nil\n  end\nend",
      ]
    - [
        "key not found: :zoom",
        "RSpec.describe 'Tile' do\n  before(:all) { {}.fetch(:zoom) } # HERE\n  it('draws') {}\n  it('pans') {}\nend",
      ]
- tool: swift
  dir: apps/Atlas
  run: swift test
  units: 10
  files:
    Package.swift: "// swift-tools-version:6.0\nimport PackageDescription\nlet package = Package(name: \"Atlas\", targets: [.testTarget(name: \"AtlasTests\")])"
  unit: Tests/AtlasTests/Tile@@.swift
  head: "import Testing\n"
  good: "@Test func errorIsShown@@() { var failed = 0; #expect(failed == 0) }"
  faults:
    - ["Expectation failed", "@Test func zooms@@() {\n  let zoom = 3\n  #expect(zoom == 4) // HERE\n}"]
    - ["Caught error", "struct Offline@@: Error {}\n@Test func loads@@() throws { // HERE\n  throw Offline@@()\n}"]
    - ["cannot convert value of type", "func zoom@@() {\n  let level: Int = \"3\" // HERE\n  print(level)\n}"]
