// One clone of a fixture for us and one for the rival, so that neither gains from the other's caches.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commit, GENERATOR } from '../fixtures.js';
import { git, put } from '../make-repo.js';
import { setUp } from '../measure.js';

export const sh = (command) => ['sh', '-c', command];

const workflow = (commands) => `name: CI
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
${commands.map((command) => `      - run: ${command}\n`).join('')}`;

function filesOf(stack, packages) {
  const owners = Object.values(packages);
  return Object.assign(
    {
      'README.md': '# Shop\n',
      'docs/guide.md': '# Guide\n',
      '.github/workflows/ci.yml': workflow(stack.ci),
      ...stack.rootFiles(owners),
    },
    ...owners.flatMap((owner) => [
      { [`${stack.dirOf(owner)}/README.md`]: `# ${owner.name}\n`, ...stack.packageFiles(owner) },
      ...owner.modules.map(stack.moduleFiles),
    ]),
  );
}

function makeOrigin(origin, stack, packages) {
  for (const [path, content] of Object.entries(filesOf(stack, packages))) put(origin, path, content);
  git(origin, 'init', '-q', '-b', 'main');
  setUp(origin, sh(`${stack.install} && ${stack.format}`));
  commit(origin);
  git(origin, 'config', 'receive.denyCurrentBranch', 'ignore');
}

/** Returns their roots, and that of their origin. Each is on a branch of its own. With `keep`, those of the last run get today's scripts. */
export function clonesIn(folder, stack, packages, keep) {
  const [origin, ours, theirs] = ['origin', 'ours', 'theirs'].map((name) => join(folder, name));
  const adopt = () => {
    setUp(ours, [...GENERATOR, '--yes']);
    commit(ours);
  };
  if (keep && existsSync(theirs)) {
    // A row that failed leaves its edit in one clone or both.
    for (const root of [ours, theirs]) setUp(root, sh('git reset -q --hard && git clean -qfd'));
    adopt();
    return { origin, ours, theirs };
  }
  rmSync(folder, { recursive: true, force: true });
  makeOrigin(origin, stack, packages);
  for (const root of [ours, theirs]) {
    git(folder, 'clone', '-q', origin, root);
    setUp(root, sh(stack.install));
  }
  adopt();
  git(ours, 'push', '-q', '--no-verify');
  for (const root of [ours, theirs]) git(root, 'switch', '-qc', 'work');
  return { origin, ours, theirs };
}
