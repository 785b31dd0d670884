import { getOrMake, oncePerList } from '../model/get-or-make.js';
import { nameOf, parentOf } from '../model/paths.js';
import type { TestConventions } from './stack.js';

const TEST_FOLDER = /^(?:spec|test)\//;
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

/** The tests by the names of the sources that they could be about, after the innermost folder that those must have. */
const indexOf = oncePerList((tests) => {
  const index = new Map<string, string[]>();
  for (const test of tests) {
    const start = `${foldersOf(test).findLast((folder) => !GROUPING.includes(folder)) ?? ''}/${subjectOf(test)}`;
    for (const key of [`${start}.rb`, `${start}_controller.rb`]) getOrMake(index, key, () => []).push(test);
  }
  return index;
});

function testsFor(source: string, tests: string[]): string[] {
  return [...new Set([...foldersOf(source), ''])]
    .flatMap((folder) => indexOf(tests).get(`${folder}/${nameOf(source)}`) ?? [])
    .filter((test) => isNamedFor(test, source));
}

const mirrorsLib = oncePerList((tests) => tests.some((test) => /^\w+\/lib\//.test(test)));

function suggestTest(source: string, tests: string[]): string {
  const model = tests[0] ?? 'spec/a_spec.rb';
  const name = nameOf(model).replace(TEST_NAME, (whole, before, after) =>
    after
      ? whole.slice(0, 'test_'.length) + nameOf(source)
      : nameOf(source).slice(0, -'.rb'.length) + whole.slice(before.length),
  );
  const dropped = mirrorsLib(tests) ? /^app\// : /^(?:app|lib)\//;
  return `${foldersOf(model)[0]}/${source.replace(dropped, '').replace(/[^/]+$/, () => name)}`;
}

/** Rails gives a controller the views in the folder of its name, and gives them all the layouts and helpers. */
function controllerOf(path: string): string[] {
  if (/^app\/(?:helpers|views\/(?:layouts|shared|application))\//.test(path))
    return ['app/controllers/application_controller.rb'];
  const [, name] = /^app\/views\/(.+)\//.exec(path) ?? [];
  return name ? [`app/controllers/${name}_controller.rb`, `app/mailers/${name}.rb`] : [];
}

export const rubyTests: TestConventions = {
  isTest: (path) =>
    TEST_FOLDER.test(path) && TEST_NAME.test(nameOf(path)) && !/^\w+\/(?:fixtures\/|dummy\/|support\/test_)/.test(path),
  isHelper: (path) => TEST_FOLDER.test(path) && !rubyTests.isTest(path),
  setUp: /^config\/.*\.rb$|^spec\/spec_helper\.rb$/,
  loadedBy: controllerOf,
  isSource: (path) => path.endsWith('.rb') && !NOT_PRODUCT.test(path),
  testsFor,
  suggestTest,
  hasCode: (text) =>
    withoutRubyComments(text)
      .split('\n')
      .some((line) => !DECLARATION.test(line.trim())),
};
