export const cargoToml = (name, rest = '') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
export const ADD = `pub fn add(a: i32, b: i32) -> i32 {
    a + b
}

#[test]
fn adds() {
    assert_eq!(add(1, 2), 3);
}
`;
/** Clippy warns about it, and only as a matter of style. */
export const WORDY = ADD.replace('a + b', 'return a + b;');

export const crate = (dir, name, code = ADD, rest = '') => ({
  [`${dir}/Cargo.toml`]: cargoToml(name, rest),
  [`${dir}/src/lib.rs`]: code,
});

export const lock =
  (...dirs) =>
  (repo) => {
    for (const cwd of dirs) repo.run('cargo', ['generate-lockfile'], { cwd });
  };
