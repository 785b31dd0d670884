import { rmSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { GENERATOR, makeRepo } from '../support/repo.js';
import { app, report, tree, WRITE } from './projects.js';

t.test('a write that fails part of the way is undone', async (t) => {
  const repo = makeRepo(t, { ...app('web'), 'bin/ci': '#!/bin/sh\necho theirs\n' });
  const before = tree(repo);
  // The first scripts fit under this limit on a file's size, and the runtime does not.
  const limited = ['-c', 'trap "" XFSZ; ulimit -f 2; exec "$@"', 'sh', process.execPath, GENERATOR];
  const { status, stderr } = repo.run('sh', [...limited, ...WRITE, '--force']);
  t.match({ status, stderr }, { status: 2, stderr: /^[^\n]*cannot write .*nothing was written[^\n]*\n$/ });
  t.strictSame(tree(repo), before);
});

t.test('a long plan comes whole through a slow pipe, and a closed pipe does not stop the run', async (t) => {
  const dirs = Array.from({ length: 130 }, (_, index) => `packages/${'long-name-'.repeat(12)}${index}`);
  const repo = makeRepo(t, Object.assign({}, ...dirs.map((dir) => app(dir))));
  const piped = (reader, args) =>
    repo.run('sh', ['-c', `"$@" | ${reader}`, 'sh', process.execPath, GENERATOR, ...args]);
  const { stdout } = piped('{ sleep 1; cat; }', ['--dry-run', '--json']);
  t.ok(stdout.length > 200_000);
  t.equal(JSON.parse(stdout).apps.length, dirs.length);
  t.equal(piped('true', WRITE).stderr, '');
  t.equal(repo.generate(['--check']).status, 0);
});

t.test('a hook that cannot be written is named, and the next run finishes the job', async (t) => {
  const repo = makeRepo(t, app('web'));
  const folder = join(repo.root, '.git/hooks');
  rmSync(folder, { recursive: true, force: true });
  repo.write({ '.git/hooks': 'not a folder' });
  const args = [...WRITE, '--git-hooks'];
  const error = /^cannot change the hook \S+pre-commit \([^,]+\)\. The other files are done/;
  t.match(report(repo, args), { status: 2, written: true, error });
  rmSync(folder);
  t.equal(repo.generate(args).status, 0);
  t.ok(repo.has('.git/hooks/pre-commit'));
});
