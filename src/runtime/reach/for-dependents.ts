import { relativeTo } from '../model/paths.js';

/** Only what is surely a test. A helper in `src/test/` may well be built and exported. */
const TEST =
  /^(?:tests?|specs?|e2e|cypress|benches)\/|(?:^|\/)(?:__tests__|__snapshots__|testdata)\/|[._](?:test|spec)(?:-d)?\.(?:[cm]?[jt]sx?|go|py|rb)$|(?:^|\/)(?:test_[^/]*|conftest)\.py$|^(?:vitest|jest|playwright)\.[^/]*$/;

/** It lists the files for typed linting, often those of the whole repo. */
const LINT_PROJECT = /\/tsconfig\.eslint\.json$/;

export const MARKDOWN = /\.md$/;

export function isTestFile(app: { dir: string }, path: string): boolean {
  return TEST.test(relativeTo(app.dir, path));
}

/** Whether a file of the app is an input of its dependents though nothing names it. */
export function isForDependents(app: { dir: string }, path: string): boolean {
  return !MARKDOWN.test(path) && !LINT_PROJECT.test(path) && !isTestFile(app, path);
}
