// Each stack's functions, on real tools. The tests under test/stacks/ reach them through generated steps.
import t from 'tap';
import { gemfile, price, priceSpec, priceTest } from '../stacks/ruby/apps.js';
import { crate } from '../stacks/rust/crate.js';
import { inEveryShell } from './support.js';

const passes = (t, { status, output }, says, what) =>
  t.match({ status, output }, { status: 0, output: says }, what, { output });

inEveryShell(
  t,
  'each_package',
  (t, setUp) => {
    const test = (name) =>
      `package ${name}\n\nimport "testing"\n\nfunc TestGood(t *testing.T) {}\nfunc TestBad(t *testing.T) { t.Fail() }\n`;
    const repo = setUp({ 'go.mod': 'module m\n', 'a/a_test.go': test('a'), 'b/b_test.go': test('b'), 'x.txt': '' });
    const run = (...args) => repo.step('use go\neach_package go test -- "$@"\necho after', args);
    passes(t, run('a/a_test.go', 'x.txt', '--', '-run', 'Good'), /^ok\s+m\/a\s.*\nafter\n$/);
    passes(t, run('x.txt'), /^No Go packages\.\nafter\n$/);
    t.match(run(), { status: 1, stdout: /FAIL\s+m\/a.*FAIL\s+m\/b(?!.*after)/s });
  },
  ['go'],
);

inEveryShell(
  t,
  'each_crate, has_rust_tests and cargo_fetch',
  (t, setUp) => {
    const repo = setUp({
      'Cargo.toml': '[workspace]\nresolver = "2"\nmembers = ["base", "user", "odd"]\n',
      ...crate('base', 'base', ''),
      ...crate('user', 'user', '', '\n[dependencies]\nbase = { path = "../base" }\n'),
      ...crate('odd', 'odd', '', '\n[dependencies]\nbase = { path = "../base" }\n'),
    });
    // The command is only printed. Cargo itself works out the members.
    const line = 'each_crate echo clippy --workspace --exclude odd -- -D warnings -- "$@"';
    const run = (...args) => repo.step(`use rust\n${line}`, args);
    passes(t, run('--', '--fix'), /^clippy --workspace --exclude odd --fix -- -D warnings\n$/);
    t.match(
      run('base/src/lib.rs', '--', '--fix').stdout,
      /^clippy --package=base@\S+ --package=user@\S+ --fix -- -D warnings\n$/,
    );
    passes(t, run('Cargo.toml'), /^No Rust files\.\n$/);
    passes(t, repo.step('use rust\nhas_rust_tests || echo none'), /^none\n$/);

    const fetch = (...args) => repo.step('use rust\ncargo_fetch\necho after', args, { name: 'dependencies' });
    repo.write(crate('apps/[my] web/odd', 'renamed', ''));
    t.match(fetch('--install'), { status: 1, stdout: /^$/, stderr: /run bin\/dependencies/ });
    passes(t, fetch(), /after/);
  },
  ['cargo'],
);

inEveryShell(
  t,
  'pip_install, in_venv and python_test',
  (t, setUp) => {
    const suite = 'import unittest\n\n\nclass A(unittest.TestCase):\n    def test_good(self): pass\n';
    const repo = setUp({ 'tests/test_a.py': `${suite}    def test_bad(self): self.fail()\n`, 'x.txt': '' }, 'api');
    t.match(repo.step('use python\nin_venv python'), { status: 127, stderr: /^python is not installed/ });
    repo.run('python3', ['-m', 'venv', '--without-pip', '.venv'], { cwd: 'api' });
    passes(t, repo.step('use python\npip_install\necho after'), /^after\n$/);
    const prefix = 'in_venv python -c "import sys; print(sys.prefix)"';
    t.equal(repo.step(`use python\n${prefix}\necho "\${VIRTUAL_ENV-}"`).stdout, `${repo.path('api/.venv')}\n\n`);
    t.match(repo.step(`use python\npython_workspace ..\n${prefix}`), { status: 127 });

    const run = (...args) => repo.step('use python\npython_test --suite tests unittest -- "$@"\necho after', args);
    t.match(run(), { status: 1, stdout: /^$/, stderr: /Ran 2 tests/ });
    passes(t, run('tests', '--', '-k', 'good'), /^after\n.*Ran 1 test/s);
    passes(t, run('x.txt'), /^No Python tests among these paths\.\nafter\n$/);
  },
  ['python3'],
);

inEveryShell(
  t,
  'need_gems, ruby_test and rails_test',
  (t, setUp) => {
    const repo = setUp({
      Gemfile: gemfile('rspec', 'minitest'),
      'lib/price.rb': price(),
      'spec/price_spec.rb': priceSpec(),
      'test/price_test.rb': priceTest(5),
    });
    const run = (line, args, env) => repo.step(`use ruby\n${line}\necho after`, args, { env });
    t.match(run('need_gems rspec absent'), { status: 127, stderr: /^absent is not in the Gemfile/m });

    const both = 'ruby_test rspec minitest -- "$@"';
    t.match(run(both), { status: 1, stdout: /1 example, 0 failures.*1 failures(?!.*after)/s });
    const env = { SNUFF_COVERAGE: `${repo.outside}/lcov` };
    passes(t, run(both, ['spec'], env), /1 example.*No tests for minitest\.\nafter/s);
    t.match(repo.read(env.SNUFF_COVERAGE), /lib\/price\.rb\nDA:1,1\n/);
    passes(t, run('ruby_test rspec -- "$@"', ['--', '-e', 'no such example']), /0 examples/);

    // Under an EXIT trap, bash 3.2 exits 0 on an unset variable.
    const { status, stdout } = run('rails_test -w rspec\ntrap\necho "$unset"');
    t.match({ failed: status > 0, stdout }, { failed: true, stdout: /0 failures\s*$/ }, 'no trap is left behind');
  },
  ['bundle', 'rspec'],
);

// Xcode runs only on a Mac, so xcodebuild and xcrun are stand-ins.
inEveryShell(t, 'xcode_test and find_simulator', (t, setUp) => {
  const repo = setUp({ 'x.txt': '' }).write({
    '../xcode/xcodebuild': '#!/bin/sh\necho "$*"\n[ "$2" != -fail ]\n',
    '../xcode/xcrun': '#!/bin/sh\n',
  });
  const run = (line, args, env) =>
    repo.step(`use ios\n${line}\necho after`, args, {
      env: { PATH: `${repo.outside}/xcode:${repo.env.PATH}`, ...env },
    });
  passes(
    t,
    run('xcode_test Mac', ['--', '-only-testing:A']),
    /^test -destination platform=macOS .* -only-testing:A\nafter/,
  );
  passes(t, run('xcode_test iPad', [], { SIMULATOR: 'X' }), /-destination id=X /);
  t.match(run('xcode_test iPad'), { status: 1, stdout: /^$/, stderr: /^no iPad simulator/ });
  t.match(run('xcode_test Mac -fail'), { status: 1, stdout: /^[^\n]*\n$/ });
});
