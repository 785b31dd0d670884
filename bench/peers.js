import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { put } from './make-repo.js';
import { WORK } from './measure.js';

// lint-staged 17 needs Node 22.
const VERSIONS = { turbo: '2.11', nx: '24.2', lefthook: '2.3', 'lint-staged': '16' };
const STEPS = ['format', 'lint', 'build', 'test'];

/** Installs a peer the first time that it is asked for, and returns its node_modules. */
function installed(name) {
  const folder = join(WORK, 'peers', name);
  if (!existsSync(join(folder, 'node_modules', name))) {
    put(folder, 'package.json', { private: true, dependencies: { [name]: VERSIONS[name] } });
    execFileSync('npm', ['install', '--ignore-scripts', '--silent'], { cwd: folder, stdio: 'inherit' });
  }
  return join(folder, 'node_modules');
}

/** Each peer's fastest settings. `ci` is one task for an app; the other four are a task for each step. */
export const PEER_FILES = {
  'turbo.json': {
    remoteCache: { enabled: false },
    futureFlags: { experimentalTaskCommand: true },
    tasks: Object.fromEntries(
      ['ci', ...STEPS].map((task, at) => [task, { command: ['true'], dependsOn: at > 1 ? [STEPS[at - 2]] : [] }]),
    ),
  },
  'nx.json': { analytics: false, neverConnectToCloud: true, targetDefaults: { ci: { cache: true } } },
  '.lintstagedrc.json': { '*.ts': ['true', 'true format'] },
  'lefthook.json': {
    no_auto_install: true,
    check: { jobs: ['format', 'lint'].map((name) => ({ name, run: 'true {staged_files}' })) },
  },
};

export const PEER_PACKAGE_FIELDS = { nx: { targets: { ci: { command: 'true' } } } };

export function turbo(cwd, { native = true, task = 'ci', ...rest } = {}) {
  const platform = `${process.platform}-${process.arch === 'x64' ? '64' : process.arch}`;
  const program = join(installed('turbo'), native ? `@turbo/${platform}/bin/turbo` : '.bin/turbo');
  const argv = [program, 'run', ...[task].flat(), '--skip-infer', '--output-logs=errors-only'];
  return { name: native ? 'turbo, native' : 'turbo through npm', cwd, argv, ...rest };
}

/** Its daemon keeps running until `stop` is called. */
export function nx(cwd) {
  const modules = installed('nx');
  mkdirSync(join(cwd, 'node_modules'), { recursive: true });
  rmSync(join(cwd, 'node_modules/nx'), { force: true });
  symlinkSync(join(modules, 'nx'), join(cwd, 'node_modules/nx'));
  const program = join(modules, '.bin/nx');
  return {
    name: 'nx with its daemon',
    cwd,
    argv: [program, 'run-many', '-t', 'ci', '--output-style=static'],
    expect: /cache/i,
    stop: { cwd, argv: [program, 'daemon', '--stop'] },
  };
}

export function lintStaged(cwd) {
  return { name: 'lint-staged', cwd, argv: [join(installed('lint-staged'), '.bin/lint-staged')] };
}

export function lefthook(cwd) {
  return { name: 'lefthook through npm', cwd, argv: [join(installed('lefthook'), '.bin/lefthook'), 'run', 'check'] };
}
