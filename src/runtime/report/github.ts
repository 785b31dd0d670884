import { summaryOf } from './compact.js';
import { detailText, titleOf } from './json.js';
import { seconds } from './matrix.js';
import type { Row, RunReport } from './row.js';
import { printable } from './terminal.js';

const PLACE = /(?:^|\s)([^\s:()]+\.\w+)[:(](\d+)(?:[:,](\d+))?/g;
// GitHub refuses a summary over 1 MiB.
const MOST_ROWS = 1000;

function escaped(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}

export function annotation(level: string, facts: Record<string, string | undefined>, message: string): string {
  const properties = Object.entries(facts).flatMap(([key, value]) =>
    value ? `${key}=${escaped(value, /[%\r\n:,]/g)}` : [],
  );
  return `::${level} ${properties.join(',')}::${escaped(message, /[%\r\n]/g)}`;
}

function annotationOf(row: Row, isFile: (path: string) => boolean): string {
  const message = detailText(row) ?? '';
  const [, file, line, col] = [...message.matchAll(PLACE)].find(([, path]) => isFile(path as string)) ?? [];
  return annotation(row.allowFail ? 'warning' : 'error', { title: titleOf(row), file, line, col }, message);
}

/** One workflow command for each failure, placed at the first file of the repo that its excerpt names. */
export function annotationLines({ gates }: RunReport, isFile: (path: string) => boolean): string[] {
  return gates.flatMap((row) => (row.ok ? [] : annotationOf(row, isFile)));
}

/** A tool's output that is quoted in the log must not be obeyed as a workflow command. */
export function withoutCommands(line: string): string {
  return line.replace(/^(\s*):(?=:)/, '$1: ').replaceAll('##[', '## [');
}

function markdownText(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|~&$@:]/g, '\\$&');
}

export function stepSummary(report: RunReport, command: string): string {
  const rows = [...report.gates.filter((row) => !row.ok), ...report.gates.filter((row) => row.ok)].slice(0, MOST_ROWS);
  const lines = rows.map((row) => {
    const word = !row.ok && row.allowFail ? 'warn' : row.status;
    const cells = [row.name, word, row.skipped ? '' : seconds(row.durationMs), row.reason.replace(/^[\d.]+s ?/, '')];
    return `| ${cells.map(markdownText).join(' | ')} |`;
  });
  const heading = `### ${command} ${report.ok ? '✓' : '✗'} ${markdownText(summaryOf(report))}`;
  return ['', heading, '', '| Gate | Result | Time | Note |', '|---|---|---|---|', ...lines, ''].join('\n');
}
