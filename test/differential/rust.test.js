import t from 'tap';
import { needs } from '../support/toolchain.js';
import { FIXTURES } from './checkout.js';
import { differential } from './differential.js';

const apps = { core: 'crates/core', web: 'crates/web', cli: 'crates/cli' };

const VALUE = '// Draft 1\npub const STATE: &str = "good";\n\npub fn value() -> i32 {\n    1 // cents\n}\n';

const library = (call, modules = '') => `${modules}pub mod value;

#[cfg(test)]
mod tests;

pub fn borrowed() -> i32 {
    ${call}()
}
`;

const suite = (name) => `#[test]
fn values() {
    assert_eq!([crate::value::value(), crate::borrowed()], [1, 1]);
}

#[test]
fn data() {
    assert_eq!(include_str!("../data.txt"), "good\\n");
}

#[test]
fn fixture() {
    let text = std::fs::read_to_string("../../${FIXTURES[name]}");
    assert_eq!(text.unwrap(), "good\\n");
}
`;

const PROGRAM_TEST = `#[test]
fn program() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_shop_cli")).output();
    assert_eq!(output.unwrap().stdout, b"good\\n");
}
`;

const manifest = (name, needed, alias = `shop_${needed}`) => `[package]
name = "shop_${name}"
version = "1.0.0"
edition = "2021"

[lib]
doctest = false

[dependencies]
${needed ? `${alias} = { package = "shop_${needed}", path = "../${needed}" }` : ''}
${name === 'cli' ? '\n[workspace]\nmembers = ["members/*"]\n' : ''}`;

/** A member of the workspace in `cli`, with a test for each of the `values`, which must all be "good". */
const member = (name, values, tables = '') => ({
  [`${apps.cli}/members/${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n${tables}`,
  [`${apps.cli}/members/${name}/tests/routes.rs`]: values
    .map((value, at) => `#[test]\nfn route_${at}() {\n    let state = ${value};\n    assert_eq!(state, "good");\n}\n`)
    .join('\n'),
});

const ROUTE_FILES = {
  ...member('reader', [
    'std::fs::read_to_string(["../../states", "read.txt"].join("/")).unwrap()',
    'include_str!("../../../states/included.txt")',
    'std::fs::read_dir("../../lists").map(|all| all.count());\n    let state = ["", "good", "poor"][state.unwrap()]',
    'option_env!("BUILT_STATE").unwrap_or("good")',
  ]),
  ...member('user', ['shop_cli::value::STATE'], '\n[dev-dependencies]\nshop_cli = { path = "../.." }\n'),
  [`${apps.cli}/tests/shell.rs`]: `#[test]
fn shell() {
    let mut command = std::process::Command::new("sh");
    let output = command.args(["-c", "cat members/user/sh*"]).output();
    assert_eq!(output.unwrap().stdout, b"good");
}
`,
  ...Object.fromEntries(
    ['states/read.txt', 'states/included.txt', 'lists/b.txt', 'members/user/shell.txt'].map((path) => [
      `${apps.cli}/${path}`,
      'good',
    ]),
  ),
};

const ROUTES = {
  read: { 'states/read.txt': ['good', 'poor'] },
  included: { 'states/included.txt': ['good', 'poor'] },
  glob: { 'lists/a.txt': 'poor' },
  shell: { 'members/user/shell.txt': ['good', 'poor'] },
  devDependency: { 'src/value.rs': ['good', 'poor'] },
  newBuildScript: { 'members/reader/build.rs': 'fn main() {\n    println!("cargo:rustc-env=BUILT_STATE=poor");\n}\n' },
  newTestTarget: { 'members/user/tests/new.rs': '#[test]\nfn new() {\n    panic!();\n}\n' },
};

const app = (name, needed) =>
  Object.entries({
    'Cargo.toml': manifest(name, needed),
    'data.txt': 'good\n',
    'src/value.rs': VALUE,
    'src/lib.rs': library(needed ? `shop_${needed}::borrowed` : 'value::value'),
    'src/tests.rs': suite(name),
  }).map(([path, text]) => [`${apps[name]}/${path}`, text]);

const LOCK = 'for crate in crates/*; do cargo generate-lockfile --offline --manifest-path "$crate/Cargo.toml"; done';

// Three crates with no workspace between them, since a workspace is one app.
const rust = {
  apps,
  files: {
    ...Object.fromEntries([...app('core'), ...app('web', 'core'), ...app('cli')]),
    [`${apps.cli}/src/main.rs`]: 'fn main() {\n    println!("good");\n}\n',
    [`${apps.cli}/tests/program.rs`]: PROGRAM_TEST,
    ...ROUTE_FILES,
  },
  ignored: ['target/'],
  lock: LOCK,
  check: 'cargo test --workspace --locked --target-dir target',
  source: 'src/value.rs',
  rename: {
    to: 'src/worth.rs',
    importers: { 'src/lib.rs': [/\bvalue(?=;|::)/g, 'worth'], 'src/tests.rs': ['value::', 'worth::'] },
  },
  faults: {
    value: { 'src/value.rs': ['1 // cents', '2 // cents'] },
    type: { 'src/value.rs': ['i32', 'f32'] },
    // The app's own tests still pass, but those that import it no longer compile.
    interface: { 'src/lib.rs': ['fn borrowed', 'fn lent'], 'src/tests.rs': ['borrowed', 'lent'] },
    data: { 'data.txt': ['good', 'poor'] },
    program: { 'src/main.rs': ['good', 'poor'] },
  },
  imports: {
    declared: (name) => ({
      files: { 'src/lib.rs': library(`shop_${name}::borrowed`), 'Cargo.toml': manifest('cli', name) },
      command: LOCK,
      faults: ['value', 'interface'],
    }),
    byAlias: (name) => ({
      files: { 'src/lib.rs': library('theirs::borrowed'), 'Cargo.toml': manifest('cli', name, 'theirs') },
      command: LOCK,
    }),
    byPath: (name) => ({
      files: { 'src/lib.rs': library('theirs::value', `#[path = "../../${name}/src/value.rs"]\nmod theirs;\n`) },
      isDirect: true,
    }),
  },
  newSource: (folder) => ({
    path: `src/${folder}/mod.rs`,
    text: VALUE,
    importers: { 'src/lib.rs': library(`${folder}::value`, `mod ${folder};\n`) },
  }),
  routes: { cli: ROUTES },
  quick: ['route.any', 'oldMtime', 'import.byPath', 'rename', 'delete', 'dataFile', 'faultNotStaged'],
};

t.test('Rust: every verdict is that of a fresh clone', needs('cargo'), async (t) => differential(t, rust));
