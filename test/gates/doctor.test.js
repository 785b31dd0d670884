import { chmodSync, rmSync } from 'node:fs';
import t from 'tap';
import { app } from '../generator/projects.js';
import { puppetRepo } from '../support/puppets.js';
import { adopt } from '../support/stack-contract.js';
import { gate, gateRepo, json } from './support.js';

const ids = (repo) => json(repo, ['doctor']).findings.map(({ id }) => id.replace('doctor:repo/', ''));

t.test('a timeout is held against the last five runs', async (t) => {
  const timed = (timeout) => ({ 'snuff.yaml': { gates: [gate('slow', { timeout })] } });
  const repo = gateRepo(t, timed(600)['snuff.yaml']);
  repo.snuff();
  const last = JSON.parse(repo.read('.snuff/last.json'));
  repo.write({ '.snuff/last.json': { ...last, gates: [{ ...last.gates[0], past: { history: [90_000] } }] } });
  t.match(repo.snuff(['doctor']), { status: 0, output: /^$/ });
  repo.write(timed(100));
  for (let run = 0; run < 4; run++) repo.snuff();
  t.match(repo.snuff(['doctor']), {
    status: 1,
    stdout: /^⚠ slow: took \S+, 90% of its 100s timeout. Raise timeout:\n$/,
  });
  repo.snuff();
  t.strictSame(json(repo, ['doctor']), { ok: true, findings: [] });
});

t.test('a missing needs link, tool or cwd, and paths that match nothing', async (t) => {
  const repo = gateRepo(t, [
    gate('build'),
    gate('test'),
    gate('web-build'),
    gate('assets', { needs: ['web-build'], requires: ['no-such-tool'], when: 'false' }),
    gate('web-test', { needs: ['assets'] }),
    gate('odd', { requires: ['sh', 'no-such-tool'], cwd: 'gone', paths: ['scr/**'] }),
  ]);
  t.strictSame(ids(repo), ['test/needs', 'odd/cwd', 'odd/paths', 'odd/tools']);
  t.match(repo.snuff(['doctor']).stdout, '⚠ test: may run before build. Add needs: [build]\n');
});

t.test('hooks that git will not run', async (t) => {
  const repo = gateRepo(t, [gate('a')]);
  repo.snuff(['init', '--pre-push']);
  t.strictSame(ids(repo), []);
  chmodSync(repo.path('.git/hooks/pre-push'), 0o644);
  t.match(repo.snuff(['doctor']).stdout, 'pre-push: is not executable');
  repo.git('config', 'core.hooksPath', 'elsewhere');
  t.match(repo.snuff(['doctor']).stdout, 'pre-push: never runs');
});

t.test('scripts that are missing, hidden, not executable or stale', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  repo.generate();
  t.strictSame(ids(repo), []);
  repo.write({ 'bin/_runtime/NOTICES': 'From an older release.\n' });
  t.strictSame(ids(repo), ['bin/_runtime/NOTICES/stale']);

  repo.remove('a/bin/lint');
  chmodSync(repo.path('a/bin/test'), 0o644);
  repo.write({ '.git/info/exclude': 'build\n' }).git('rm', '--cached', 'a/bin/build');
  const { status, stdout } = repo.run('bin/snuff', ['doctor']);
  t.equal(status, 1);
  t.match(
    stdout,
    /a\/bin\/lint: is missing.*\n.*a\/bin\/build: is hidden from git.*\n.*a\/bin\/test: is not executable/,
  );
});

t.test('a library that is hidden from git or missing', async (t) => {
  const repo = adopt(t, app('a'), { args: ['--yes', '--no-new-tools'] });
  const findings = () => repo.run('bin/snuff', ['doctor']).stdout.match(/(?<=bin\/_lib\/)\S+ is \w+/g);
  t.equal(findings(), null);
  repo.write({ '.git/info/exclude': '_lib/\n' }).git('rm', '-r', '--cached', 'bin/_lib');
  t.strictSame(findings(), [
    'step.sh: is hidden',
    'javascript.sh: is hidden',
    'findings.sh: is hidden',
    'observer: is hidden',
    'package-script: is hidden',
    'rewrite.sh: is hidden',
  ]);
  rmSync(repo.path('bin/_lib'), { recursive: true });
  t.strictSame(findings(), ['step.sh: is missing', 'javascript.sh: is missing']);
});
