import t from 'tap';
import { makeRepo } from '../../support/repo.js';
import { needs } from '../../support/toolchain.js';
import { code, PAY, pyproject } from './project.js';

t.test('a whole suite is measured only when this commit or the push needs it', needs('uv'), async (t) => {
  const repo = makeRepo(t, { 'api/pyproject.toml': pyproject('api'), ...code('api', 'shop') });
  repo.run('uv', ['lock'], { cwd: 'api' });
  repo.commit().generate();
  repo.commit().addRemote();
  repo.git('push', '-q', '-u', 'origin', 'main');
  const isMeasured = (edits) => {
    const { status, output } = repo.write(edits).run('bin/ci');
    t.equal(status, 0, 'green', { output });
    return /Coverage LCOV/.test(repo.commit().run('bin/snuff', ['--show', 'api']).stdout);
  };
  t.equal(isMeasured({ 'api/shop/pay.py': PAY.replace('amount + 1', '1 + amount') }), false, 'an edit in place');
  t.equal(
    isMeasured({ 'api/shop/pay.py': PAY.replace('    return', '    print(amount)\n    return') }),
    true,
    'a new line',
  );
  t.equal(isMeasured({ 'api/tests/__init__.py': '' }), true, 'which has not been pushed');
  const [{ steps }] = JSON.parse(
    repo.run('bin/snuff', ['status', 'api', '--since', 'origin/main', '--json']).stdout,
  ).checks;
  t.equal(steps.find(({ name }) => name === 'test').status, 'passed', 'so the push need not run the tests');
  repo.git('push', '-q');
  t.equal(isMeasured({ 'api/tests/__init__.py': '# Tests.\n' }), false, 'once it has been');
});

t.test('pytest measures a sample of the suite, unless that falls short', needs('uv'), async (t) => {
  const others = ['a', 'b', 'c', 'd', 'e'].map((name) => [`api/tests/test_${name}.py`, 'def test_it():\n    pass\n']);
  const repo = makeRepo(t, {
    '.gitignore': '*.log\n',
    'api/pyproject.toml': pyproject('api', { rest: '\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n' }),
    ...code('api', 'shop'),
    ...Object.fromEntries(others),
    'api/tests/test_e.py': 'from shop.pay import fee\n\n\ndef test_it():\n    assert fee(-1) == 0\n',
    'api/conftest.py': [
      'def pytest_collection_finish(session):',
      '    how = "measured" if session.config.option.cov_source else "plain"',
      '    with open("../runs.log", "a") as log:',
      '        log.write(f"{how} {len(session.items)}\\n")\n',
    ].join('\n'),
  });
  repo.run('uv', ['lock'], { cwd: 'api' });
  repo.commit().generate();
  repo.commit().addRemote();
  repo.git('push', '-q', '-u', 'origin', 'main');
  const runs = (edits, args = [], command = 'bin/ci') => {
    const { status } = repo.write({ ...edits, 'runs.log': '' }).run(command, args);
    return [status, ...repo.read('runs.log').split('\n').filter(Boolean)];
  };
  const withLines = (lines) => ({ 'api/shop/pay.py': PAY.replace('    return', `${lines}    return`) });
  const printed = '    print(amount)\n';
  t.strictSame(runs(withLines(printed)), [0, 'plain 6', 'measured 1'], 'a line that its own test covers');
  t.strictSame(runs({}), [0], 'which is remembered');
  repo.commit();
  const edited = { 'api/tests/test_a.py': 'def test_that():\n    pass\n' };
  t.strictSame(runs(edited), [0, 'plain 6'], 'a later edit is not measured for the push');
  t.strictSame(runs({}, ['--since', 'origin/main']), [0, 'measured 2'], 'which needs only the sample');
  repo.commit();
  const negative = `${printed}    if amount < 0:\n        print("refund")\n`;
  t.strictSame(
    runs(withLines(negative)),
    [0, 'plain 6', 'measured 1', 'measured 6'],
    'a line that another test covers',
  );
  repo.commit();
  const large = withLines(`${negative}    if amount > 9:\n        print("large")\n`);
  t.strictSame(runs(large), [1, 'plain 6', 'measured 1', 'measured 6'], 'a line that none covers');
  const outside = {
    'api/manual/test_pay.py': 'from shop.pay import fee\n\n\ndef test_it():\n    assert fee(10) == 11\n',
  };
  t.strictSame(runs(outside), [1, 'plain 6', 'measured 1', 'measured 6'], 'or only a test outside the suite');
  repo.remove('api/manual');
  const broken = {
    ...withLines(`${negative}    print(1)\n`),
    'api/tests/test_b.py': 'def test_it():\n    raise ValueError\n',
  };
  t.strictSame(runs(broken), [1, 'plain 6'], 'a failure is not measured');
});
