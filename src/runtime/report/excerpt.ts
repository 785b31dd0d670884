import type { ExcerptRules } from '../model/check.js';
import type { LogRange } from '../model/outcome.js';
import { clip, readLines, withHeadingsInline, withoutNpmUsage } from './excerpt-lines.js';
import { withRootPaths } from './excerpt-paths.js';
import { selectLines } from './excerpt-select.js';

const DEFAULT_LINES = 15;
const SHOWN_WIDTH = 300;
const TROUBLE = /error|fail|panic|not ok|[✖✗×]/i;
const LONG_RULE = /(?<!\S)([━⎯_=])\1{9,}/g;

function anyOf(sources: string[] = []): (line: string) => boolean {
  const patterns = sources.map((source) => new RegExp(source));
  return (line) => patterns.some((pattern) => pattern.test(line));
}

/** The lines of a failed step's output that a reader would act on. Call it while `log.root` is still on disk. */
export function excerptOf(log: LogRange, rules: ExcerptRules): string[] {
  const limit = rules.lines ?? DEFAULT_LINES;
  const isIgnored = anyOf(rules.ignore);
  const lines = readLines(log, rules.match?.map((source) => new RegExp(source)) ?? [TROUBLE]).filter(
    (line) => !isIgnored(line),
  );
  const shown = rules.match?.length
    ? lines.filter(anyOf(rules.match)).slice(0, limit)
    : selectLines(withHeadingsInline(withoutNpmUsage(lines)), limit, log.root);
  return withRootPaths(shown.slice(0, limit), lines, log).map((line) =>
    clip(line.replace(LONG_RULE, '$1$1$1'), SHOWN_WIDTH),
  );
}
