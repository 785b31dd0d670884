import { join } from 'node:path';
import t from 'tap';
import { makeRepo, matrix, PROJECT } from '../support/repo.js';

t.test('the demo generates, passes, skips and fails', async (t) => {
  // Other tests are running the build that is there.
  const { status, stdout, output } = makeRepo(t).run(process.execPath, [
    join(PROJECT, 'scripts/demo.js'),
    '--no-build',
  ]);
  t.equal(status, 0, 'exits 0', { output });
  const [, , first, second, broken] = stdout.split(/^\$ /m).map((part) => matrix({ stdout: part }));
  t.match(first, { 'apps/blog': 'PASS', 'apps/checkout': 'PASS', 'packages/money': 'PASS' });
  t.match(second, { 'apps/blog': 'SKIP unchanged', 'apps/checkout': 'SKIP unchanged' });
  t.match(broken, { 'apps/blog': /^SKIP/, 'apps/checkout': 'FAIL test' });
});
