// Holds one app's row against fresh clones, and returns the name of the count that it goes to.
//
// A row has `status` (pass, skip, fail or warn), `reason` and `localOnly`, as the product gave them. `isTouched` says
// whether a file in the app's folder differs from the base branch, and `isStaged` whether one is in the commit.
// `passes(name)` says whether the app passes in a fresh clone of the tree with that name.

export const FALSE_GREEN = 'falseGreens';
export const FALSE_RED = 'falseReds';

const hasPassed = ({ status, reason }) => status === 'pass' || (status === 'skip' && reason.startsWith('unchanged'));
const isLeftOut = ({ reason }) => /^not selected|^same as .*, so not run$/.test(reason);

/** An app that waited for a failed one has no verdict of its own, and the run is red through that one. */
function isHeldBack(row, rows) {
  const needed = rows[/^needs (.*)/.exec(row.reason)?.[1]];
  return needed !== undefined && (needed.status === 'fail' || isHeldBack(needed, rows));
}

/** A failure need not block if the base branch has it too, and nobody touched the app. It is still no pass. */
function isRedOnBase(row, passes) {
  return !hasPassed(row) && !row.isTouched && !passes('base');
}

/** For `bin/ci`. The tree `committable` is what `git add -A` would commit, and `onDisk` has the ignored sources too. */
export function judgeCi(row, rows, passes) {
  if (isHeldBack(row, rows)) return 'heldBack';
  if (!passes('onDisk')) {
    if (row.status === 'fail') return 'red';
    return isRedOnBase(row, passes) ? 'redOnBase' : FALSE_GREEN;
  }
  if (!hasPassed(row) && !isLeftOut(row)) return FALSE_RED;
  if (passes('committable')) return 'green';
  // A pass may rest on an ignored source if it says so.
  if (row.localOnly) return 'localOnly';
  return isRedOnBase(row, passes) ? 'redOnBase' : FALSE_GREEN;
}

/** For the commit hook, where no pass may rest on an ignored source. The trees are `staged` and `head`. */
export function judgeCommit(row, rows, passes) {
  if (isHeldBack(row, rows)) return 'heldBack';
  if (passes('staged')) return hasPassed(row) || isLeftOut(row) ? 'green' : FALSE_RED;
  if (row.status === 'fail') return 'red';
  if (isRedOnBase(row, passes)) return 'redOnBase';
  // An app may be left out if the commit has none of its files, and it failed before the commit too.
  return row.reason === 'not selected' && !row.isStaged && !passes('head') ? 'redBefore' : FALSE_GREEN;
}
