// Plays the series on one stack's fixture, with us and the rival taking turns at each edit.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { commit, settle } from '../fixtures.js';
import { git } from '../make-repo.js';
import { isOnPath, median, run, setUp, WORK } from '../measure.js';
import { faster, printRow, speedUp } from '../table.js';
import { clonesIn, sh } from './clones.js';
import { editsOf, nextVersion } from './edits.js';
import { modelOf } from './model.js';

// For tuning: BENCH_KEEP=1 BENCH_ROWS=app,library npm run bench -- series-small. Each row's output is left in logs/.
const { BENCH_ROUNDS = 1, BENCH_ROWS, BENCH_KEEP } = process.env;

const readerOf = (root) => (path) => readFileSync(join(root, path), 'utf8');

/** Unlike `put`, it leaves the file with the time of the edit, which Cargo and mypy go by. */
function save(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** A row's `prepare` is not timed, and may return another folder to run in. `ours` lists our commands. */
function rowsOf(stack, packages) {
  const { goals } = stack;
  const editRow = ({ edit, ...row }) => ({
    ...row,
    goal: goals.row,
    isInTotal: true,
    prepare(root, serial) {
      const files = edit(readerOf(root), serial);
      for (const [path, text] of Object.entries(files)) save(join(root, path), text);
    },
  });
  const edits = Object.fromEntries(Object.entries(editsOf(stack, packages)).map(([id, row]) => [id, editRow(row)]));
  const changedFirst = (row) => ({
    ...row,
    title: `\`bin/changed\` and \`bin/ci\` after ${row.title}`,
    ours: [['bin/changed'], ['bin/ci']],
    goal: goals.changed,
    isInTotal: false,
  });
  return {
    cold: {
      title: 'cold',
      ours: [['bin/ci', '--all']],
      goal: goals.cold,
      prepare(root) {
        git(root, 'clean', '-qfdx', '-e', 'node_modules', '-e', '.venv');
        rmSync(join(root, '.git/snuff'), { recursive: true, force: true });
      },
    },
    ...edits,
    worktree: {
      title: 'a new worktree',
      installs: true,
      mayBeIdle: true,
      goal: goals.row,
      isInTotal: true,
      prepare(root, serial) {
        const worktree = `${root}-worktree`;
        rmSync(worktree, { recursive: true, force: true });
        git(root, 'worktree', 'prune');
        git(root, 'worktree', 'add', '-q', '-B', `task${serial}`, worktree);
        return worktree;
      },
    },
    'changed-app': changedFirst(edits.app),
    'changed-library': changedFirst(edits.library),
  };
}

/** Returns the milliseconds that one side took. Every command must exit 0. */
function turn(stack, row, { root, commands, ranSomething }, serial, log) {
  const cwd = row.prepare(root, serial) ?? root;
  settle(cwd);
  const install = row.installs ? [sh(stack.install)] : [];
  const results = [...install, ...commands(row)].map((argv) => run({ cwd, argv }));
  const text = results.map(({ milliseconds, output }) => `${output}(${milliseconds.toFixed(0)} ms)\n`).join('');
  save(log, text);
  if (!row.mayBeIdle && !ranSomething.test(text)) throw new Error(`Nothing ran after ${row.title}\n${text}`);
  commit(root);
  return results.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
}

/**
 * A stack gives:
 * - `needs`: the programs that it takes. `shape` is for `modelOf`, and `app` and `library` name the packages to edit.
 * - `rootFiles`, `packageFiles`, `moduleFiles`, `listModule`: the fixture. `dirOf`, `sourcePath`, `testPath`: its layout.
 * - `install`, `format`: commands that lock and install, and that format the fixture once. `ci` is its workflow.
 * - `dependency`: a `manifest`, a `pattern` that finds a version in it, the `versions`, and a command to `fetch` one.
 * - `rival()`: its `name`, its `argv`, and what it prints when it `ranSomething`. `goals` are the speed-ups to reach.
 */
export function playSeries(name, stack) {
  const missing = stack.needs.filter((program) => !isOnPath(program));
  if (missing.length > 0) return printRow(name, '', '', '', `${missing.join(', ')} is not on PATH`, '');
  const packages = modelOf(stack.shape);
  const rows = rowsOf(stack, packages);
  const chosen = BENCH_ROWS?.split(',') ?? Object.keys(rows);
  if (chosen.some((id) => !rows[id])) throw new Error(`BENCH_ROWS takes some of: ${Object.keys(rows).join(',')}`);

  const folder = join(WORK, name);
  const { origin, ours, theirs } = clonesIn(folder, stack, packages, BENCH_KEEP);
  const rival = stack.rival();
  const sides = [
    { id: 'ours', root: ours, commands: (row) => row.ours ?? [['bin/ci']], ranSomething: /^PASS/m },
    { id: 'theirs', root: theirs, commands: () => [rival.argv], ranSomething: rival.ranSomething },
  ];
  if (chosen[0] !== 'cold') {
    run({ cwd: ours, argv: ['bin/ci', '--all'] });
    run({ cwd: theirs, argv: rival.argv });
  }

  const samples = Object.fromEntries(chosen.map((id) => [id, { ours: [], theirs: [] }]));
  const medians = (id) => [median(samples[id].ours), median(samples[id].theirs)];
  const print = (title, goal, [time, theirTime]) => {
    const result = (goal ? faster(goal) : speedUp)(time, theirTime);
    printRow(`${name}: ${title}`, time.toFixed(0), rival.name, theirTime.toFixed(0), ...result);
  };
  for (let round = 1; round <= BENCH_ROUNDS; round++) {
    for (const id of chosen) {
      const serial = Number(git(theirs, 'rev-list', '--count', 'HEAD'));
      // Whoever went first would otherwise pay for the download.
      if (id === 'dependency')
        setUp(origin, sh(stack.dependency.fetch(nextVersion(stack.dependency, readerOf(theirs)))));
      for (const side of round % 2 ? sides : sides.toReversed())
        samples[id][side.id].push(turn(stack, rows[id], side, serial, join(folder, 'logs', `${id}.${side.id}.log`)));
      if (round === Number(BENCH_ROUNDS)) print(rows[id].title, rows[id].goal, medians(id));
    }
  }
  const series = Object.keys(rows).filter((id) => rows[id].isInTotal);
  if (series.every((id) => chosen.includes(id))) {
    const total = (side) => series.reduce((sum, id) => sum + medians(id)[side], 0);
    print(`**the ${series.length} edits in total**`, stack.goals.total, [total(0), total(1)]);
  }
}
