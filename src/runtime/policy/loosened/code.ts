import { someOf } from '../../report/some-of.js';
import { type Edit, type Loosening, surplus } from './loosening.js';

export const CODE = /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|rb|swift|java|kts?|cs|php|exs?|c|h|cc|[ch]pp|sh)$/;
const TEST_PATH = /(^|[/._-])(test|spec)s?[/._-]|Tests?\.|\.rs$/;

/** Gives the name in one of its groups. For an annotation, that is the name of the function below it. */
const TEST =
  /^[ \t]*(?:(?:\w+\.)?[xf]?(?:it|test|specify|scenario)(?:\.\w+)*[( ]\s*(['"`])(.+?)\1|(?:async |public )?(?:def|func|function) ((?:test|Test(?!Main)|Fuzz)\w*)|(?:#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Theory|Test)\b)[^{]*?(?:fn|fun|func|void|Task) (\w+))/gm;
const SKIP =
  /\b(?:(?:it|test|describe|suite|context)\.(?:skip|only|todo|fails|failing|fixme)|^\s*x(?:it|test|describe|context))\b(?=[(. ])|\bskip: true|\bmark\.(?:skip|xfail)\b|@(?:unittest\.)?(?:skip|expectedFailure)\b|#\[ignore\b|@(?:Disabled|Ignore)\b/;
/** These mostly come under a condition, such as the platform, which a new test may well have. */
const SKIP_IF =
  /\bt\.Skip(?:f|Now)?\(|\bskip(?:[iI]f|Unless|Test)\b|\b(?:pytest|this|t)\.skip\(|^\s*(?:skip|pending)\b(?! *[=:.,])|XCTSkip/;
const SUPPRESSION =
  /(?:\/\/|\/\*|#|<!--)\s*((?:es|ox|style)lint-disable|(?:biome|prettier|deno-lint)-ignore|@ts-(?:ignore|nocheck|expect-error)|(?:istanbul|[cv]8) ignore|node:coverage (?:ignore|disable)|(?:ruff: |flake8: )?noqa|(?:type|pyright|ty|mypy): ?ignore|pylint: ?disable|pragma: no (?:cover|branch)|fmt: (?:off|skip)|nosec\b|nolint|NOLINT|lint:ignore|(?:rubocop|standard|swiftlint):(?:disable|todo)|:nocov:|shellcheck disable)|^\s*(#!?\[allow|@SuppressWarnings|#pragma warning disable)/;
const STRING = /(["'`])(?:\\.|(?!\1)[^\\])*\1|"""[\s\S]*?"""/g;

interface Test {
  path: string;
  name: string;
  line: number;
  words: Set<string>;
}

interface Mark extends Loosening {
  /** The directive, without its rules or its reason. */
  mark: string;
  isConditional: boolean;
}

function testsIn(path: string, text: string): Test[] {
  const found = TEST_PATH.test(path) ? [...text.replace(/^\s*\/\*.*?\*\//gms, blank).matchAll(TEST)] : [];
  let [line, from] = [1, 0];
  return found.map(({ index, 2: title, 3: name, 4: annotated }, at) => {
    line += text.slice(from, index).split('\n').length - 1;
    from = index;
    const body = text
      .slice(index, found[at + 1]?.index)
      .replace(/.*/, (first) => first.replace(`${title ?? name}`, ''));
    return { path, name: `${title ?? name ?? annotated}`, line, words: new Set(body.match(/\w+/g)) };
  });
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

function marksIn(path: string, text: string): Mark[] {
  const isTest = TEST_PATH.test(path);
  const lines = text.split('\n');
  // A directive in a string is data. Only these two kinds of string run over several lines.
  const code = text.replace(/""".*?"""|(?<=[(=:,]\s*|\w)`\n.*?`/gs, blank).split('\n');
  return code.flatMap((whole, at) => {
    const bare = whole.length < 1000 ? whole.replace(STRING, '""') : '';
    const statement = isTest ? bare.replace(/(\/\/|#(?!\[)|^\s*\*).*/, '') : '';
    const [skip, skipIf, suppression] = [SKIP.exec(statement), SKIP_IF.exec(statement), SUPPRESSION.exec(bare)];
    const mark = (skip?.[0] ?? skipIf?.[0] ?? suppression?.[1] ?? suppression?.[2])?.trim();
    // In a test, that one asserts a type error.
    if (!mark || (isTest && mark === '@ts-expect-error')) return [];
    const kind = skip || skipIf ? 'skipped-test' : 'suppression';
    const shown = `${lines[at]}`.slice(kind === 'suppression' ? Math.max(0, `${lines[at]}`.lastIndexOf(mark)) : 0);
    const message = `${kind === 'suppression' ? 'new suppression' : 'skips tests'}: ${shown.trim().slice(0, 100)}`;
    return { kind, path, line: at + 1, message, mark, isConditional: !skip && !!skipIf };
  });
}

/** Deleted and skipped tests, and new suppressions. What has moved, or was only renamed or reworded, is none. */
export function loosenedCode(edits: Edit[]): Loosening[] {
  const both = <T>(read: (path: string, text: string) => T[]) =>
    (['before', 'after'] as const).map((side) => edits.flatMap((edit) => read(edit.path, edit[side]))) as [T[], T[]];
  // Matched within each file first, so that what is left over is named in the right one.
  const unmatched = <T extends { path: string }>([old, now]: [T[], T[]], ...keys: ((item: T) => string)[]) => {
    for (const keyOf of keys) {
      for (const key of [(item: T) => item.path + keyOf(item), keyOf]) {
        [old, now] = [surplus(old, now, key), surplus(now, old, key)];
      }
    }
    return [old, now] as const;
  };
  const tests = both(testsIn);
  const [lost, gained] = unmatched(tests, ({ name }) => name);
  const livesOn = ({ words }: Test): boolean =>
    gained.some((test) => [...words].filter((word) => test.words.has(word)).length >= words.size * 0.75);
  const deleted = new Map<string, string[]>();
  for (const { path, name } of lost.filter((test) => !livesOn(test)))
    deleted.set(path, [...(deleted.get(path) ?? []), name]);

  const isInNewTest = ({ path, line = 0, message }: Mark): boolean => {
    const inFile = tests[1].filter((test) => test.path === path);
    const test = message.includes(': @')
      ? inFile.find((it) => it.line > line)
      : inFile.findLast((it) => it.line <= line);
    return test ? gained.includes(test) : !tests[0].some((it) => it.path === path);
  };
  const [, marks] = unmatched(
    both(marksIn),
    ({ message }) => message,
    ({ mark }) => mark,
  );
  return [
    ...[...deleted].map(([path, names]): Loosening => {
      const message = `${names.length > 1 ? `${names.length} tests are` : 'a test is'} deleted: ${someOf(names)}`;
      return { kind: 'deleted-test', path, message };
    }),
    ...marks.filter((one) => !one.isConditional || !isInNewTest(one)).map(({ mark, isConditional, ...one }) => one),
    ...edits.flatMap(({ path, before, after }): Loosening | [] => {
      // A test file may be a plain script, which declares no test.
      const isScript = !after && /(\.test|\.spec|_test)\.\w+$|\/test_\w+\.py$/.test(path) && !before.match(TEST);
      const hasMoved = (): boolean =>
        edits.some(
          (edit) =>
            !edit.before &&
            surplus(before.split('\n'), edit.after.split('\n'), String).join('').length < before.length / 2,
        );
      return isScript && !hasMoved() ? { kind: 'deleted-test', path, message: 'this test file is deleted' } : [];
    }),
  ];
}
