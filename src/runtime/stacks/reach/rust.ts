import { type Code, capturesIn, type Language, type Load, relativeImports } from './language.js';

const INCLUDED = /\binclude(?:_str|_bytes)?!\s*\(\s*"([^"]+)"|#\[path\s*=\s*"([^"]+)"/g;
const MODULE = /^[ \t]*(?:pub(?:\([^)]*\))?[ \t]+)?mod[ \t]+(\w+)[ \t]*;/gm;

function loadsIn({ text }: Code): Load[] {
  return relativeImports([...capturesIn(text, INCLUDED), ...capturesIn(text, MODULE)]);
}

export const rust: Language = {
  stacks: ['rust'],
  files: /\.rs$/,
  loadsIn,
  config: /^(?:Cargo\.(?:toml|lock)|\.?(?:rustfmt|clippy)\.toml|rust-toolchain(?:\.toml)?)$/,
  configFolders: ['.cargo'],
  // A module of `src/a.rs` is in `src/a/`, and a folder there may have any name.
  loadedUnnamed: /\.rs$|(?:^|\/)src\/|^\.cargo$/,
  variables: [
    ...['RUSTFLAGS', 'RUSTDOCFLAGS', 'RUSTC_BOOTSTRAP', 'RUST_TEST_THREADS', 'RUST_MIN_STACK', 'CLIPPY_CONF_DIR'],
    ...['CARGO_ENCODED_*', 'CARGO_BUILD_TARGET', 'CARGO_BUILD_RUST*', 'CARGO_PROFILE_*', 'INSTA_*'],
  ],
  userSettings: ['.cargo/config.toml', '.rustfmt.toml', '.config/rustfmt/rustfmt.toml'],
};
