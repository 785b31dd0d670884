import { nameOf, parentOf } from '../model/paths.js';
import type { TestConventions } from './stack.js';

export const TEST_FOLDER = /^(?:spec|test)\//;
export const BROWSER_TEST = /^(?:spec|test)\/system\//;
const TEST_NAME = /^(?:(.+)_(?:spec|test)|(?:spec|test)_(?!helper\.)(.+))\.rb$/;
const NOT_PRODUCT =
  /^(?:spec|test|features|config|db|bin|scripts?|vendor|examples?|bench(?:marks?)?|docs?|fastlane)\/|(?:^|\/)(?:\.|templates\/)/;
/** Folders that say what kind of test is inside, and not which part of the product it is about. */
const GROUPING = ['spec', 'test', 'lib', 'unit', 'integration', 'functional', 'requests'];
/** Includes the one line in the `ApplicationRecord` that Rails generates. */
const DECLARATION =
  /^(?:|end|(?:module|class) [\w:]+(?: < [\w:]+)?(?:; *end)?|(?:require|require_relative|autoload)\b[^;]*|[A-Z]\w* = (?:"[^"#]*"|'[^']*'|[\d_.]+)(?:\.freeze)?|primary_abstract_class|self\.abstract_class = true)$/;

export function withoutRubyComments(text: string): string {
  return text.replace(/^=begin\b[\s\S]*?(?:^=end\b.*|$(?![\s\S]))|("[^"\n]*"|'[^'\n]*')|#.*/gm, '$1');
}

function foldersOf(path: string): string[] {
  return parentOf(path).split('/');
}

function subjectOf(test: string): string | undefined {
  return TEST_NAME.exec(nameOf(test))?.slice(1).join('');
}

/** A test may leave out any of its source's folders, as `spec/user_spec.rb` does, but may not name another. */
function isNamedFor(test: string, source: string): boolean {
  const stem = nameOf(source).slice(0, -'.rb'.length);
  const subject = subjectOf(test);
  const isRequestTest = `${subject}_controller` === stem && /^\w+\/(?:requests|integration)\//.test(test);
  if ((subject !== stem && !isRequestTest) || BROWSER_TEST.test(test)) return false;
  return foldersOf(test).every((folder) => GROUPING.includes(folder) || foldersOf(source).includes(folder));
}

const indexes = new WeakMap<string[], Map<string, string[]>>();

/** The tests by the names of the sources that they could be about. */
function indexOf(tests: string[]): Map<string, string[]> {
  const known = indexes.get(tests);
  if (known) return known;
  const index = new Map<string, string[]>();
  for (const test of tests) {
    const subject = subjectOf(test);
    for (const name of [`${subject}.rb`, `${subject}_controller.rb`]) {
      if (!index.get(name)?.push(test)) index.set(name, [test]);
    }
  }
  indexes.set(tests, index);
  return index;
}

function suggestTest(source: string, tests: string[]): string {
  const model = tests[0] ?? 'spec/a_spec.rb';
  const name = nameOf(model).replace(TEST_NAME, (whole, before, after) =>
    after
      ? whole.slice(0, 'test_'.length) + nameOf(source)
      : nameOf(source).slice(0, -'.rb'.length) + whole.slice(before.length),
  );
  const dropped = tests.some((test) => /^\w+\/lib\//.test(test)) ? /^app\// : /^(?:app|lib)\//;
  return `${foldersOf(model)[0]}/${source.replace(dropped, '').replace(/[^/]+$/, () => name)}`;
}

export const rubyTests: TestConventions = {
  isTest: (path) =>
    TEST_FOLDER.test(path) && TEST_NAME.test(nameOf(path)) && !/^\w+\/(?:fixtures\/|dummy\/|support\/test_)/.test(path),
  isSource: (path) => path.endsWith('.rb') && !NOT_PRODUCT.test(path),
  testsFor: (source, tests) => (indexOf(tests).get(nameOf(source)) ?? []).filter((test) => isNamedFor(test, source)),
  suggestTest,
  hasCode: (text) =>
    withoutRubyComments(text)
      .split('\n')
      .some((line) => !DECLARATION.test(line.trim())),
};
