import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ALL_SKIPPED, commit, edit, GENERATE, greenRepo, ours, plainRepo, repeated, settle } from './fixtures.js';
import { appDir, git, put, SIZES } from './make-repo.js';
import { peakMemory, run, WORK } from './measure.js';
import { amount, compare, share } from './table.js';

export const unchangedCi = (root) => repeated(ours(root, { name: 'an unchanged `bin/ci`', expect: ALL_SKIPPED }));

export function ownCi() {
  const root = greenRepo('L');
  const own = repeated({ cwd: root, argv: [`${appDir(0)}/bin/ci`], expect: /^$/ });
  compare("L: an app's own `bin/ci`", own, [[unchangedCi(root), share]]);
}

export function preCommit(size) {
  const root = greenRepo(size, SIZES[size]);
  // With a hook manager's settings there, the generator would leave the hooks to it.
  rmSync(join(root, 'lefthook.json'));
  commit(root);
  run({ cwd: root, argv: [...GENERATE, '--git-hooks'] });
  run(ours(root));
  const passAndStage = () => {
    edit(root, SIZES[size], 1);
    run(ours(root));
    git(root, 'add', '-u');
  };
  const hook = {
    cwd: root,
    argv: ['.git/hooks/pre-commit'],
    env: { GIT_INDEX_FILE: '.git/index' },
    before: passAndStage,
    expect: ALL_SKIPPED,
  };
  compare(`${size}: pre-commit after a green \`bin/ci\``, hook, [[unchangedCi(root), share]], 11);
}

export function generator() {
  const root = plainRepo('L');
  settle(root);
  const before = () => git(root, 'clean', '-qfd');
  const status = { name: '`git status`', cwd: root, argv: ['git', 'status'], before };
  compare(
    'L: the generator, without installs',
    { cwd: root, argv: GENERATE, before, expect: /Done/ },
    [[status, share]],
    5,
  );
}

export function footprint() {
  const root = greenRepo('L');
  const peaks = [1, 2, 3].map(() => peakMemory(ours(root)));
  amount('L: peak memory with nothing to re-run', Math.max(...peaks), 'MB');
}

export function manyGates() {
  const cwd = join(WORK, 'gates');
  const names = Array.from({ length: 500 }, (_, at) => `gate${at}`);
  rmSync(cwd, { recursive: true, force: true });
  put(cwd, 'snuff.yaml', `gates:\n${names.map((name) => `  - name: ${name}\n    run: "true"\n`).join('')}`);
  put(
    cwd,
    'Makefile',
    `.PHONY: all ${names.join(' ')}\nall: ${names.join(' ')}\n${names.map((name) => `${name}:\n\t@true\n`).join('')}`,
  );
  git(cwd, 'init', '-q');
  commit(cwd);
  compare(
    '500 trivial gates',
    { cwd, argv: [process.execPath, fileURLToPath(new URL('../dist/snuff.cjs', import.meta.url)), '-j2'] },
    [[{ name: '`make -j2`', cwd, argv: ['make', '-j2'] }, share]],
    7,
  );
}

export function status(size) {
  const root = greenRepo(size);
  compare(`${size}: \`bin/snuff status\``, repeated({ cwd: root, argv: ['bin/snuff', 'status'] }), [
    [unchangedCi(root), share],
  ]);
}
