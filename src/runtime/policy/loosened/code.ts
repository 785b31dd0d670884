import { someOf } from '../../report/some-of.js';
import { gainsTable, isDeletedScript, isHeir, isReworded, type Test, testsIn } from './declared-tests.js';
import { type Edit, type Loosening, surplus } from './loosening.js';
import { type Mark, marksIn } from './marks.js';

export const CODE = /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|rb|swift|java|kts?|cs|php|exs?|c|h|cc|[ch]pp|sh)$/;

type Sides<T> = [before: T[], after: T[]];

function readBoth<T>(edits: Edit[], read: (path: string, text: string) => T[]): Sides<T> {
  return [
    edits.flatMap(({ path, before }) => read(path, before)),
    edits.flatMap(({ path, after }) => read(path, after)),
  ];
}

/** What is left of each side once they are paired off by each key in turn. */
function unmatched<T>(sides: Sides<T>, ...keys: ((item: T) => string)[]): Sides<T> {
  return keys.reduce<Sides<T>>(([old, now], key) => [surplus(old, now, key), surplus(now, old, key)], sides);
}

function deletedTests(tests: Test[]): Loosening[] {
  return [...new Set(tests.map(({ path }) => path))].map((path) => {
    const names = tests.filter((test) => test.path === path).map(({ name }) => name);
    const message = `${names.length > 1 ? `${names.length} tests are` : 'a test is'} deleted: ${someOf(names)}`;
    return { kind: 'deleted-test', path, message };
  });
}

function deletedScripts(edits: Edit[]): Loosening[] {
  const hasMoved = ({ before }: Edit): boolean =>
    edits.some(
      (edit) =>
        !edit.before && surplus(before.split('\n'), edit.after.split('\n'), String).join('').length < before.length / 2,
    );
  return edits
    .filter((edit) => isDeletedScript(edit) && !hasMoved(edit))
    .map(({ path }) => ({ kind: 'deleted-test', path, message: 'this test file is deleted' }));
}

/** Deleted and skipped tests, and new suppressions. What has moved, or was only renamed or reworded, is none. */
export function loosenedCode(edits: Edit[]): Loosening[] {
  const [oldTests, tests] = readBoth(edits, testsIn);
  // Paired within each file first, so that what is left over is named in the right one.
  const [lost, gained] = unmatched(
    [oldTests, tests],
    ({ path, name }) => path + name,
    ({ name }) => name,
  );
  const isInNewTest = ({ finding: { path, line } }: Mark): boolean => {
    const test = tests.findLast((it) => it.path === path && it.line <= line);
    return test ? gained.includes(test) : !oldTests.some((it) => it.path === path);
  };
  const folding = edits.filter(gainsTable).map(({ path }) => path);
  const heirs = [...gained, ...tests.filter((test) => folding.includes(test.path) && isReworded(test, oldTests))];
  const [oldMarks, marks] = readBoth(edits, marksIn);
  const [, added] = unmatched(
    [oldMarks, marks.filter((mark) => !mark.isConditional || !isInNewTest(mark))],
    ({ finding, context }) => finding.path + context,
    ({ finding }) => finding.path + finding.message,
    ({ finding }) => finding.message,
    ({ finding, directive }) => finding.path + directive,
  );
  return [
    ...deletedTests(lost.filter((old) => !heirs.some((test) => isHeir(test, old)))),
    ...added.map(({ finding }) => finding),
    ...deletedScripts(edits),
  ];
}
