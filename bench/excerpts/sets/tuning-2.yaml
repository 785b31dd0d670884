# Projects that the rules were tuned on. capture.js describes the format.
- tool: tsc
  dir: .
  run: tsc --pretty --extendedDiagnostics
  files: { tsconfig.json: '{"compilerOptions":{"strict":true,"noEmit":true,"types":[],"lib":["es2020"]}}' }
  unit: lib/routes/page@@.ts
  good: "export const failures@@: Error[] = [];"
  faults:
    - [
        "Property 'name' is missing",
        "interface User { id: number; name: string }\nexport const u: User = { id: 1 }; // HERE",
      ]
    - ["Unterminated string literal", "export const a = 1;\nexport const s = 'open; // HERE"]
- tool: Biome
  dir: packages/ui
  run: biome check --error-on-warnings --formatter-enabled=false .
  files: { biome.json: "{}" }
  unit: source/widget@@.ts
  good: 'export const error@@ = (n: string) => "failed: " + n;'
  faults:
    - ["Unexpected any", "export function f(\n  a: any, // HERE\n) { return a; }"]
    - [
        "Duplicate case label",
        "export function f(a: number) {\n  switch (a) {\n    case 1: return 1;\n    case 1: return 2; // HERE\n  }\n}",
      ]
- tool: ESLint
  dir: .
  run: eslint lib
  files:
    {
      eslint.config.mjs: "export default [{ rules: { 'no-warning-comments': 'warn', 'no-const-assign': 2, eqeqeq: 2 } }];",
    }
  unit: lib/jobs/job@@.mjs
  good: "// TODO: error handling\n// FIXME: fails on Error\nexport default 1;"
  faults:
    - ["'limit' is constant", "// TODO: error\nconst limit = 1;\nlimit = 2; // HERE"]
    - ["Expected '===' and instead saw", "export const same = (a, b) =>\n  a == b; // HERE"]
- tool: bun test
  dir: .
  run: bun test
  unit: src/job@@.test.ts
  good: &js "describe('queue @@', () => {\n  it('survives a TypeError', () => { console.error(new Error('worker lost')); });\n  it.skip('fails later', () => {});\n});"
  faults:
    - ["Cannot find module './gone'", "const a = 1;\nrequire('./gone'); // HERE"]
    - [
        "pending",
        "describe('job', () => {\n  it('ends', async () => {\n    expect({ id: 1, tags: ['a', 'b'], state: 'pending' }).toEqual({ id: 1, tags: ['a', 'b'], state: 'done' }); // HERE\n  });\n});",
      ]
- tool: Vitest
  dir: packages/queue
  run: vitest run --globals --no-isolate --no-file-parallelism --reporter verbose
  unit: src/job@@.test.ts
  good: *js
  faults:
    - ["Test timed out in 20ms", "describe('job', () => {\n  it('ends', () => new Promise(() => {}), 20); // HERE\n});"]
    - [
        "Cannot read properties of undefined",
        "import { size } from './size@@';\nit('counts', () => { size(); });",
        { src/size@@.ts: "export function size(rows?: any) {\n  return rows.length; // HERE\n}" },
      ]
- tool: Jest
  dir: .
  run: jest -i --verbose
  files: { package.json: "{}" }
  unit: src/job@@.test.js
  good: *js
  faults:
    - ["Unexpected token", "it('a', () => {\n  const a = ; // HERE\n});"]
    - [
        "database is down",
        "describe('job', () => {\n  beforeEach(async () => {\n    throw new Error('database is down'); // HERE\n  });\n  it('starts', () => {});\n  it('ends', () => {});\n});",
      ]
- tool: node:test
  dir: packages/queue
  run: node --test
  units: 12
  unit: test/job@@.test.cjs
  head: "const { describe, it } = require('node:test');\nconst assert = require('node:assert');\n"
  good: *js
  faults:
    - ["settings is not defined", "settings.load(); // HERE"]
    - [
        "Expected values to be strictly deep-equal",
        "describe('job', () => {\n  it('ends', () => {\n    assert.deepStrictEqual({ a: [1, 2, 3], s: 'x' }, { a: [1, 2, 4], s: 'y' }); // HERE\n  });\n});",
      ]
- tool: Ruff
  dir: .
  run: ruff check -v --no-cache --select E,F,B --output-format concise
  unit: billing/tasks/job@@.py
  good: "FAILED = 'error'"
  faults:
    - ["Do not use mutable data structures", "def add(\n    rows=[],  # HERE\n):\n    return rows"]
    - ["Expected an expression", "a = 1\nb = a +  # HERE"]
- tool: mypy
  dir: services/billing
  run: mypy --pretty --show-column-numbers --show-error-context billing
  unit: billing/job@@.py
  good: "failed = ValueError('error')\nreveal_type(failed)"
  faults:
    - ['Item "None" of', "def size(s: str | None) -> int:\n    return s.count('a')  # HERE"]
    - ["Cannot find implementation or library stub", "import ledger@@  # HERE"]
