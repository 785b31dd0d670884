import t from 'tap';
import { adopt, assertFaultsFail, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { workflow } from '../workflow.js';
import { ADD, crate, lock, WORDY } from './crate.js';

const LIB = 'src/lib.rs';
/** rustfmt would rewrite it, and Clippy denies it. */
const OLD = { 'src/old.rs': 'pub fn same(a:i32)->bool { a == a }\n' };
const WITH_OLD = `pub mod old;\n\n${ADD}`;
const FILES = { ...crate('.', 'sum', WITH_OLD, '\n[features]\nextra = []\n'), ...OLD };
const scriptsFor = (t, commands, files = {}) => {
  const repo = adopt(t, { ...FILES, ...files, ...workflow(commands) });
  return (step) => repo.read(`bin/_root/${step}`);
};

await t.test("a crate is held to its CI's features and variables, and to no more", needs('cargo'), async (t) => {
  const ci = workflow(['cargo test --verbose --features extra'], { env: { RUSTFLAGS: '-D warnings' } });
  const repo = adopt(t, { ...FILES, ...ci }, { prepare: lock('.') });
  assertPassesThenSkips(t, repo, '.');
  assertRow(t, repo, '.', { edits: { 'src/old.rs': `// More.\n${OLD['src/old.rs']}` }, row: 'PASS' });
  assertFaultsFail(t, repo, '.', {
    build: { [LIB]: `${WITH_OLD}\nfn unused() {}\n` },
    test: { [LIB]: `${WITH_OLD}\n#[cfg(feature = "extra")]\n#[test]\nfn extra() {\n    panic!();\n}\n` },
  });
});

await t.test('with no checks, existing code is judged where it changes', needs('cargo'), async (t) => {
  const repo = adopt(t, FILES, { prepare: lock('.') });
  assertPassesThenSkips(t, repo, '.');
  repo.write({ [LIB]: WITH_OLD.replace('a + b', 'b+a') });
  assertRow(t, repo, '.', { row: 'PASS' });
  t.strictSame([repo.read(LIB), repo.read('src/old.rs')], [WITH_OLD.replace('a + b', 'b + a'), OLD['src/old.rs']]);
  assertRow(t, repo, '.', {
    edits: { [LIB]: `pub mod old;\n\n${WORDY}` },
    row: 'FAIL lint',
    says: /lib\.rs:4.*return/,
  });
});

await t.test("the repo's own options for Clippy and rustfmt are kept", async (t) => {
  const script = scriptsFor(t, [
    'cargo +nightly fmt --all -- --check --config max_width=80',
    'cargo clippy --message-format=json',
    'cargo clippy --all-features -- -Dwarnings -A clippy::needless_return',
  ]);
  t.match(script('format'), "cargo +nightly fmt -- '--config=max_width=80' -- ");
  t.match(script('lint'), 'clippy --all-features -- -D warnings -A clippy::needless_return -- ');
});

await t.test('the test step takes the widest call, and the examples that another call runs', async (t) => {
  const script = scriptsFor(t, [
    'cargo test --no-default-features',
    'cargo nextest run --all-features --profile ci',
    'cargo test --doc --all-features',
  ]);
  t.match(script('test'), 'cargo test --tests --all-features -- "$@"\neach_crate cargo test --doc --all-features -- ');
});

await t.test('a configured Clippy counts only where there is no CI', async (t) => {
  const config = { 'clippy.toml': '' };
  t.match(adopt(t, { ...FILES, ...config }).read('bin/_root/lint'), /^each_crate cargo clippy .* -D warnings/m);
  t.match(scriptsFor(t, ['cargo test'], config)('lint'), 'Nothing to do');
});
