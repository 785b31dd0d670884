import { join } from 'node:path';
import t from 'tap';
import {
  assertFaultsFail,
  assertFormats,
  assertPassesThenSkips,
  assertRow,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { adoptNew } from '../adopt-new.js';
import { ADD, crate, lock, WORDY } from './crate.js';

const FILES = { ...crate('sum', 'sum'), 'sum/notes.txt': 'not Rust\n' };
const LIB = 'sum/src/lib.rs';
const WRONG = ADD.replace('a + b', 'a - b');

await t.test('the scripts', (t) => assertSoundScripts(t, adoptNew(t, FILES), 'sum'));

await t.test('a crate', needs('cargo'), async (t) => {
  const repo = adoptNew(t, FILES);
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
  const repo = adoptNew(t, FILES, { prepare: lock('sum') });
  const shared = join(repo.outside, 'shared');
  const env = { CARGO_TARGET_DIR: shared, CARGO_BUILD_BUILD_DIR: shared };
  // Written first, so that it is older than the other checkout's build.
  const other = repo.worktree('other').write({ [LIB]: WRONG });
  assertRow(t, repo, 'sum', { env, row: 'PASS' });
  assertRow(t, other, 'sum', { env, row: 'FAIL test' });
  t.strictSame([repo.has(shared), repo.has('sum/target'), other.has('sum/target')], [false, true, true]);
});
