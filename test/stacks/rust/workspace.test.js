import t from 'tap';
import {
  assertDependsOn,
  assertPassesThenSkips,
  assertRow,
  assertRunsAnywhere,
  assertRunsInEveryShell,
  assertSoundScripts,
  assertTakesPaths,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { adoptNew } from '../adopt-new.js';
import { ADD, cargoToml, crate, lock, WORDY } from './crate.js';

const ONE = 'pub fn one() -> i32 {\n    1\n}\n';
const USES_BASE = '#[test]\nfn is_one() {\n    assert_eq!(base::one(), 1);\n}\n';
const FILES = {
  'Cargo.toml': cargoToml('top', '\n[workspace]\nmembers = ["crates/*"]\nexclude = ["apart"]\n'),
  'src/lib.rs': ADD,
  ...crate('crates/the base', 'base', ONE),
  ...crate('crates/user', 'user', USES_BASE, '\n[dev-dependencies]\nbase = { path = "../the base" }\n'),
  ...crate('crates/alone', 'alone'),
  ...crate('apart', 'apart'),
  ...crate('fuzz', 'fuzz', '', '\n[package.metadata]\ncargo-fuzz = true\n\n[workspace]\n'),
  ...crate('tests/fixtures/sample', 'sample', 'fn (\n', '\n[workspace]\n'),
};

await t.test('a workspace is one app', async (t) => {
  const repo = adoptNew(t, FILES);
  t.strictSame(repo.git('ls-files', '*/lint').split('\n'), ['apart/bin/lint', 'bin/_root/lint', 'bin/lint']);
  await assertSoundScripts(t, repo, '.');
});

await t.test('steps work by affected package', needs('cargo'), async (t) => {
  const repo = adoptNew(t, FILES, { prepare: lock('.', 'apart') });
  assertPassesThenSkips(t, repo, '.');
  const tested = (...paths) =>
    [...repo.run('bin/_root/test', paths).output.matchAll(/Doc-tests (\w+)/g)].map((m) => m[1]);
  t.strictSame(tested(), ['alone', 'base', 'top', 'user']);
  t.strictSame(tested('crates/the base/src/lib.rs'), ['base', 'user']);
  t.strictSame(tested('crates/user/src/lib.rs', 'src/lib.rs', 'Cargo.lock'), ['top', 'user']);
  t.strictSame(tested('crates/alone'), ['alone']);
  t.strictSame(tested('.'), ['alone', 'base', 'top', 'user']);
  const edits = { 'crates/the base/src/lib.rs': ONE.replace('1', '2') };
  assertRow(t, repo, '.', { phase: 'changed', edits, row: 'FAIL test', says: /is_one/ });

  const good = ['crates/user/src/lib.rs', 'snuff.yaml'];
  assertTakesPaths(t, repo, '.', 'lint', { good, bad: { 'crates/alone/src/lib.rs': WORDY } });
  assertTakesPaths(t, repo, '.', 'format', { good, bad: { 'crates/alone/src/lib.rs': 'fn (\n' } });
  assertRunsAnywhere(t, repo, '.');
  await assertRunsInEveryShell(t, repo, '.', ['format', 'lint']);

  repo.write(crate('crates/new', 'new', WORDY)).commit();
  t.strictSame(tested('crates/new/src/lib.rs'), ['new'], 'a member that is newer than the scripts');
  repo.commit();
  const comment = { 'crates/user/src/lib.rs': `// More.\n${USES_BASE}` };
  assertRow(t, repo, '.', { phase: 'changed', edits: comment, row: 'PASS' });
  assertRow(t, repo, '.', { phase: 'changed', edits: { 'clippy.toml': '# Rules.\n' }, row: 'FAIL lint' });
});

await t.test('a path dependency on a member of another workspace', needs('cargo'), async (t) => {
  const files = {
    'libs/Cargo.toml': '[workspace]\nresolver = "2"\nmembers = ["base"]\n',
    ...crate('libs/base', 'base', ONE),
    ...crate('cli', 'cli', USES_BASE, '\n[target.\'cfg(unix)\'.dependencies]\nbase = { path = "../libs/base" }\n'),
  };
  const repo = adoptNew(t, files, { prepare: lock('libs', 'cli') });
  assertDependsOn(t, repo, 'cli', { 'libs/base/src/lib.rs': ONE.replace('1', '2') }, 'FAIL test');
  const messy = ONE.replace('    ', ' ');
  repo.write({ 'libs/base/src/lib.rs': messy }).run('cli/bin/format');
  t.equal(repo.read('libs/base/src/lib.rs'), messy, 'format stays in its own app');
});
