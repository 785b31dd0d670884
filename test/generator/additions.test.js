// The package manager here is a stand-in, so that it can be made to fail. The stacks' tests add real tools.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { assertRefuses } from './projects.js';

const bare = (dir) => ({
  [`${dir}/pyproject.toml`]: '[project]\nname = "a"\nversion = "1"\n',
  [`${dir}/a.py`]: 'A = 1\n',
});

function withUv(t, script) {
  const repo = makeRepo(t, { ...bare('api'), ...bare('my jobs') });
  const tools = join(repo.outside, 'tools');
  repo.write({ [join(tools, script ? 'uv' : 'nothing')]: `#!/bin/sh\n${script}\n` });
  symlinkSync(repo.run('sh', ['-c', 'command -v git']).stdout.trim(), join(tools, 'git'));
  repo.env.PATH = tools;
  return repo;
}

t.test('tools are added in each app after its files are written, unless a flag says not to', async (t) => {
  const repo = withUv(t, '[ -x bin/lint ] && echo "$*" >>asked');
  t.equal(repo.generate(['--yes', '--dry-run']).status, 0);
  t.match(repo.generate(['--yes', '--no-install']).stdout, /^ {2}\(cd 'my jobs' && uv add --dev ruff .*\)$/m);
  t.notOk(repo.has('api/asked'));
  t.equal(repo.generate(['--check']).status, 1, 'the tools are still to be added');
  t.equal(repo.generate(['--check', '--no-install']).status, 0);

  t.equal(repo.generate(['--yes']).status, 0);
  for (const dir of ['api', 'my jobs']) t.match(repo.read(`${dir}/asked`), /^add --dev ruff [^\n]*\n$/);
});

t.test('a failure shows its output and the commands that are left', async (t) => {
  const repo = withUv(t, 'echo "error: no network" >&2; exit 3');
  const { status, stderr } = repo.generate(['--yes']);
  t.equal(status, 1);
  t.match(
    stderr,
    /could not add tools: .* exited 3\n {2}error: no network\n.*\n {2}\(cd api .*\n {2}\(cd 'my jobs' .*\n$/,
  );
  t.equal(repo.generate(['--check', '--no-install']).status, 0, 'the files are whole');
});

t.test('a missing package manager stops the run before it writes', async (t) => {
  const repo = withUv(t);
  assertRefuses(t, repo, ['--yes'], /uv is not on PATH.*--no-install or --no-new-tools/);
  t.equal(repo.generate(['--yes', '--no-new-tools']).status, 0);
});
