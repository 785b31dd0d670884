import { renameSync, statSync, utimesSync } from 'node:fs';
import { scriptOf } from '../../support/stack-contract.js';

/** A workflow with one job, whose steps run these commands. */
export const workflow = (...runs) => ({
  '.github/workflows/ci.yml': `on: push\njobs:\n  check:\n    runs-on: ubuntu-latest\n    steps:\n${runs
    .map((run) => `      - run: ${JSON.stringify(run)}\n`)
    .join('')}`,
});

/** What a step runs: its lines, less those that every script has and its `need`s. */
export const commandsOf = (repo, dir, step) =>
  repo
    .read(scriptOf(repo, dir, step))
    .split('\n')
    .filter((line) => !/^(#|\. |need |$)/.test(line));

/** Puts other text in a file and keeps its mtime, as `cp -p` from an old copy does. */
export function replaceBackdated(repo, path, text) {
  const { mtime } = statSync(repo.path(path));
  repo.write({ '../replacement': text });
  utimesSync(repo.path('../replacement'), mtime, mtime);
  renameSync(repo.path('../replacement'), repo.path(path));
}
