import { join } from 'node:path';
import t from 'tap';
import {
  adopt,
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { ADD, crate, lock, WORDY } from './crate.js';

const FILES = { ...crate('sum', 'sum'), 'sum/notes.txt': 'not Rust\n' };
const LIB = 'sum/src/lib.rs';
const WRONG = ADD.replace('a + b', 'a - b');
const ci = (...commands) => ({
  '.github/workflows/ci.yml': `jobs:\n  ci:\n    steps:\n${commands.map((run) => `      - run: ${run}\n`).join('')}`,
});

await t.test('the scripts', (t) => assertSoundScripts(t, adopt(t, FILES), 'sum'));

await t.test('a crate', needs('cargo'), async (t) => {
  const repo = adopt(t, FILES);
  assertPassesThenSkips(t, repo, 'sum', { mayWrite: ['sum/Cargo.lock'] });
  assertFaultsFail(t, repo, 'sum', {
    format: { [LIB]: 'fn (\n' },
    lint: { [LIB]: WORDY },
    // Only the linker minds a function that is nowhere.
    build: { 'sum/src/main.rs': 'extern "C" {\n    fn nowhere();\n}\n\nfn main() {\n    unsafe { nowhere() }\n}\n' },
    test: { [LIB]: WRONG },
  });
  assertFormats(t, repo, 'sum', { path: LIB, messy: ADD.replace('a + b', 'a+b'), tidy: ADD });
  assertTakesPaths(t, repo, 'sum', 'lint', { good: ['sum/notes.txt'], bad: { [LIB]: WORDY } });
  assertRow(t, repo, 'sum', { edits: { [LIB]: 'pub fn one() {}\n' }, row: 'PASS', says: /no tests/ });
  await assertRunsInEveryShell(t, repo, 'sum');
});

await t.test('two worktrees never share a target folder', needs('cargo'), async (t) => {
  const repo = adopt(t, FILES, { prepare: lock('sum') });
  const shared = join(repo.outside, 'shared');
  const env = { CARGO_TARGET_DIR: shared, CARGO_BUILD_BUILD_DIR: shared };
  // Written first, so that it is older than the other checkout's build.
  const other = repo.worktree('other').write({ [LIB]: WRONG });
  assertRow(t, repo, 'sum', { env, row: 'PASS' });
  assertRow(t, other, 'sum', { env, row: 'FAIL test' });
  t.same([repo.has(shared), repo.has('sum/target'), other.has('sum/target')], [false, true, true]);
});

await t.test('a repo whose checks leave out Clippy stays green, and bugs still fail', needs('cargo'), async (t) => {
  const repo = adopt(t, { ...FILES, [LIB]: WORDY, ...ci('cargo test') }, { prepare: lock('sum') });
  t.match(repo.plan, /Clippy: only its rules for certain bugs/);
  assertPassesThenSkips(t, repo, 'sum');
  assertFaultsFail(t, repo, 'sum', { lint: { [LIB]: `${WORDY}\npub fn same(a: i32) -> bool {\n    a == a\n}\n` } });
});

await t.test("the repo's own options for Clippy and rustfmt are kept", async (t) => {
  const commands = ci(
    'cargo +nightly fmt --check',
    'cargo clippy --message-format=json | clippy-sarif',
    'cargo clippy --all-features -- -Dwarnings -A clippy::needless_return',
  );
  const repo = adopt(t, { ...FILES, ...commands });
  t.match(repo.read('sum/bin/format'), 'cargo +nightly fmt -- ');
  t.match(repo.read('sum/bin/lint'), '--all-features -- -D warnings -A clippy::needless_return -- ');
});

await t.test('--no-new-tools leaves out the tools that the repo does without', async (t) => {
  const repo = adopt(t, { ...FILES, ...ci('cargo test') }, { args: ['--yes', '--no-new-tools'] });
  for (const step of ['format', 'lint']) t.match(repo.run(`sum/bin/${step}`), { status: 0, stdout: /Nothing to do/ });
});
