import { inDir } from '../../runtime/model/paths.js';
import type { CoverageBar } from '../../runtime/model/project.js';
import { stacksNamed } from '../../runtime/stacks/index.js';
import type { TestConventions } from '../../runtime/stacks/stack.js';
import type { DetectionContext, Setup } from '../stacks/detector.js';

export interface CoverageChoice {
  bar: CoverageBar;
  why: string;
}

// Pairing one source looks at every test, so pairing them all would take quadratic time.
const SAMPLE_SIZE = 40;

function evenSample<T>(items: T[]): T[] {
  const size = Math.min(items.length, SAMPLE_SIZE);
  return Array.from({ length: size }, (_, index) => items[Math.floor((index * items.length) / size)] as T);
}

/** For a sample of the app's sources, whether each has a matching test. */
function pairings(dir: string, conventions: TestConventions, context: DetectionContext): boolean[] {
  const paths = context.filesOf(dir);
  const tests = paths.filter((path) => conventions.isTest(path));
  return evenSample(paths.filter((path) => conventions.isSource(path)))
    .filter((path) => conventions.hasCode(context.files.text(inDir(dir, path)) ?? '', path))
    .map((path) => conventions.testsFor(path, tests).length > 0);
}

/** Undefined for an app whose stacks have no coverage bar. `setups` is by stack. */
export function chooseCoverage(
  dir: string,
  setups: Map<string, Setup>,
  context: DetectionContext,
  asked: CoverageBar | undefined,
): CoverageChoice | undefined {
  const measured = stacksNamed([...setups.keys()]).filter((stack) => stack.tests);
  const deciding = measured.length > 0 ? measured.map(({ name }) => name) : [...setups.keys()];
  const rulings = deciding.flatMap((name) => setups.get(name)?.coverage ?? []);
  const cannotMeasure = rulings.find(({ bar }) => bar === 'off');
  if (cannotMeasure) return cannotMeasure;
  if (measured.length === 0 && rulings.length === 0) return undefined;
  if (asked !== undefined) return { bar: asked, why: 'set with --coverage' };
  if (rulings[0]) return rulings[0];
  const paired = measured.flatMap(({ tests }) => (tests ? pairings(dir, tests, context) : []));
  return paired.filter(Boolean).length * 2 < paired.length
    ? { bar: 'changed-lines', why: 'most sources have no matching test' }
    : { bar: 100, why: 'each changed source needs a test that covers it' };
}
