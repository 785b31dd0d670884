import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT = fileURLToPath(new URL('..', import.meta.url));
const RECEIPT = 'apps/checkout/src/receipt.js';

// Inside a git hook these would point git at the real repo. The person's own git settings could sign or hook a commit.
const INHERITED = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(GIT_|npm_(?!config_))/.test(name)),
);

export function run([program, ...args], options, expected = 0) {
  const result = spawnSync(program, args, { stdio: ['ignore', 'inherit', 'inherit'], encoding: 'utf8', ...options });
  if (result.status === expected) return result;
  throw new Error(result.error?.message ?? `${program} exited ${result.status}, and not ${expected}`);
}

/**
 * Takes a temporary copy of examples/shop through generate, pass, skip, break and fail. `scene` is given each title,
 * the command as a person would type it, and a function that runs it with some more spawn options.
 */
export function tour(scene) {
  const folder = mkdtempSync(join(tmpdir(), 'snuff-demo-'));
  const cwd = join(folder, 'shop');
  const env = { ...INHERITED, GIT_CONFIG_GLOBAL: '/dev/null', SNUFF_HOME: join(folder, 'home') };
  const command = (argv, expected) => (options) =>
    run(argv, { cwd, ...options, env: { ...env, ...options?.env } }, expected);
  const commit = () => {
    command(['git', 'add', '-A'])();
    command(['git', '-c', 'user.name=Demo', '-c', 'user.email=demo@example.invalid', 'commit', '-q', '-m', 'Demo'])();
  };
  try {
    cpSync(join(PROJECT, 'examples/shop'), cwd, { recursive: true });
    command(['git', '-c', 'init.defaultBranch=main', 'init', '-q'])();
    commit();
    const generate = [process.execPath, join(PROJECT, 'dist/create-snuff-bins.cjs'), '--yes', '--no-new-tools'];
    scene('Generate the scripts for three small apps', 'npx create-snuff-bins --yes --no-new-tools', command(generate));
    scene('The first run checks everything', 'bin/ci', command(['bin/ci']));
    commit();
    scene('A commit keeps the passes, so nothing runs', 'git add -A && git commit && bin/ci', command(['bin/ci']));
    const receipt = join(cwd, RECEIPT);
    writeFileSync(receipt, readFileSync(receipt, 'utf8').replace('cents * count', 'cents + count'));
    scene(`Break ${RECEIPT}: only that app runs, and it fails`, 'bin/ci', command(['bin/ci'], 1));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
