import { blank, TEST_PATH } from './declared-tests.js';
import type { Loosening } from './loosening.js';

const SKIP =
  /\b(?:(?:it|test|describe|suite|context)\.(?:skip|only|fails|failing|fixme)|^\s*x(?:it|test|describe|context))\b(?=[(. ])|\bskip: true|\bmark\.(?:skip|xfail)\b|@(?:unittest\.)?(?:skip|expectedFailure)\b|#\[ignore\b|@(?:Disabled|Ignore)\b/;
/** These mostly come under a condition, such as the platform, which a new test may well have. */
const SKIP_IF =
  /\bt\.Skip(?:f|Now)?\(|\bskip(?:[iI]f|Unless|Test)\b|\b(?:pytest|this|t)\.skip\(|^\s*(?:skip|pending)\b(?! *[=:.,])|\b(?:it|test)\.todo\(|XCTSkip/;
const SUPPRESSION =
  /(?:\/\/|\/\*|#|<!--)\s*((?:es|ox|style)lint-disable|(?:biome|prettier|deno-lint)-ignore|@ts-(?:ignore|nocheck|expect-error)|(?:istanbul|[cv]8) ignore|node:coverage (?:ignore|disable)|(?:ruff: |flake8: )?noqa|(?:type|pyright|ty|mypy): ?ignore|pylint: ?disable|pragma: no (?:cover|branch)|fmt: (?:off|skip)|nosec\b|nolint|NOLINT|lint:ignore|(?:rubocop|standard|swiftlint):(?:disable|todo)|:nocov:|shellcheck disable)|^\s*(#!?\[allow|@SuppressWarnings|#pragma warning disable)/;
const RANGE_END = /ignore[- ](end|stop)\b|NOLINTEND/;
const STRING = /(["'`])(?:\\.|(?!\1)[^\\])*\1|"""[\s\S]*?"""/g;
/** Pytest lets a skip be given a name, which skips nothing until a test is decorated with it. */
const NAMED_SKIP = /^(?!pytestmark)(\w+) = pytest\.mark\.(?:skip|xfail).*/gm;

/** A skip or a suppression. */
export interface Mark {
  finding: Loosening & { line: number };
  /** Without its rules or its reason. */
  directive: string;
  /** Its line and the next, which tell it from others with the same words. */
  context: string;
  isConditional: boolean;
}

export function marksIn(path: string, text: string): Mark[] {
  const isTest = TEST_PATH.test(path);
  const lines = text.split('\n');
  const named = [...text.matchAll(NAMED_SKIP)].map(([, name]) => `@${name}`);
  // A directive in a string is data. Only these two kinds of string run over several lines.
  const code = text.replace(/""".*?"""|(?<=[(=:,]\s*|\w)`\n.*?`/gs, blank).replace(NAMED_SKIP, '');
  return code.split('\n').flatMap((whole, at) => {
    const bare = whole.length < 1000 ? whole.replace(STRING, '""') : '';
    const statement = isTest ? bare.replace(/(\/\/|#(?!\[)|^\s*\*).*/, '') : '';
    const skip = SKIP.exec(statement)?.[0];
    const skipIf = SKIP_IF.exec(statement)?.[0] ?? named.find((name) => name === statement.trim());
    const suppression = RANGE_END.test(bare) ? null : SUPPRESSION.exec(bare);
    const directive = (skip ?? skipIf ?? suppression?.[1] ?? suppression?.[2])?.trim();
    // In a test, that one asserts a type error.
    if (!directive || (isTest && directive === '@ts-expect-error')) return [];
    const line = `${lines[at]}`.replace(/\s*(\*\/\}?|-->)$/, '');
    const [kind, message] =
      skip || skipIf
        ? (['skipped-test', `skips tests: ${line.trim()}`] as const)
        : (['suppression', `new suppression: ${line.slice(line.lastIndexOf(directive))}`] as const);
    const finding = { kind, path, line: at + 1, message: message.slice(0, 120) };
    return { finding, directive, context: `${line} ${lines[at + 1]}`, isConditional: !skip && !!skipIf };
  });
}
