import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ALL_SKIPPED, commit, edit, greenRepo, ours } from './fixtures.js';
import { git, SIZES } from './make-repo.js';
import { run } from './measure.js';
import { lefthook, lintStaged, nx, turbo } from './peers.js';
import { compare, faster, speedUp } from './table.js';

/** Calls `use` with the size's rivals for a run with nothing to do. `share` scales the goals. */
function withRivals(size, root, use) {
  const cached = { expect: /FULL TURBO/ };
  const daemon = size === 'L' ? nx(root) : undefined;
  const rivalsAt = (share) =>
    ({
      S: () => [
        [turbo(root, { ...cached, native: false }), speedUp],
        [turbo(root, cached), speedUp],
      ],
      M: () => [[turbo(root, cached), faster(2.5 * share)]],
      L: () => [
        [turbo(root, cached), faster(3.5 * share)],
        [daemon, speedUp],
      ],
    })[size]();
  try {
    use(rivalsAt);
  } finally {
    if (daemon) run(daemon.stop);
  }
}

export function unchanged(size) {
  const root = greenRepo(size);
  withRivals(size, root, (rivalsAt) => {
    const idle = ours(root, { expect: ALL_SKIPPED });
    compare(`${size}: nothing to re-run, clean`, idle, rivalsAt(1));
    edit(root, SIZES[size], 50);
    compare(`${size}: nothing to re-run, 50 dirty files`, idle, rivalsAt(1));

    // Everyone has passed the content by the time that git stages or commits it, and gets the first look afterwards.
    const rivals = rivalsAt(0.75);
    const start = `${git(root, 'rev-parse', 'HEAD')}`.trim();
    const moves = {
      '`git add`': () => {
        git(root, 'reset', '-q');
        git(root, 'add', '-u');
      },
      'a commit': () => {
        git(root, 'reset', '-q', start);
        commit(root);
      },
    };
    for (const [name, before] of Object.entries(moves)) {
      compare(
        `${size}: first run after ${name}`,
        { ...idle, before },
        rivals.map(([rival, goal]) => [{ ...rival, before }, goal]),
      );
    }
  });
}

export function oneAppEdited(size) {
  const root = greenRepo(size);
  const before = () => edit(root, SIZES[size], 1);
  const rival = turbo(root, { before, expect: new RegExp(`${SIZES[size].apps - 1} cached`) });
  compare(`${size}: one app edited`, ours(root, { before, expect: /PASS/ }), [[rival, speedUp]]);
}

export function cold() {
  const root = greenRepo('M');
  const forget = (path) => () => rmSync(join(root, path), { recursive: true, force: true });
  const rival = turbo(root, { task: 'test', before: forget('.turbo'), expect: /0 cached, 80 total/ });
  compare('M: cold, every app runs', ours(root, { before: forget('.git/snuff'), expect: /(PASS .*\n){20}/ }), [
    [rival, speedUp],
  ]);
}

export function changedOneFile() {
  const root = greenRepo('M');
  const before = () => {
    edit(root, SIZES.M, 1);
    git(root, 'add', '-u');
  };
  const rivals = [
    [{ ...lintStaged(root), before }, speedUp],
    [{ ...lefthook(root), before, expect: /lint/ }, speedUp],
  ];
  compare('M: `bin/changed`, one file', { cwd: root, argv: ['bin/changed'], before, expect: /PASS/ }, rivals);
}
