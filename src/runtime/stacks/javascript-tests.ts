import { oncePerList } from '../model/get-or-make.js';
import { inDir, nameOf, parentOf } from '../model/paths.js';
import { hasCode } from './javascript-code.js';
import type { TestConventions } from './stack.js';

export const CODE = /\.[cm]?[jt]sx?$/;
const TEST_NAME = /(?:[._-](?:test|spec)|(?:^|\/)test)\.[cm]?[jt]sx?$/;
const TEST_FOLDER = /^(?:src\/)?specs?\/|(?:^|\/)(?:tests?|__tests__)\//;
const TEST_SUPPORT = /(?:^|\/)(?:__(?:mocks|fixtures|snapshots)__|fixtures?)\//;
const BROWSER_TEST = /(?:^|\/)(?:e2e|cypress|playwright)\/|\.(?:e2e|cy)[.-]/;
const NOT_PRODUCT = /\.(?:d|config|setup|stories|bench|min|test-d)\.\w+$|(?:^|\/)\.|^(?:dist|build|coverage|public)\//;
/** Folders that say what kind of file is inside, and not which part of the product it belongs to. */
const GROUPING = /^(?:\.|src|source|lib|app|tests?|specs?|__tests__|unit|integration)$/;

function isTest(path: string): boolean {
  if (!CODE.test(path) || TEST_SUPPORT.test(path) || BROWSER_TEST.test(path) || path.endsWith('.d.ts')) return false;
  return (
    TEST_NAME.test(path) || (TEST_FOLDER.test(path) && !/\/(?:_[^_]|(?:helper|support|util|setup)s?\b)/.test(path))
  );
}

/** A fixture, a snapshot or a helper: any test may read it. A plainly named file in a test folder may be one. */
export function supportsTests(path: string): boolean {
  return TEST_SUPPORT.test(path) || (TEST_FOLDER.test(path) && !TEST_NAME.test(path));
}

function stemOf(path: string): string {
  return nameOf(path).replace(CODE, '');
}

/** The part of the product that a file is about: `billing/pay` for `src/billing/pay.ts` and for its tests. */
function subjectOf(path: string, stem: string): string[] {
  const folders = parentOf(path).split('/');
  return [...folders.filter((folder) => !GROUPING.test(folder)), ...(stem === 'index' ? [] : [stem])];
}

/** Tests by subject. A key that starts with `/` also answers for sources in deeper folders, as a flat test folder does. */
function indexTests(tests: string[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  // Where tests are marked by their name, the unmarked files around them are helpers.
  const marked = tests.filter((test) => TEST_NAME.test(test));
  for (const test of marked.length > 0
    ? tests.filter((at) => TEST_NAME.test(at) || at.includes('__tests__/'))
    : tests) {
    const stem = stemOf(test).replace(/(?:[._-](?:unit|int|integration))?[._-](?:test|spec)$|^test[_-]/, '');
    const subject = subjectOf(test, stem === 'test' ? 'index' : stem);
    const isApart = /^(?:src\/)?(?:tests?|specs?|__tests__)\//.test(test);
    const keys = [`${isApart ? '/' : ''}${subject.join('/')}`];
    if (isApart && subject.length > 1) keys.push(subject.slice(0, -1).join('/'));
    for (const key of keys) {
      if (!index.has(key)) index.set(key, []);
      index.get(key)?.push(test);
    }
  }
  return index;
}

const indexOf = oncePerList(indexTests);
const firstMarked = oncePerList((tests) => tests.find((test) => TEST_NAME.test(test)));

function testsFor(source: string, tests: string[]): string[] {
  const index = indexOf(tests);
  const subject = subjectOf(source, stemOf(source));
  const exact = [subject.join('/'), `/${subject.join('/')}`];
  const flatter = [`/${subject.join('-')}`, ...subject.map((_, start) => `/${subject.slice(start).join('/')}`)];
  const under = (keys: string[]): string[] => [...new Set(keys.flatMap((key) => index.get(key) ?? []))];
  return under([...exact, ...flatter]);
}

function suggestTest(source: string, tests: string[]): string {
  const model = firstMarked(tests) ?? tests[0] ?? 'a.test.js';
  const name = `${stemOf(source)}${/[._-](?:test|spec)(?=\.\w+$)/.exec(model)?.[0] ?? ''}${CODE.exec(source)?.[0]}`;
  const apart = /^(?:src\/)?(?:tests?|specs?)\/|^__tests__\//.exec(model)?.[0];
  if (apart) return apart + inDir(parentOf(source.replace(/^(?:src|source|lib)\//, '')), name);
  if (model.includes('__tests__/')) return inDir(parentOf(source), `__tests__/${name}`);
  return inDir(parentOf(source), TEST_NAME.test(name) ? name : name.replace(CODE, '.test$&'));
}

export const javascriptTests: TestConventions = {
  isTest,
  isHelper: supportsTests,
  setUp: /(?:^|\/)(?:(?:vite|vitest|jest|ava)\.config|setupTests)\.|\.setup\./,
  isSource: (path) =>
    CODE.test(path) &&
    ![TEST_NAME, TEST_FOLDER, TEST_SUPPORT, BROWSER_TEST, NOT_PRODUCT].some((kind) => kind.test(path)),
  testsFor,
  suggestTest,
  hasCode,
};
