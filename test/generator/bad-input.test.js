import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { GENERATOR, makeRepo } from '../support/repo.js';
import { app, assertRefuses, report, WRITE } from './projects.js';

t.test('a wrong call', async (t) => {
  const repo = makeRepo(t, app('web'));
  assertRefuses(t, repo, ['--dryrun'], /unknown flag '--dryrun'\. Did you mean "--dry-run"\?/);
  assertRefuses(t, repo, ['-x'], /unknown flag '-x'\. See create-snuff-bins --help/);
  assertRefuses(t, repo, ['--yes=no'], /--yes' does not take an argument/);
  assertRefuses(t, repo, ['--coverage'], /flag '--coverage' needs a value/);
  for (const bar of ['101', '-1', '', 'lots']) assertRefuses(t, repo, ['--yes', `--coverage=${bar}`], /from 0 to 100/);
  assertRefuses(t, repo, ['a', 'b'], /expected one folder/);
  assertRefuses(t, repo, ['--remove', '--force'], /never takes out an edited file/);
  t.match(report(repo, ['--nope']), { status: 2, ok: false, written: false, error: /unknown flag/ }, 'also as JSON');
});

t.test('--help and --version need no repo', async (t) => {
  const repo = makeRepo(t);
  t.match(repo.generate(['--help'], { cwd: repo.outside }), { status: 0, stdout: /Usage:.*--no-new-tools.*Example:/s });
  t.match(repo.generate(['--version'], { cwd: repo.outside }), { status: 0, stdout: /^\d+\.\d+\.\d+\n$/ });
});

t.test('a folder that is not the top of a repo', async (t) => {
  const repo = makeRepo(t, app('web'));
  assertRefuses(t, repo, [...WRITE, repo.outside], /is not a git repo\. Run git init/);
  assertRefuses(t, repo, [...WRITE, 'nowhere'], /nowhere is not a folder/);
  assertRefuses(t, repo, [...WRITE, 'web'], /is inside the repo at .* Run npx create-snuff-bins \//);
  assertRefuses(t, repo, WRITE, /is inside the repo/, { cwd: 'web' });
  symlinkSync(repo.root, join(repo.outside, 'link'));
  t.equal(repo.generate([...WRITE, 'link'], { cwd: repo.outside }).status, 0, 'a link to the top is the top');
  t.ok(repo.has('web/bin/ci'));
});

t.test('no git', async (t) => {
  const repo = makeRepo(t, app('web'));
  assertRefuses(t, repo, WRITE, /git is not on PATH/, { env: { PATH: repo.outside } });
});

t.test('no apps', async (t) => {
  const repo = makeRepo(t, { 'scripts/deploy.sh': 'true\n' });
  assertRefuses(t, repo, WRITE, /found no apps .* Add a project file \(.*package\.json/);
  assertRefuses(t, repo.write(app('examples/one')), WRITE, /examples\/one seems to be an example\. To use it, list it/);
});

t.test('a broken project file or manifest is named with its line', async (t) => {
  const repo = makeRepo(t, { ...app('api'), 'web/package.json': '{\n  "name": "web",\n  oops\n}\n' });
  assertRefuses(t, repo, WRITE, /web\/package\.json:3: not valid JSON/);
  repo.write({ ...app('web'), 'snuff.yaml': 'apps:\n  web:\n    stack: javascript\n    timout: 5\n' });
  assertRefuses(t, repo, WRITE, /snuff\.yaml:4:5: unknown key "timout"/);
  repo.write({ 'snuff.yaml': 'apps:\n  ..:\n    stack: javascript\n' });
  assertRefuses(t, repo, WRITE, /snuff\.yaml:2:3: "\.\." is outside the repo/);
  assertRefuses(t, repo.write({ 'snuff.yaml': 'apps:\n  web: [\n' }), WRITE, /snuff\.yaml:\d+:\d+: /);
});

t.test('with no terminal and no --yes, it shows the plan and says how to go ahead', async (t) => {
  const repo = makeRepo(t, app('web'));
  assertRefuses(t, repo, [], /no terminal to ask on.*--yes/);
  assertRefuses(t, repo, [], /no terminal to ask on/, { input: 'y\n' });
  const closed = repo.run('sh', ['-c', '"$@" <&-', 'sh', process.execPath, GENERATOR]);
  t.match(closed, { status: 2, stdout: /create +web\/bin\//, stderr: /no terminal to ask on/ });
  repo.generate(WRITE);
  t.match(repo.generate([]), { status: 0, stdout: /Nothing to change/ }, 'there is nothing to ask when all is done');
});

t.test('something in the way of the root scripts', async (t) => {
  const repo = makeRepo(t, { ...app('web'), bin: 'a file\n' });
  assertRefuses(t, repo, [...WRITE, '--force'], /bin is a file, and the scripts need a folder there/);
  repo.remove('bin');
  mkdirSync(join(repo.outside, 'elsewhere'));
  symlinkSync('../elsewhere', repo.path('bin'));
  assertRefuses(t, repo, WRITE, /bin is a link/);
  repo.remove('bin');
  assertRefuses(t, repo.write({ 'bin/_dispatch': '#!/bin/sh\n' }), WRITE, /bin\/_dispatch is not ours/);
});

t.test('a 64-bit integer in TOML is no bad input', async (t) => {
  const repo = makeRepo(t, {
    'pyproject.toml': '[project]\nname = "a"\n[tool.x]\nmost = 9223372036854775807\nmask = [0x7fffffffffffffff]\n',
    'a.py': '',
  });
  t.match(repo.generate(WRITE), { status: 0, stdout: /python/ });
  t.equal(repo.run('bin/snuff', ['--check-config']).status, 0);
});
