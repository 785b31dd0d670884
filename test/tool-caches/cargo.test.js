import { renameSync } from 'node:fs';
import t from 'tap';
import { ADD, crate, lock, WORDY } from '../stacks/rust/crate.js';
import { adopt, assertRow } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { assertSeesOlderFile, moveOver, writtenAt } from './support.js';

const CARGO = needs('cargo', 'cargo-clippy', 'rustfmt');
const BROKEN = ADD.replace('+', '-');
const USER = `#[test]
fn reads() {
    assert_eq!(sum::add(1, 2), 3);
    assert_eq!(include_str!("data.txt"), "good");
    assert_eq!(env!("BUILT_FROM"), "good");
}
`;
const BUILD_SCRIPT = `fn main() {
    let text = std::fs::read_to_string("input.txt").unwrap();
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rustc-env=BUILT_FROM={text}");
}
`;

t.test('an older file is compiled, wherever the crate reads it', CARGO, async (t) => {
  const files = {
    ...crate('sum', 'sum', ADD.replace(/\n#\[test.*/s, '')),
    ...crate('user', 'user', USER, '\n[dependencies]\nsum = { path = "../sum" }\n'),
    'user/build.rs': BUILD_SCRIPT,
    'user/input.txt': 'good',
    'user/src/data.txt': 'good',
  };
  const repo = adopt(t, files, { prepare: lock('sum', 'user') });
  const good = files['sum/src/lib.rs'];
  assertSeesOlderFile(t, repo, 'user', { path: 'sum/src/lib.rs', good, bad: good.replace('+', '-'), row: 'FAIL test' });
  assertSeesOlderFile(t, repo, 'user', { path: 'user/src/data.txt', good: 'good', bad: 'evil', row: 'FAIL test' });
  assertRow(t, repo, 'user', { phase: 'test', args: ['--all'], row: 'PASS' });
  assertRow(t, repo, 'user', { edits: { 'user/input.txt': 'a build script does not declare this' }, row: 'FAIL test' });
});

t.test('Clippy, a folder that is moved back, and a build by hand', CARGO, async (t) => {
  const repo = adopt(t, crate('sum', 'sum'), { prepare: lock('sum') });
  t.equal(repo.run('cargo', ['test'], { cwd: 'sum' }).status, 0);
  moveOver(repo, 'sum/src/lib.rs', BROKEN);
  const mtime = writtenAt(repo, 'sum/src/lib.rs');
  t.equal(repo.run('cargo', ['test'], { cwd: 'sum' }).status, 0, 'Cargo itself is fooled');
  assertRow(t, repo, 'sum', { row: 'FAIL test' });
  t.equal(writtenAt(repo, 'sum/src/lib.rs'), mtime, 'the source keeps its mtime');

  repo.write({ [`${repo.outside}/src/lib.rs`]: BROKEN.replace('a - b', 'b - a') });
  assertSeesOlderFile(t, repo, 'sum', { path: 'sum/src/lib.rs', good: ADD, bad: WORDY, row: 'FAIL lint' });
  assertRow(t, repo, 'sum', { phase: 'test', args: ['--all'], row: 'PASS' });
  renameSync(`${repo.outside}/src`, repo.remove('sum/src').path('sum/src'));
  assertRow(t, repo, 'sum', { row: 'FAIL test' });
});

t.test('an ordinary edit compiles only its own member', CARGO, async (t) => {
  const files = { 'all/Cargo.toml': '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n', ...crate('all/a', 'a') };
  const repo = adopt(t, { ...files, ...crate('all/b', 'b') }, { prepare: lock('all') });
  assertRow(t, repo, 'all', { args: ['--all'], row: 'PASS' });
  const builtAt = writtenAt(repo, 'all/target/debug/libb.rlib');
  assertRow(t, repo, 'all', { edits: { 'all/a/src/lib.rs': `// Adds.\n${ADD}` }, row: 'PASS' });
  t.equal(writtenAt(repo, 'all/target/debug/libb.rlib'), builtAt);
});

t.test("Cargo's newer layout of target/", CARGO, async (t) => {
  const repo = adopt(t, crate('sum', 'sum'), { prepare: lock('sum') });
  Object.assign(repo.env, { RUSTC_BOOTSTRAP: '1', CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT: 'true' });
  assertSeesOlderFile(t, repo, 'sum', { path: 'sum/src/lib.rs', good: ADD, bad: BROKEN, row: 'FAIL test' });
});
