import { join } from 'node:path';
import t from 'tap';
import { makeRepo, matrix } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { app, report, WRITE } from './projects.js';

t.test('several stacks in one folder', async (t) => {
  const scripts = { test: 'echo ran >>"$SNUFF_COVERAGE"; exit "$STATUS"' };
  const manifest = 'apps:\n  both:\n    stack: [javascript, typescript]\n';
  const repo = makeRepo(t, { ...app('both', { scripts }), 'snuff.yaml': manifest });
  repo.generate(WRITE);
  const coverage = join(repo.outside, 'lcov');
  const run = (STATUS) => [
    repo.run('both/bin/test', [], { env: { SNUFF_COVERAGE: coverage, STATUS } }).status,
    repo.read(coverage),
  ];
  t.strictSame(run('0'), [0, 'ran\nran\n'], 'their reports are joined');
  t.strictSame(run('1'), [1, 'ran\n'], 'the first failure ends the step, and the old report is gone');
});

t.test('the runtime finds the scripts in every place, and never runs one that was there before', async (t) => {
  const theirs = '#!/bin/sh\nexit 9\n';
  const files = {
    ...app('.'),
    ...app('taken'),
    ...app('file'),
    'taken/bin/ci': theirs,
    'file/bin': theirs,
    'bin/ci': theirs,
  };
  const repo = makeRepo(t, files);
  const { apps } = report(repo, [...WRITE, '--coverage=off']);
  const result = repo.run('bin/_dispatch', ['ci']);
  t.match(matrix(result), { _root: 'PASS', taken: 'PASS', file: 'PASS' }, 'all pass', { output: result.output });
  repo.commit().run('bin/_dispatch', ['ci', '--all']);
  for (const { scripts } of apps)
    t.match(repo.run(`${scripts}/ci`), { status: 0, output: /^$/ }, `${scripts}/ci skips`);
});

t.test('every script passes shellcheck', needs('shellcheck'), async (t) => {
  const repo = makeRepo(t, {
    ...app('.'),
    ...app("it's"),
    'snuff.yaml': 'apps:\n  .:\n    stack: [javascript, typescript]\n',
  });
  const scripts = report(repo)
    .files.map(({ path }) => path)
    .filter((path) => repo.read(path).startsWith('#!/bin/sh'));
  t.ok(scripts.length >= 25);
  t.match(repo.run('shellcheck', scripts), { status: 0, output: /^$/ });
});
