import { inDir } from '../../runtime/model/paths.js';
import type { CoverageBar } from '../../runtime/model/project.js';
import { stacksNamed } from '../../runtime/stacks/index.js';
import type { TestConventions } from '../../runtime/stacks/stack.js';
import type { DetectionContext, Setup } from '../stacks/detector.js';

export interface CoverageChoice {
  bar: CoverageBar;
  why: string;
}

/** The files of an app that may set its test runner's threshold. */
const SETTINGS =
  /^(?:package\.json|pyproject\.toml|setup\.cfg|(?:tox|pytest)\.ini|\.coveragerc|\.(?:c8|nyc)rc[\w.]*|(?:vite|vitest|jest)\.config\.\w+|\.simplecov|(?:spec\/spec|test\/test)_helper\.rb)$/;
/** Our 100 counts branches too, so a demand for every line alone is less than that. All of a row must match. */
const DEMANDS_ALL = [
  [/fail[-_]under["']?[ =]+100\b/, /\bbranch *= *true|--cov-branch/i],
  [/\bbranch(?:es)?["']?[ :=]+100\b/, /\b(?:lines?|statements)["']?[ :=]+100\b/],
  [/ --100\b|\b100["']?: *true/],
];

function demandsAll(dir: string, context: DetectionContext): boolean {
  const settings = context.filesOf(dir).filter((path) => SETTINGS.test(path));
  const text = settings.map((path) => context.files.text(inDir(dir, path))).join('\n');
  const live = text.replace(/^\s*(?:#|\/\/|;).*/gm, '');
  return DEMANDS_ALL.some((patterns) => patterns.every((pattern) => pattern.test(live)));
}

function hasCode(dir: string, conventions: TestConventions, context: DetectionContext): boolean {
  return context
    .filesOf(dir)
    .some(
      (path) => conventions.isSource(path) && conventions.hasCode(context.files.text(inDir(dir, path)) ?? '', path),
    );
}

export function barFor(hasOldCode: boolean): CoverageChoice {
  return hasOldCode
    ? { bar: 'added-lines', why: 'new code needs tests, and old code is left alone' }
    : { bar: 100, why: 'the app has no code yet' };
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
  if (demandsAll(dir, context)) return { bar: 100, why: 'its own settings demand it' };
  return barFor(measured.some(({ tests }) => tests && hasCode(dir, tests, context)));
}
