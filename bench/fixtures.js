import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { appDir, git, makeRepo, put, SIZES, sourcePath } from './make-repo.js';
import { pause, run, WORK } from './measure.js';
import { PEER_FILES, PEER_PACKAGE_FIELDS } from './peers.js';

export const GENERATOR = [process.execPath, fileURLToPath(new URL('../dist/create-snuff-bins.cjs', import.meta.url))];
export const GENERATE = [...GENERATOR, '--yes', '--no-install', '--no-new-tools', '--coverage', 'off'];

export function commit(root) {
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--no-verify', '--allow-empty', '-m', 'Change');
}

/** Lets git see every file as older than its index, as it would be a moment later in real use. */
export function settle(root) {
  pause(1100);
  git(root, 'status');
}

/** The sources alone, committed. They are kept between runs, since the large ones take a while to write. */
export function plainRepo(name, shape = SIZES[name]) {
  const root = join(WORK, name);
  if (!existsSync(join(root, '.git/refs/tags/sources'))) {
    rmSync(root, { recursive: true, force: true });
    makeRepo(root, { ...shape, packageFields: PEER_PACKAGE_FIELDS });
    for (const [path, content] of Object.entries(PEER_FILES)) put(root, path, content);
    commit(root);
    git(root, 'tag', 'sources');
  }
  git(root, 'reset', '-q', '--hard', 'sources');
  git(root, 'clean', '-qfd');
  for (const path of ['.snuff', '.harness', '.git/snuff', '.git/hooks'])
    rmSync(join(root, path), { recursive: true, force: true });
  return root;
}

/** With our scripts, each step being `true` so that only overhead counts, and a green `bin/ci`. */
export function greenRepo(name, shape = SIZES[name], flags = []) {
  const root = plainRepo(name, shape);
  run({ cwd: root, argv: [...GENERATE, ...flags] });
  for (let app = 0; app < shape.apps; app++) {
    for (const step of ['format', 'lint', 'build', 'test', 'dependencies'])
      put(root, `${appDir(app)}/bin/${step}`, '#!/bin/sh\ntrue\n');
  }
  commit(root);
  settle(root);
  run(ours(root));
  return root;
}

export function ours(cwd, rest = {}) {
  return { cwd, argv: ['bin/ci'], ...rest };
}

/** Matches the output of a run in which nothing ran. */
// nx is linked into a fixture by hand, which gets each app a note.
export const ALL_SKIPPED = /^(SKIP .*\n)+(.*passes only here.*\n)*$/;

/** Gives `count` sources, spread over the apps, content that they never had. */
export function edit(root, shape, count) {
  for (let at = 0; at < count; at++) {
    appendFileSync(
      join(root, sourcePath(at % shape.apps, Math.floor(at / shape.apps))),
      `// ${process.hrtime.bigint()}\n`,
    );
  }
}

/** For a call that is timed as a repeat of itself. Another contender's turn may have spoilt its stored answer. */
export function repeated(contender) {
  return { ...contender, before: () => [1, 2].map(() => run(contender)) };
}
