import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeRepo } from './repo.js';

export const STEPS = ['format', 'lint', 'build', 'test'];

/**
 * A step that notes its call in the journal, fails when a source holds `BREAK_<step>`, and then runs `extra`.
 * The engine is what these tests are about; the stacks' own tests use the real tools.
 */
export function puppet(app, step, extra = '') {
  return `#!/bin/sh
cd "$(dirname "$0")/${app === '.' ? '../..' : '..'}" || exit 9
echo "${app} ${step}" "$@" >>"$JOURNAL"
if grep -rs BREAK_${step} src; then exit 1; fi
${extra}
`;
}

export function scriptOf(app, step) {
  return app === '.' ? `bin/_root/${step}` : `${app}/bin/${step}`;
}

/** Replaces one step of an app with a puppet that runs `extra`. */
export function setStep(repo, app, step, extra) {
  return repo.write({ [scriptOf(app, step)]: puppet(app, step, extra) });
}

/** `apps` maps folders to their snuff.yaml entries, and `rest` is the rest of that file. JSON is YAML too. */
export function setManifest(repo, apps, rest = {}) {
  const entries = Object.entries(apps).map(([dir, entry]) => [dir, { stack: 'javascript', coverage: 'off', ...entry }]);
  return repo.write({ 'snuff.yaml': { apps: Object.fromEntries(entries), newTools: false, ...rest } });
}

/** A generated and committed repo whose apps' steps are puppets. */
export function puppetRepo(t, apps = { a: {}, b: {} }, { files = {}, manifest = {}, commit = true } = {}) {
  const repo = makeRepo(t);
  for (const dir of Object.keys(apps)) {
    repo.write({ [`${dir}/package.json`]: { name: dir.replace(/\W/g, '-') }, [`${dir}/src/main.js`]: 'run(1);\n' });
  }
  repo.write(files);
  const generated = repo.generate(['--yes', '--no-install', '--no-new-tools']);
  if (generated.status !== 0) throw new Error(generated.output);
  repo.env.JOURNAL = join(repo.outside, 'journal');
  repo.env.OUTSIDE = repo.outside;
  setManifest(repo, apps, manifest);
  for (const dir of Object.keys(apps)) for (const step of [...STEPS, 'dependencies']) setStep(repo, dir, step);
  return commit ? repo.commit('Start') : repo;
}

/** The steps that ran since the last call, such as `a lint`, without the installs unless asked. */
export function journal(repo, { installs = false } = {}) {
  const path = repo.env.JOURNAL;
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : [];
  rmSync(path, { force: true });
  return lines.filter((line) => installs || !line.endsWith('--install'));
}

/** The apps whose tests ran since the last call, sorted. */
export function tested(repo) {
  return journal(repo)
    .flatMap((line) => /^(.*) test\b/.exec(line)?.[1] ?? [])
    .sort();
}

export async function until(condition) {
  for (const deadline = Date.now() + Number(process.env.PATIENCE_MS ?? 180_000); !condition(); await sleep(10)) {
    if (Date.now() > deadline) throw new Error(`still false: ${condition}`);
  }
}

/** Shell that says it has arrived and then waits to be let on, so that a race needs no sleep. */
export function pause(name) {
  return `echo $$ >"$OUTSIDE/${name}.here"; until [ -e "$OUTSIDE/${name}.go" ]; do sleep 0.02; done`;
}

/** Resolves to the paused step's process id. */
export async function arrived(repo, name) {
  const path = join(repo.outside, `${name}.here`);
  await until(() => existsSync(path) && readFileSync(path, 'utf8').endsWith('\n'));
  return Number(readFileSync(path, 'utf8'));
}

export function letOn(repo, name) {
  repo.write({ [join(repo.outside, `${name}.go`)]: '' });
}

export function isRunning(repo, pid) {
  return /^\s*[^Z\s]/.test(repo.run('ps', ['-o', 'stat=', '-p', `${pid}`]).stdout);
}

/** Like `puppetRepo`, with the git hooks installed after the first commit. */
export function hookedRepo(t, apps, options) {
  const repo = puppetRepo(t, apps, options);
  const installed = repo.generate(['--yes', '--no-install', '--no-new-tools', '--git-hooks']);
  if (installed.status !== 0) throw new Error(installed.output);
  return repo;
}

/** Runs `bin/ci`, which must be green, and returns the apps whose tests ran. */
export function ranIn(repo, args = [], options = {}) {
  const result = repo.run('bin/ci', args, options);
  if (result.status !== 0) throw new Error(result.output);
  return tested(repo);
}

/** A `puppetRepo` in which every app has passed. */
export function greenRepo(t, apps, options) {
  const repo = puppetRepo(t, apps, options);
  ranIn(repo, ['--all']);
  return repo;
}
