import type { Edit } from './loosening.js';

export const TEST_PATH = /(^|[/._-])(test|spec)s?[/._-]|Tests?\.|\.rs$/;

const DECLARATIONS = [
  // `it('adds'`, `test "adds"`, and `it.each(table)('adds'`
  /(?:\w+\.)?[xf]?(?:it|test|specify|scenario)(?:\.\w+)*(?:(?<=each|for|If).{0,9999}?[)`]\(|[( ])\s*(['"`])([^\n]+?)\1/,
  /(?:async |public )?(?:def|func|function) ((?:test|Test(?!Main)|Fuzz)\w*)/,
  /(?:#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Theory|Test)\b)[^{]*?(?:fn|fun|func|void|Task) (\w+)/,
];
const TEST = new RegExp(`^[ \\t]*(?:${DECLARATIONS.map(({ source }) => source).join('|')})`, 'gms');
const NEXT_GROUP = /\n[ \t]*(?:describe|context|suite)[(. ].*/s;

export interface Test {
  path: string;
  name: string;
  /** Of its first decorator, if it has any. */
  line: number;
  words: Set<string>;
}

/** Keeps every line and offset where it is. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

export function testsIn(path: string, text: string): Test[] {
  const found = TEST_PATH.test(path) ? [...text.replace(/^[ \t]*\/\*.*?\*\//gms, blank).matchAll(TEST)] : [];
  const starts = found.map(({ index }, at) => {
    const previous = found[at - 1];
    const from = Math.max(text.lastIndexOf('\n\n', index), previous ? previous.index + previous[0].length : 0);
    const decorator = text.slice(from, index).search(/^[ \t]*@/m);
    return decorator < 0 ? index : from + decorator;
  });
  let line = 1;
  return found.map(({ 2: title, 3: declared, 4: annotated }, at) => {
    const name = `${title ?? declared ?? annotated}`;
    line += text.slice(starts[at - 1], starts[at]).split('\n').length - 1;
    const body = text
      .slice(starts[at], starts[at + 1])
      .replace(NEXT_GROUP, '')
      .replace(name, '');
    return { path, name, line, words: new Set(body.match(/\w+/g)) };
  });
}

/** The share of the old test's words that the other has. */
function likeness(test: Test, old: Test): number {
  return [...old.words].filter((word) => test.words.has(word)).length / old.words.size;
}

/** Whether a test has lost a word, as it does when a table takes over one of its values. */
export function isReworded(test: Test, oldTests: Test[]): boolean {
  return oldTests.some((old) => old.path === test.path && old.name === test.name && likeness(test, old) < 1);
}

/** Whether a new test is an old one that was renamed, or folded into it. */
export function isHeir(test: Test, old: Test): boolean {
  return likeness(test, old) >= 0.75 || (test.path === old.path && test.name.startsWith(`${old.name} `));
}

/** A new table of cases lets one of the file's tests do the work of several. */
export function gainsTable({ before, after }: Edit): boolean {
  const tablesIn = (text: string): number =>
    text.split(/\b(?:describe|it|test)\.(?:each|for)\b|\.parametrize\(/).length;
  return tablesIn(after) > tablesIn(before);
}

/** A test file may be a plain script, which declares no test. */
export function isDeletedScript({ path, before, after }: Edit): boolean {
  return !after && /(\.test|\.spec|_test)\.\w+$|(^|\/)test_\w+\.py$/.test(path) && testsIn(path, before).length === 0;
}
