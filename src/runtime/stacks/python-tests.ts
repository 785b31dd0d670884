import { oncePerList } from '../model/get-or-make.js';
import { foldersAbove, inDir, nameOf, parentOf } from '../model/paths.js';
import type { TestConventions } from './stack.js';

const TEST_NAME = /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/;
const TEST_FOLDER = /(?:^|\/)tests?\//;
const TEST_DATA = /(?:^|\/)(?:fixtures|testdata)\//;
const NOT_PRODUCT = /^(?:(?:setup|noxfile|manage|hatch_build|pdm_build)\.py$|(?:docs?|examples?|testing)\/)|(?:^|\/)\./;
/** Folders that say what kind of file is inside, and not which part of the product it belongs to. */
const GROUPING = /^(?:\.|src|tests?|testing|unit|integration|functional)$/;

function isTest(path: string): boolean {
  return TEST_NAME.test(path) && !TEST_DATA.test(path);
}

/** A fixture, a helper or a `conftest.py`: any test may read it. */
export function supportsTests(path: string): boolean {
  return nameOf(path) === 'conftest.py' || (TEST_FOLDER.test(path) && !isTest(path));
}

/** The module that a file is or tests: `shop, pay` for `src/shop/_pay.py`, and for `tests/shop/test_pay.py`. */
function subjectOf(path: string): string[] {
  const folders = parentOf(path).split('/');
  const stem = nameOf(path).replace(/^(?:__init__|tests)\.py$|^test_|(?:_test)?\.py$/g, '');
  const parts = [...folders.filter((folder) => !GROUPING.test(folder)), stem];
  return parts.map((part) => part.replace(/^(?:test)?_+|__$/g, '')).filter(Boolean);
}

/** Tests by subject, joined as a flat test folder would name them. Also under the last part alone, after a `/`. */
const indexOf = oncePerList((tests) => {
  const index = new Map<string, string[]>();
  for (const test of tests) {
    const subject = subjectOf(test);
    // Django keeps the tests of every module of a package in one `tests.py`.
    const wider = nameOf(test) === 'tests.py' ? `${parentOf(test)}/` : `/${subject.at(-1)}`;
    for (const key of [subject.join('_'), wider]) index.get(key)?.push(test) ?? index.set(key, [test]);
  }
  return index;
});

function testsFor(source: string, tests: string[]): string[] {
  const index = indexOf(tests);
  const subject = subjectOf(source);
  const names = [subject, ...(nameOf(source) === '__init__.py' ? [[...subject, 'init']] : [])];
  const keys = names.flatMap((parts) => parts.map((_, start) => parts.slice(start).join('_')));
  const found = [...keys, `${parentOf(source)}/`].flatMap((key) => index.get(key) ?? []);
  if (found.length > 0) return [...new Set(found)];
  // A test folder may be arranged in a way of its own. A test beside another source belongs to that source.
  return (index.get(`/${subject.at(-1)}`) ?? []).filter((test) => TEST_FOLDER.test(test));
}

const firstInFolders = oncePerList((tests) => new Map(tests.toReversed().map((test) => [parentOf(test), test])));
const firstMirrored = oncePerList((tests) => tests.map(subjectOf).find((parts) => parts.length > 1));

function suggestTest(source: string, tests: string[]): string {
  const subject = subjectOf(source);
  const model = firstInFolders(tests).get(parentOf(source)) ?? tests[0] ?? 'tests/test_a.py';
  const stem = subject.at(-1) ?? 'init';
  const name = model.endsWith('_test.py') ? `${stem}_test.py` : `test_${stem}.py`;
  if (!TEST_FOLDER.test(model)) return inDir(parentOf(source), name);
  const folder = /^tests?\//.exec(model)?.[0];
  if (!folder) return inDir(parentOf(source), `tests/${name}`);
  const mirrored = firstMirrored(tests);
  // A mirror may or may not repeat the top package.
  const folders = mirrored ? subject.slice(mirrored[0] === subject[0] ? 0 : 1, -1) : [];
  return folder + [...folders, name].join('/');
}

const STRING_OR_COMMENT = /#.*|(?:\b[rub]{1,2})?(?:("""|''')(?:\\.|[^\\])*?\1|(["'])(?:\\.|[^\\\n])*?\2)/gi;
const DECLARATION = /^(?:pass|\.\.\.|from __future__ .*|__\w+__\b[^=(]*=[\s,[\]()]*|[\s,[\]()]*)$/;

function hasCode(text: string, path: string): boolean {
  const bare = text.replaceAll('\\\n', '').replace(STRING_OR_COMMENT, '');
  // An `__init__.py` that only gathers names runs nothing of its own.
  const rest = nameOf(path) === '__init__.py' ? bare.replace(/^(?:from|import) [^(;\n]*(?:\([^()]*\))?/gm, '') : bare;
  return rest.split('\n').some((line) => !DECLARATION.test(line.trim()));
}

function loadedWith(path: string): string[] {
  const names = isTest(path) ? ['__init__.py', 'conftest.py'] : path.endsWith('.py') ? ['__init__.py'] : [];
  return foldersAbove(path).flatMap((folder) => names.map((name) => inDir(folder, name)));
}

export const pythonTests: TestConventions = {
  isTest,
  isHelper: supportsTests,
  // Django loads these, and a test reaches a view through its URL.
  setUp: /(?:^|\/)(?:urls|admin|apps)\.py$/,
  loadedWith,
  isSource: (path) =>
    path.endsWith('.py') &&
    !supportsTests(path) &&
    ![TEST_NAME, TEST_DATA, NOT_PRODUCT].some((kind) => kind.test(path)),
  testsFor,
  suggestTest,
  hasCode,
};
