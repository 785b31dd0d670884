// A Cargo workspace, against `cargo test` alone, though we also format, lint and build.
import { CUSTOMER, FIELD, LIMIT } from './edits.js';
import { feeOf } from './model.js';

const ITOA_VERSIONS = Array.from({ length: 12 }, (_, patch) => `1.0.${patch}`);
const TEST = ['cargo', 'test', '--workspace'];

const dirOf = ({ name }) => `crates/${name}`;
const sourcePath = ({ owner, noun }) => `${dirOf(owner)}/src/${noun}.rs`;
const testPath = ({ owner, noun }) => `${dirOf(owner)}/src/${noun}/tests.rs`;
const indexOf = (owner) => `${dirOf(owner)}/src/lib.rs`;
const declaration = ({ noun }) => `pub mod ${noun};\n`;

function source({ owner, at, title, rate, uses }) {
  const call = (used) => `${used.owner === owner ? 'crate' : `shop_${used.owner.name}`}::${used.noun}::fee(cents)`;
  const label = '\npub fn label(cents: u64) -> String {\n    itoa::Buffer::new().format(cents).to_owned()\n}\n';
  return `use std::collections::BTreeMap;

#[cfg(test)]
mod tests;

pub struct ${title} {
    pub customer: String,
    pub cents: u64,
    pub ${FIELD}: Option<String>,
}

pub fn parse(line: &str) -> Option<${title}> {
    let (customer, amount) = line.split_once(',')?;
    Some(${title} {
        customer: customer.to_owned(),
        cents: amount.trim().parse().ok()?,
        ${FIELD}: None,
    })
}

pub fn fee(cents: u64) -> u64 {
    let mut fee = cents.min(${LIMIT});
    fee *= ${rate};
${uses.map((used) => `    fee += ${call(used)};\n`).join('')}    fee % 1000
}

pub fn totals(lines: &[&str]) -> Option<BTreeMap<String, u64>> {
    let mut owed = BTreeMap::new();
    for line in lines {
        let entry = parse(line)?;
        *owed.entry(entry.customer).or_default() += entry.cents + fee(entry.cents);
    }
    Some(owed)
}
${owner.name === 'web' && at === 0 ? label : ''}`;
}

const test = (module) => `use super::totals;

#[test]
fn refuses_a_bad_line() {
    assert_eq!(totals(&["${CUSTOMER},x"]), None);
}

#[test]
fn adds_up_a_long_statement() {
    let owed = totals(&vec!["ada,2507"; 100_000]).unwrap();
    assert_eq!(owed["ada"], ${100_000 * (2507 + feeOf(module, 2507))});
}
`;

const manifest = ({ name, needs }) => `[package]
name = "shop_${name}"
version = "1.0.0"
edition = "2021"

[dependencies]
${needs.map((one) => `shop_${one.name} = { path = "../${one.name}" }\n`).join('')}${name === 'web' ? `itoa = "=${ITOA_VERSIONS[0]}"\n` : ''}`;

export const RUST = {
  needs: ['cargo'],
  shape: {
    core: [8],
    money: [8, 'core'],
    web: [8, 'core', 'money'],
    api: [8, 'core', 'money'],
    admin: [8, 'money'],
    cli: [8, 'core'],
  },
  app: 'web',
  library: 'money',
  dirOf,
  sourcePath,
  testPath,
  rootFiles: () => ({
    'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
    '.gitignore': 'target\n',
  }),
  packageFiles: (owner) => ({
    [`${dirOf(owner)}/Cargo.toml`]: manifest(owner),
    [indexOf(owner)]: owner.modules.map(declaration).join(''),
  }),
  moduleFiles: (module) => ({ [sourcePath(module)]: source(module), [testPath(module)]: test(module) }),
  // Rustfmt sorts the declarations within a block, so a new one starts its own.
  listModule: (module, read) => ({ [indexOf(module.owner)]: `${read(indexOf(module.owner))}\n${declaration(module)}` }),
  install: 'cargo fetch --quiet',
  format: 'cargo fmt',
  ci: ['cargo fmt --all --check', 'cargo clippy --workspace --all-targets -- -D warnings', TEST.join(' ')],
  dependency: {
    manifest: 'crates/web/Cargo.toml',
    pattern: /(?<=itoa = "=)[\d.]+/,
    versions: ITOA_VERSIONS,
    fetch: (version) => `cargo add --quiet -p shop_web itoa@=${version} && cargo fetch --quiet`,
  },
  rival: () => ({ name: '`cargo test`', argv: TEST, ranSomething: /test result: ok/ }),
  goals: { total: 1 },
};
