// Runs seeded operations on a repo, and after each holds bin/ci and the commit hook against a fresh clone.
import { Checkout } from './checkout.js';
import { Comparisons } from './comparisons.js';
import { FALSE_GREEN, FALSE_RED } from './judge.js';
import { operationsOf, recover } from './operations.js';

// DIFFERENTIAL_OPERATIONS=24 npx tap --timeout=0 test/differential/*.test.js is the long run.
const { DIFFERENTIAL_OPERATIONS: COUNT, DIFFERENTIAL_SEED: SEED = 1, DIFFERENTIAL_ONLY: ONLY } = process.env;

/** `first`, and then all the operations again and again, so that no kind is left to chance. */
function* namesOfOperations(checkout, first, all) {
  yield* checkout.shuffled(first);
  yield* checkout.shuffled(all.filter((name) => !first.includes(name)));
  for (;;) yield* checkout.shuffled(all);
}

/**
 * A language gives a repo of three apps, in which `web` depends on `core` and `cli` stands alone:
 * - `apps`, `files`, `ignored`: their folders, the repo's files, and its ignore rules.
 * - `lock` writes the lockfiles, and `lockfile` names the one that the apps share.
 * - `install`, `check`: the repo's own commands, for the root and then for each app's folder in turn.
 * - `source`: the file in each app that has its value, and a comment with `Draft 1`. `rename` gives it another name.
 * - `faults`: edits of an app, as `{ path: [text, replacement] }`. There must be `value`, `data` and `program`.
 * - `imports`: the ways for `cli` to use another app. `newSource(folder)` gives it a source of its own to use.
 * - `routes`: by app, the edits that break a file which one of its tests reaches in a roundabout way.
 * - `common` keeps it to some of the operations that all languages have, and `operations` adds its own.
 * - `quick`: the operations that come first, and the only ones in the suite.
 */
export function differential(t, language) {
  const checkout = new Checkout(t, language, Number(SEED));
  const comparisons = new Comparisons(checkout);
  const operations = operationsOf(language);
  const all = Object.keys(operations).filter((name) => !ONLY || new RegExp(ONLY).test(name));
  if (all.length === 0) return t.comment(`no operation matches ${ONLY}`);
  const names = namesOfOperations(checkout, ONLY ? [] : language.quick, all);
  const count = Number(COUNT ?? (ONLY ? all : language.quick).length);

  let isRed = comparisons.compare();
  if (!t.notOk(isRed, 'the repo starts green in a fresh clone')) return;
  const perform = (name, operation) => {
    checkout.begin(name);
    for (const options of operation(checkout)) isRed = comparisons.compare(options);
  };
  for (let done = 0; done < count; done++) {
    const name = names.next().value;
    perform(name, operations[name]);
    if (isRed) perform('recover', recover);
  }

  const { runs, rows, clones, disagreements } = comparisons;
  const totals = { seed: Number(SEED), operations: count, comparisons: runs.ci + runs.commit, clones: clones.count };
  if (disagreements.length > 0) t.comment(`Up to the first disagreement:\n${disagreements[0].details}`);
  for (const { title } of disagreements) t.comment(title);
  t.comment(JSON.stringify({ ...totals, ...runs, rows }));
  t.equal(rows[FALSE_GREEN], 0, 'no false green');
  t.equal(rows[FALSE_RED], 0, 'no false red');
  if (!ONLY) t.ok(rows.green > 0 && rows.red > 0, 'the run met both verdicts');
}
