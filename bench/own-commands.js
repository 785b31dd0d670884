import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ALL_SKIPPED, commit, edit, GENERATE, greenRepo, ours, plainRepo, repeated, settle } from './fixtures.js';
import { appDir, git, put, SIZES } from './make-repo.js';
import { peakMemory, run, WORK } from './measure.js';
import { compare, limit, within } from './table.js';

export const unchangedCi = (root) => repeated(ours(root, { name: 'an unchanged `bin/ci`', expect: ALL_SKIPPED }));

export function ownCi() {
  const script = { argv: [`${appDir(0)}/bin/ci`], expect: /^$/ };
  const alone = {
    ...script,
    name: 'the app alone in a repo',
    cwd: greenRepo('alone', { apps: 1, files: SIZES.L.files }),
  };
  compare("L: an app's own `bin/ci`", { ...script, cwd: greenRepo('L') }, [[alone, within(1.5)]]);
}

export function preCommit(size) {
  const root = greenRepo(size, SIZES[size], ['--git-hooks']);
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
  compare(`${size}: pre-commit after a green \`bin/ci\``, hook, [[unchangedCi(root), within(1.3)]], 11);
}

export function generator() {
  const root = plainRepo('L');
  settle(root);
  const before = () => git(root, 'clean', '-qfd');
  const status = { name: '`git status`', cwd: root, argv: ['git', 'status'], before };
  compare(
    'L: the generator, without installs',
    { cwd: root, argv: GENERATE, before, expect: /Done/ },
    [[status, within(10)]],
    5,
  );
}

export function footprint() {
  const root = greenRepo('L');
  const peaks = [1, 2, 3].map(() => peakMemory(ours(root)));
  limit('L: peak memory with nothing to re-run', Math.max(...peaks), 80, 'MB');
  const runtime = fileURLToPath(new URL('../dist/runtime/', import.meta.url));
  const kilobytes = (name) => statSync(runtime + name).size / 1000;
  limit("The runtime's entry", kilobytes('main'), 40, 'KB');
  limit(
    'The whole runtime',
    readdirSync(runtime).reduce((sum, name) => sum + kilobytes(name), 0),
    400,
    'KB',
  );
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
    [[{ name: '`make -j2`', cwd, argv: ['make', '-j2'] }, within(4)]],
    7,
  );
}

export function status(size) {
  const root = greenRepo(size);
  compare(`${size}: \`bin/snuff status\``, repeated({ cwd: root, argv: ['bin/snuff', 'status'] }), [
    [unchangedCi(root), within(1.05)],
  ]);
}
