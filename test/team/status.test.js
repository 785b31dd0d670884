import t from 'tap';
import { greenRepo, journal, puppetRepo, ranIn, setStep } from '../support/puppets.js';

const status = (repo, ...args) => repo.run('bin/snuff', ['status', ...args]);
const json = (repo, ...args) => JSON.parse(status(repo, '--json', ...args).stdout);
const states = (repo, ...args) => Object.fromEntries(json(repo, ...args).checks.map((one) => [one.name, one.status]));

t.test('follows the content, and runs nothing', async (t) => {
  const repo = puppetRepo(t, { a: {}, b: { needs: ['a'] }, c: {} });
  t.match(status(repo), { status: 1, stdout: /^TODO {2}a {2}not checked yet$/m });
  t.strictSame(journal(repo, { installs: true }), []);
  ranIn(repo);
  t.match(status(repo), { status: 0, stdout: /^(PASS {2}[abc] {2}\d{4}-\d\d-\d\d \d\d:\d\d\n){3}$/ });
  t.equal(status(repo, '-q').stdout, '');
  t.ok(Math.abs(Date.parse(json(repo).checks[0].at) - Date.now()) < 600_000);

  repo.write({ 'a/src/main.js': 'BREAK_lint\n' });
  t.strictSame(states(repo), { a: 'pending', b: 'pending', c: 'passed' });
  t.equal(status(repo, 'c').status, 0);
  repo.run('bin/ci');
  t.strictSame(states(repo), { a: 'failed', b: 'passed', c: 'passed' });
  repo.commit().write({ 'c/src/main.js': 'run(2);\n' });
  t.strictSame(json(repo).toRun, ['a', 'c'], 'an app that no change selects still counts');
  t.strictSame(states(repo, '--since', 'HEAD'), { c: 'pending' });
  t.match(status(repo, 'cc'), { status: 2, stderr: /Did you mean "c"/ });
});

t.test('a repeated answer is dropped when the time zone, a sentinel or a file changes', async (t) => {
  const repo = greenRepo(t, { a: {} });
  const shown = (TZ) => [1, 2, 3].map(() => repo.run('bin/snuff', ['status'], { env: { TZ } }).stdout)[2];
  for (const [TZ, offset] of [
    ['UTC', 0],
    ['Asia/Tokyo', 9],
  ]) {
    t.match(shown(TZ), 'TODO');
    ranIn(repo, [], { env: { TZ } });
    const at = Date.parse(JSON.parse(repo.run('bin/snuff', ['status', '--json'], { env: { TZ } }).stdout).checks[0].at);
    t.match(shown(TZ), ` ${new Date(at + offset * 3_600_000).toISOString().slice(11, 16)}`);
  }
  repo.run('bin/ci', ['--clean']);
  t.match(shown('Asia/Tokyo'), 'TODO');
  ranIn(repo, [], { env: { TZ: 'UTC' } });
  t.match(shown('UTC'), 'PASS');
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  t.match(shown('UTC'), 'TODO');
});

t.test('a gate with no sentinel does not count, but a CI matrix gets it', async (t) => {
  const gates = [
    { name: 'cached', run: 'true', paths: ['a/**'] },
    { name: 'always', run: 'true' },
    { name: 'by-hand', run: 'true', paths: ['a/**'], manual: true },
  ];
  const repo = greenRepo(t, { a: {} }, { manifest: { gates }, files: { 'checks/one': '#!/bin/sh\n' } });
  t.strictSame(states(repo), { '_root-tests': 'passed', a: 'passed', cached: 'passed' });
  t.match(json(repo), { ok: true, toRun: ['always'] });
  t.strictSame(states(repo, 'by-hand'), { 'by-hand': 'pending' });
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  for (const name of json(repo).toRun) t.equal(repo.run('bin/ci', ['--', name]).status, 0, name);
  t.equal(status(repo).status, 0);
});

t.test('steps that passed but coverage is under the threshold are no pass', async (t) => {
  const repo = puppetRepo(t, { a: { coverage: 100 } });
  setStep(repo, 'a', 'test', `printf 'SF:src/main.js\\nDA:1,0\\nend_of_record\\n' >"$SNUFF_COVERAGE"`).commit();
  repo.write({ 'a/src/main.js': 'run(2);\n' });
  t.equal(repo.run('bin/ci').status, 1);
  t.match(status(repo), { status: 1, stdout: 'FAIL  a  coverage, 20' });
  t.match(repo.run('bin/snuff', ['why', 'a']).stdout, 'but coverage is under the threshold');
  repo.commit();
  t.strictSame(states(repo, '--since', 'HEAD~'), { a: 'uncovered' });
});

t.test('each command has help with an example', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  for (const name of ['status', 'why', 'graph', 'share']) {
    t.match(repo.run('bin/snuff', [name, '--help']), { status: 0, stdout: `Example: bin/snuff ${name}` });
    t.match(repo.run('bin/snuff', [name, '--nope']), { status: 2, stderr: 'unknown flag' });
  }
});
