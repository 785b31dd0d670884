import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepo } from '../support/repo.js';
import { runPhase } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';

/** These tests install from the registry, which they do only where the package managers are. */
export const INSTALLS = needs('pnpm');

/** An npm workspace with `packages` at its root, locked, adopted and committed. `files` gets the journal's path. */
export function adoptWorkspace(t, packages, files, { PATH = process.env.PATH, args = [] } = {}) {
  const repo = makeRepo(t);
  repo.env.PATH = PATH;
  repo.journal = join(repo.outside, 'journal');
  repo.write({
    '.gitignore': 'node_modules/\ndist/\n',
    'package.json': { name: 'root', private: true, workspaces: ['app', 'lib'], devDependencies: packages },
    ...files(repo.journal),
  });
  // The first run installs afresh anyway.
  const locked = repo.run('npm', ['install', '--package-lock-only', '--ignore-scripts']);
  const generated = repo.commit().generate(['--yes', '--no-install', '--no-new-tools', ...args]);
  for (const { status, output } of [locked, generated]) if (status !== 0) throw new Error(output);
  return repo.commit('Adopt');
}

/** Makes the edits and runs the command. `ran` has the lines that were written to the journal meanwhile, sorted. */
export function after(repo, edits, phase = 'ci', args = []) {
  rmSync(repo.journal, { force: true });
  repo.write(edits);
  const result = runPhase(repo, phase, args);
  const lines = existsSync(repo.journal) ? readFileSync(repo.journal, 'utf8').split('\n').filter(Boolean) : [];
  return { ...result, ran: [...new Set(lines)].sort().join(' ') };
}

export function assertRuns(t, result, ran, why, status = 0) {
  t.strictSame({ status: result.status, ran: result.ran }, { status, ran }, why, { output: result.output });
}
