// Runs the product on a temporary copy of examples/shop: generate, pass, skip, break, fail. Needs Node, npm and git.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROJECT = fileURLToPath(new URL('..', import.meta.url));
const GENERATOR = join(PROJECT, 'dist/create-snuff-bins.cjs');
const RECEIPT = 'apps/checkout/src/receipt.js';

// Inside a git hook these would point git at the real repo. The person's own git settings could sign or hook a commit.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GIT_|npm_(?!config_))/.test(name))),
  GIT_CONFIG_GLOBAL: '/dev/null',
};

function run(cwd, [program, ...args], expected = 0, environment = env) {
  const { status, error } = spawnSync(program, args, {
    cwd,
    env: environment,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (status !== expected) throw new Error(error?.message ?? `${program} exited ${status}, and not ${expected}`);
}

function commit(repo) {
  run(repo, ['git', 'add', '-A']);
  run(repo, ['git', '-c', 'user.name=Demo', '-c', 'user.email=demo@example.invalid', 'commit', '-q', '-m', 'Demo']);
}

function show(title, command) {
  console.log(`\n# ${title}\n$ ${command}`);
}

function build() {
  // npm builds the package as it installs.
  if (!existsSync(join(PROJECT, 'node_modules')))
    run(PROJECT, ['npm', 'ci', '--no-audit', '--no-fund'], 0, process.env);
  if (!process.argv.includes('--no-build')) run(PROJECT, [process.execPath, 'scripts/build.js']);
}

function tour(repo) {
  cpSync(join(PROJECT, 'examples/shop'), repo, { recursive: true });
  run(repo, ['git', 'init', '-q', '-b', 'main']);
  commit(repo);

  show('1. Generate the scripts for three small apps', 'npx create-snuff-bins --yes --no-new-tools');
  run(repo, [process.execPath, GENERATOR, '--yes', '--no-new-tools']);

  show('2. The first run checks everything', 'bin/ci');
  run(repo, ['bin/ci']);

  show('3. A commit keeps the passes, so nothing runs', 'git add -A && git commit && bin/ci');
  commit(repo);
  run(repo, ['bin/ci']);

  console.log(`\n# 4. Break one app: in ${RECEIPT}, "cents * count" becomes "cents + count"`);
  const source = readFileSync(join(repo, RECEIPT), 'utf8');
  writeFileSync(join(repo, RECEIPT), source.replace('cents * count', 'cents + count'));

  show('5. Only that app runs, and it fails', 'bin/ci');
  run(repo, ['bin/ci'], 1);
  console.log('\nThat failure was the point. The temporary copy is removed.');
}

const repo = mkdtempSync(join(tmpdir(), 'snuff-demo-'));
try {
  build();
  tour(repo);
} catch (error) {
  console.error(`demo: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(repo, { recursive: true, force: true });
}
