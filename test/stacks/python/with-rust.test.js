import t from 'tap';
import {
  adopt,
  assertFaultsFail,
  assertPassesThenSkips,
  assertRow,
  assertSoundScripts,
} from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { cargoToml } from '../rust/crate.js';
import { PAY, pyproject } from './project.js';

// A program, since bindings would take far longer to compile. Maturin installs either kind as a built copy.
const MAIN = 'fn main() {\n    println!("{}", 1 + 1);\n}\n';
const BUILD =
  '\n[build-system]\nrequires = ["maturin"]\nbuild-backend = "maturin"\n\n[tool.maturin]\nbindings = "bin"\n';
const FILES = {
  'pyproject.toml': pyproject('shop', { rest: BUILD }),
  'Cargo.toml': cargoToml('shop'),
  'src/main.rs': MAIN,
  'pay.py': PAY,
  'tests/test_pay.py':
    'from subprocess import check_output\n\nfrom pay import fee\n\n\ndef test_fee():\n    assert fee(1) == int(check_output("shop"))\n',
};

await t.test('the scripts', (t) => assertSoundScripts(t, adopt(t, FILES), '.'));

await t.test('Python and Rust in one folder', needs('uv', 'cargo'), async (t) => {
  const repo = adopt(t, FILES, { args: ['--yes'] });
  t.match(repo.plan, 'uv add --dev maturin');
  assertPassesThenSkips(t, repo, '.', { mayWrite: ['Cargo.lock'] });
  assertFaultsFail(t, repo, '.', {
    lint: { 'src/main.rs': MAIN.replace('    ', '    let unused = 1;\n    ') },
    // Only Python tests it, so it must be built and installed again.
    test: { 'src/main.rs': MAIN.replace('1 + 1', '1 + 2') },
  });
  const edits = { 'pay.py': `${PAY}\n\n${PAY.replace('fee', 'tax')}` };
  assertRow(t, repo, '.', { phase: 'changed', edits, row: 'FAIL coverage' });
});
