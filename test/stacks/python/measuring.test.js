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
