import { showHint, tallyOf } from './json.js';
import { seconds } from './matrix.js';
import type { Row, RunReport } from './row.js';
import { type Colour, noPaint, type Paint, printable } from './terminal.js';

const PIPE_COLUMNS = 100;
const GAP = '  ';

function symbolOf({ status, allowFail }: Row, paint: Paint): string {
  const symbols: Record<Row['status'], [Colour, string]> = {
    pass: ['green', allowFail ? '(✓)' : '✓'],
    fail: allowFail ? ['yellow', '⚠'] : ['red', '✗'],
    skip: ['dim', '–'],
  };
  return paint(...symbols[status]);
}

export function cellOf(row: Row, paint: Paint): string {
  return `${symbolOf(row, paint)} ${printable(`${row.name} ${row.ok ? row.reason : seconds(row.durationMs)}`)}`;
}

/** Lays cells side by side, and starts a new line before one that would not fit. */
export function flow<T>(items: T[], cell: (item: T, paint: Paint) => string, paint: Paint, columns: number): string[] {
  const lines: string[] = [];
  let used = Infinity;
  for (const item of items) {
    const width = cell(item, noPaint).length;
    used += GAP.length + width;
    if (used < columns) lines[lines.length - 1] += GAP + cell(item, paint);
    else {
      lines.push(cell(item, paint));
      used = width;
    }
  }
  return lines;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `3/4 gates · 1 skipped · 2.1s @e0cad9c`. */
export function summaryOf({ ok, gates, durationMs, wroteFiles, rev }: RunReport): string {
  const { total, passed, failed, warned, skipped } = tallyOf(gates);
  const parts = [
    total > 0 ? `${passed}/${total} gates` : 'nothing to run',
    failed && `${failed} failed`,
    warned && `${warned} allowed to fail`,
    skipped && `${skipped} skipped`,
    !ok && !failed && 'interrupted',
    seconds(durationMs),
    wroteFiles.length && `wrote ${plural(wroteFiles.length, 'file')}`,
  ];
  return `${parts.filter(Boolean).join(' · ')}${rev ? ` @${rev}` : ''}`;
}

export function markOf(ok: boolean, paint: Paint): string {
  return ok ? paint('green', '✓') : paint('red', '✗');
}

function failureBlock(row: Row, paint: Paint, snuff: string): string[] {
  const what = row.kind === 'gate' && row.exitCode ? row.reason : row.cause;
  const more = row.attempts > 0 && row.excerpt.length > 0 ? ` · full log: ${showHint(snuff, row.name)}` : '';
  const heading = `${symbolOf(row, paint)} ${printable(`${row.name} → ${what}${more}`)}`;
  return ['', heading, ...row.excerpt.map((line) => `  ${line}`)];
}

/** The matrix of `snuff`: the cells, a block for each failure, and the summary. */
export function compactLines(report: RunReport, paint: Paint, snuff: string, columns = PIPE_COLUMNS): string[] {
  const failures = report.gates.flatMap((row) => (row.ok ? [] : failureBlock(row, paint, snuff)));
  const summary = `snuff ${markOf(report.ok, paint)} ${summaryOf(report)}`;
  const notes = report.gates.flatMap((row) => row.notes ?? []);
  return [
    ...flow(report.gates, cellOf, paint, columns),
    ...notes,
    ...failures,
    ...(failures.length > 0 ? [''] : []),
    summary,
  ];
}