- tool: pytest
  dir: .
  run: pytest -s
  unit: tests/unit/test_job@@.py
  good: "import traceback\ndef test_recovers():\n    try:\n        1 / 0\n    except Exception:\n        traceback.print_exc()"
  faults:
    - [
        "database is down",
        "import pytest\n@pytest.fixture\ndef db():\n    raise ConnectionError('database is down')  # HERE\ndef test_reads(db):\n    pass",
      ]
    - [
        "DID NOT RAISE",
        "import pytest\nclass TestJob:\n    @pytest.mark.parametrize('n', [1, 2])\n    def test_rejects(self, n):\n        with pytest.raises(ValueError):  # HERE\n            int(n)",
      ]
- tool: cargo
  dir: tools/queue
  run: RUST_BACKTRACE=1 cargo test --offline
  files: &crate { Cargo.toml: "[package]\nname = 'queue'\nversion = '0.1.0'\nedition = '2021'" }
  index: [src/lib.rs, "mod job@@;"]
  unit: src/job@@.rs
  good: "struct Error;\n#[test]\n#[should_panic]\nfn fails_loudly() { panic!(\"error\") }"
  faults:
    - ["borrow of moved value", "fn f() -> usize {\n    let a = String::new();\n    drop(a);\n    a.len() // HERE\n}"]
    - [
        "InvalidDigit",
        "#[test]\nfn parses() {\n    for n in 0..20 { println!(\"error: try {n}\"); }\n    \"x\".parse::<u8>().unwrap(); // HERE\n}",
      ]
- tool: Clippy
  dir: .
  run: cargo clippy --offline --all-targets -- -D clippy::ptr_arg -D clippy::unwrap_used
  files: *crate
  index: [src/lib.rs, "pub mod job@@;"]
  unit: src/job@@.rs
  good: "pub fn failed(errors: &[u8]) -> bool { errors.len() == 0 }"
  faults:
    - ["writing `&Vec` instead of", "/// Sums.\npub fn sum(a: &Vec<u8>) -> u8 { // HERE\n    a.iter().sum()\n}"]
    - ["used `unwrap()` on", "pub fn get(a: Option<u8>) -> u8 {\n    a.unwrap() // HERE\n}"]
- tool: go test
  dir: .
  run: go test ./...
  units: 12
  files: { go.mod: "module queue\ngo 1.21" }
  unit: pkg/job@@/job_test.go
  head: "package job\nimport (\"log\"; \"testing\")\nfunc TestNoisy(t *testing.T) { for i := 0; i < 20; i++ { log.Println(\"error: worker lost\") } }\n"
  good: ""
  faults:
    - [
        "state is pending",
        "func TestTable(t *testing.T) {\n\tfor _, name := range []string{\"a\", \"b\"} {\n\t\tt.Run(name, func(t *testing.T) {\n\t\t\tt.Fatal(\"state is pending\") // HERE\n\t\t})\n\t}\n}",
      ]
    - ["wrong type string", "func TestVet(t *testing.T) {\n\tt.Logf(\"%d\", \"x\") // HERE\n}"]
- tool: RuboCop
  dir: .
  run: rubocop --cache false
  unit: app/jobs/job@@.rb
  head: "# frozen_string_literal: true\n\n"
  good: "warn 'error'"
  faults:
    - ["The use of eval is a serious security risk", "eval(ARGV.first) # HERE"]
    - ["Unreachable code detected", "def run\n  return 1\n  puts 2 # HERE\nend"]
- tool: RSpec
  dir: gems/queue
  run: rspec
  unit: spec/jobs/job@@_spec.rb
  good: "RSpec.describe 'Job @@' do\n  it('retries') { pending 'error'; raise 'not built' }\n  it('logs') { warn 'ERROR -- : worker lost' }\nend"
  faults:
    - [
        "method `size' called for nil",
        "require 'size@@'\nRSpec.describe 'Job' do\n  it('counts') { size(nil) }\nend",
        { lib/size@@.rb: "def size(rows)\n  rows.size # HERE\nend" },
      ]
    - [
        "received: 0 times",
        "RSpec.describe 'Job' do\n  it 'mails' do\n    expect(double('mailer')).to receive(:deliver) # HERE\n  end\nend",
      ]
- tool: swift
  dir: .
  run: swift test
  units: 10
  files:
    Package.swift: "// swift-tools-version:5.9\nimport PackageDescription\nlet package = Package(name: \"Queue\", targets: [.testTarget(name: \"QueueTests\")])"
  unit: Tests/QueueTests/Jobs/Job@@.swift
  head: "import XCTest\n"
  good: "final class Job@@: XCTestCase {\n  func testFailsOver() throws { let error = 1; throw XCTSkip(\"error later\") }\n}"
  faults:
    - [
        "Unexpectedly found nil",
        "final class Job@@: XCTestCase {\n  func testReads() {\n    print(Int(\"x\")!) // HERE\n  }\n}",
      ]
    - ["does not conform to protocol", "protocol Runs@@ { func run() }\nstruct Job@@: Runs@@ {} // HERE"]
